import pytest

from components import Health
from systems import break_block, place_block
from tests.play import lying, tap


@pytest.fixture
def box(meadow):
    return meadow


def walk(box, player, seconds=2, **intent):
    box.act(player, yaw=0, pitch=0, forward=1, **intent)
    box.run(seconds=seconds)
    return box.position(player)


def test_there_are_at_least_eighty_blocks_and_sixteen_wools(box):
    content = box.world.content
    assert len(content.blocks.keys() & content.all_items()) >= 80
    assert len(content.named("#wool")) == 16


def test_a_door_is_two_blocks_that_bar_the_way_until_it_is_opened(box, settler):
    box.give(settler, "oak_door")
    tap(box, settler, at=(0.5, 64, -1.5))
    assert [box.blocks.state(0, y, -2)["part"] for y in (64, 65)] == ["lower", "upper"]
    assert walk(box, settler).z == pytest.approx(-0.7)
    tap(box, settler)
    assert [box.blocks.state(0, y, -2)["open"] for y in (64, 65)] == ["yes", "yes"]
    assert walk(box, settler).z < -5


@pytest.mark.parametrize("block", ["oak_door", "bed"])
@pytest.mark.parametrize("half", [0, 1])
def test_breaking_either_half_removes_both_and_drops_one(box, settler, block, half):
    cells = [(5, 64, 5), (5, 65, 5) if block == "oak_door" else (5, 64, 4)]
    assert place_block(box.world, cells[0], block)
    break_block(box.world, cells[half])
    box.step(3)
    assert ([box.blocks[cell] for cell in cells], lying()) == (["air", "air"], {block: 1})


def test_a_door_with_no_headroom_is_not_placed_and_costs_nothing(box, settler):
    box.blocks[0, 65, -2] = "stone"
    box.give(settler, "oak_door")
    tap(box, settler, at=(0.5, 64, -1.3))
    assert (box.blocks[0, 64, -2], box.count(settler, "oak_door")) == ("air", 1)


def test_a_pair_of_doors_opens_in_the_middle(box, settler):
    box.give(settler, "oak_door", 2)
    for x in (0.5, 1.5):
        tap(box, settler, at=(x, 64, -2.5))
    assert [box.blocks.state(x, 64, -3)["hinge"] for x in (0, 1)] == ["left", "right"]


def test_a_torch_goes_on_the_wall_that_is_clicked(box, settler):
    box.blocks[3, 65, 0] = "stone"
    box.give(settler, "torch")
    tap(box, settler, at=(3, 65.5, 0.5))
    assert (box.blocks[2, 65, 0], box.blocks.state(2, 65, 0), box.blocks.light(2, 65, 0)[1]) == (
        "wall_torch",
        {"facing": "east"},
        14,
    )


def test_two_slabs_make_a_block(box, settler):
    box.give(settler, "brick_slab", 2)
    for _ in range(2):
        tap(box, settler, at=(0.5, 64 + 0.5 * (box.blocks[0, 64, -2] != "air"), -1.5))
    assert [box.blocks[0, y, -2] for y in (64, 65)] == ["bricks", "air"]


def test_fences_join_up_and_cannot_be_jumped(box, settler):
    box.blocks.fill((-2, 64, -2), (2, 64, -2), "oak_fence")
    box.blocks[3, 64, -2] = "stone"
    box.step(10)
    joined = [[side for side, yes in box.blocks.state(x, 64, -2).items() if yes == "yes"] for x in (-2, 0, 2)]
    assert joined == [["east"], ["east", "west"], ["east", "west"]]
    assert walk(box, settler, 3, jump=True).z > -1.3


def test_a_ladder_is_climbed_held_by_sneaking_and_slid_down_unhurt(box, settler):
    box.blocks.fill((0, 64, -1), (0, 75, -1), "stone")
    box.blocks.fill((0, 64, 0), (0, 75, 0), "ladder")
    height = walk(box, settler, 4).y
    assert height == pytest.approx(73.2, abs=0.3)
    box.act(settler, forward=0, sneak=True)
    box.run(seconds=1)
    assert box.position(settler).y == pytest.approx(height)
    box.act(settler, sneak=False)
    box.run(seconds=4)
    assert (box.position(settler).y, box.get(settler, Health).points) == (64, 20)


def test_a_ladder_leads_onto_the_top_of_its_wall(box, settler):
    box.blocks.fill((0, 64, -1), (0, 66, -9), "stone")
    box.blocks.fill((0, 64, 0), (0, 66, 0), "ladder")
    feet = walk(box, settler, 2.5)
    assert (feet.y, feet.z < -1) == (67, True)


def test_a_bed_that_would_run_into_a_wall_is_turned_along_it(box, settler):
    box.blocks.fill((-3, 64, -3), (3, 66, -3), "stone")
    box.give(settler, "bed")
    box.act(settler, pitch=-39, use=True)
    box.step()
    assert (box.blocks[0, 64, -2], box.blocks[1, 64, -2]) == ("bed", "bed")
