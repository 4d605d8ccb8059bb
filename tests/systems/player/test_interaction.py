from random import Random

import esper
import pytest
from pyglm import glm

from components import BlockBroken, BlockPlaced, DroppedItem, Hand, Hit, Intent, ItemStack
from components.entities.intent import PickBlock
from systems import raycast

EYE_LEVEL = (0, 11, -3)


def click(box, player, button):
    box.act(player, **{button: True})
    box.step()
    box.act(player, **{button: False})
    box.step()


@pytest.mark.parametrize(("block", "seconds"), [("dirt", 0.75), ("oak_log", 3.0), ("oak_leaves", 0.3)])
def test_digging_takes_a_second_and_a_half_for_each_point_of_hardness(box, player, block, seconds):
    box.blocks[EYE_LEVEL] = block
    box.act(player, attack=True)
    box.step(round(seconds * 60) - 1)
    assert box.blocks[EYE_LEVEL] == block
    box.step()
    assert box.blocks[EYE_LEVEL] == "air"
    assert box.events(BlockBroken) == [BlockBroken(EYE_LEVEL, block, player, cause="dug")]


def test_letting_go_starts_the_digging_again(box, player):
    box.blocks[EYE_LEVEL] = "dirt"
    for attack in (True, False, True):
        box.act(player, attack=attack)
        box.run(seconds=0.5)
    assert box.blocks[EYE_LEVEL] == "dirt"


def test_a_broken_block_drops_and_is_picked_up_and_can_be_placed(box, player):
    box.blocks[0, 11, -1] = "grass_block"
    box.act(player, attack=True)
    box.run(seconds=1)
    assert [item.stack for _, item in esper.get_component(DroppedItem)] == [ItemStack("dirt")]
    box.act(player, attack=False, forward=1)
    box.run(seconds=0.4)
    box.act(player, forward=0, pitch=-45)
    box.run(seconds=1)
    assert box.count(player, "dirt") == 1
    click(box, player, "use")
    [placed] = box.events(BlockPlaced)
    assert (box.blocks[placed.cell], box.count(player, "dirt")) == ("dirt", 0)


def test_bedrock_does_not_break_in_survival(box, player):
    box.blocks[EYE_LEVEL] = "bedrock"
    box.act(player, attack=True)
    box.run(seconds=10)
    assert box.blocks[EYE_LEVEL] == "bedrock"


def test_creative_breaks_at_a_touch_drops_nothing_and_never_runs_out(box):
    player = box.add_player(at=(0.5, 10, 0.5), mode="creative")
    box.blocks.fill((0, 11, -4), EYE_LEVEL, "stone")
    box.give(player, "bricks")
    click(box, player, "attack")
    assert (box.blocks[EYE_LEVEL], box.blocks[0, 11, -4]) == ("air", "stone")
    click(box, player, "use")
    assert (box.blocks[EYE_LEVEL], box.count(player, "bricks")) == ("bricks", 1)
    assert not esper.get_component(DroppedItem)


@pytest.mark.parametrize(("z", "reached"), [(0.49, True), (0.51, False)])
def test_reach_is_four_and_a_half_blocks(box, z, reached):
    player = box.add_player(at=(0.5, 10, z))
    box.blocks[0, 11, -5] = "stone"
    box.step()
    assert (box.get(player, Hand).target is not None) is reached


def test_a_block_is_never_placed_inside_a_body_and_the_refusal_costs_nothing(box, player):
    box.give(player, "dirt", 5)
    box.act(player, pitch=-90)
    click(box, player, "use")
    box.add_player(at=(0.5, 10, -1.5))
    box.act(player, pitch=-40)
    click(box, player, "use")
    assert (box.events(BlockPlaced), box.count(player, "dirt")) == ([], 5)


def test_jumping_and_placing_builds_a_pillar(box, player):
    box.give(player, "dirt", 3)
    box.act(player, pitch=-90, jump=True, use=True)
    box.run(seconds=3)
    box.act(player, jump=False)
    box.run(seconds=1)
    assert box.position(player).y == 13


@pytest.mark.parametrize(
    ("item", "pitch", "state"),
    [
        ("oak_stairs", 0, {"facing": "east", "half": "top"}),
        ("oak_slab", -8, {"half": "bottom"}),
        ("oak_log", 0, {"axis": "x"}),
    ],
)
def test_a_block_is_turned_by_how_it_was_placed(box, player, item, pitch, state):
    box.blocks[3, 11, 0] = "stone"
    box.give(player, item)
    box.act(player, yaw=90, pitch=pitch)
    click(box, player, "use")
    assert box.blocks.state(2, 11, 0) == state


def test_a_flower_needs_something_to_stand_on_and_breaks_with_it(box, player):
    box.blocks[EYE_LEVEL] = "dirt"
    box.give(player, "poppy")
    click(box, player, "use")
    assert box.count(player, "poppy") == 1
    box.blocks[0, 12, -3] = "poppy"
    box.act(player, attack=True)
    box.run(seconds=1)
    assert [broken.block for broken in box.events(BlockBroken)] == ["dirt", "poppy"]


def test_placing_replaces_grass_and_water(box, player):
    box.blocks.fill((0, 11, -2), (0, 11, -1), "water")
    box.blocks[EYE_LEVEL] = "short_grass"
    box.give(player, "bricks", 2)
    click(box, player, "use")
    click(box, player, "use")
    assert [box.blocks[0, 11, z] for z in (-3, -2, -1)] == ["bricks", "bricks", "water"]


@pytest.mark.parametrize(
    ("mode", "slot", "held"), [("survival", 4, 4), ("survival", 20, 1), ("creative", None, 1)]
)
def test_picking_a_block_brings_it_to_hand(box, mode, slot, held):
    player = box.add_player(at=(0.5, 10, 0.5), mode=mode)
    box.blocks[EYE_LEVEL] = "bricks"
    box.give(player, "dirt")
    if slot:
        box.inventory(player).slots[slot] = ItemStack("bricks")
    box.get(player, Intent).actions.append(PickBlock())
    box.step()
    assert box.get(player, Intent).slot == held
    assert box.inventory(player).slots[held] == ItemStack("bricks")
    assert (box.count(player, "bricks"), box.count(player, "dirt")) == (1, 1)


@pytest.mark.parametrize(("x", "breaks"), [(2, True), (9, False)])
def test_a_pointer_aims_anywhere_within_reach(box, player, x, breaks):
    box.give(player, "wooden_pickaxe")
    box.act(player, aim=Hit((x, 9, 0), (0, 1, 0), glm.dvec3(x + 0.5, 10, 0.5)), attack=True)
    box.run(seconds=2.5)
    assert (box.blocks[x, 9, 0] == "air") is breaks


def test_a_ray_hits_what_tiny_steps_along_it_would(box):
    random = Random(3)
    for _ in range(150):
        cell = random.randint(-5, 5), random.randint(10, 18), random.randint(-5, 5)
        box.blocks[cell] = random.choice(["stone", "oak_slab", "oak_stairs[facing=west]", "torch", "water"])
    box.blocks[0, 14, 0] = "air"

    def inside(point):
        cell = tuple(int(v) for v in glm.floor(point))
        boxes = box.world.blocks.at(*cell).outline
        return any(all(b[a] <= point[a] - cell[a] <= b[a + 3] for a in range(3)) for b in boxes)

    for _ in range(40):
        origin = glm.dvec3(random.random(), 14 + random.random(), random.random())
        direction = glm.normalize(glm.dvec3(*(random.gauss(0, 1) for _ in range(3))))
        stepped = next((n / 400 for n in range(2400) if inside(origin + direction * n / 400)), None)
        hit = raycast(box.world, tuple(origin), tuple(direction * 3), 6)
        assert (hit and glm.distance(hit.point, origin)) == pytest.approx(stepped, abs=0.003)
        if hit:
            assert not inside(hit.point + glm.dvec3(*hit.normal) * 0.001)
