import esper
import numpy as np
import pytest

from components import (
    BlockBroken,
    BlockChanged,
    BlockPlaced,
    BlockUsed,
    Body,
    Breaking,
    Damaging,
    Died,
    DroppedItem,
    Dropping,
    EntityUsed,
    GameError,
    Health,
    HudElement,
    Intent,
    ItemStack,
    ItemUsed,
    Joined,
    Label,
    NeighborChanged,
    Placing,
    Player,
    RandomTick,
    Respawn,
    Respawned,
    Velocity,
)
from game import NewColumn
from game.testing import Sandbox
from systems import (
    BlockUpdateSystem,
    CollisionSystem,
    GravitySystem,
    InteractionSystem,
    System,
    TimerSystem,
    break_block,
    place_block,
)

AHEAD = (0, 11, -3)


def player_facing(box, block):
    box.blocks[0, 9, 0], box.blocks[AHEAD] = "stone", block
    return box.add_player(at=(0.5, 10, 0.5))


def hold_use(box, player, **intent):
    box.act(player, use=True, **intent)
    box.run(seconds=0.6)
    box.act(player, use=False)
    box.step()


def test_a_system_is_placed_replaced_or_removed(sandbox):
    class Weak(GravitySystem):
        def process(self, dt):
            super().process(dt / 2)

    class Early(System):
        def process(self, dt):
            pass

    def setup(mod):
        mod.replace_system(GravitySystem, Weak)
        mod.remove_system(CollisionSystem)
        mod.add_system(Early, before=GravitySystem)

    box = sandbox([GravitySystem, CollisionSystem, Early], mods=[setup])
    player = box.add_player()
    box.step()
    assert [type(system) for system in box.simulation.schedule.systems.values()] == [Early, Weak]
    assert box.get(player, Velocity).value.y == pytest.approx(-16 / 60)


def test_an_impossible_order_is_refused(sandbox):
    class Mine(System):
        pass

    with pytest.raises(GameError, match="cannot run after CollisionSystem and before GravitySystem"):
        sandbox(mods=[lambda mod: mod.add_system(Mine, after=CollisionSystem, before=GravitySystem)])


def test_using_a_block_calls_its_handler_once_and_places_nothing_unless_sneaking(sandbox):
    rings = []
    box = sandbox(
        mods=[lambda mod: mod.on(BlockUsed, lambda world, used: rings.append(used), block="bricks")]
    )
    player = player_facing(box, "bricks")
    box.give(player, "dirt")
    hold_use(box, player)
    assert (rings, box.count(player, "dirt")) == ([BlockUsed(AHEAD, "bricks", player)], 1)
    hold_use(box, player, sneak=True)
    assert (len(rings), box.count(player, "dirt")) == (1, 0)


def test_an_item_is_used_with_what_it_points_at(sandbox):
    def setup(mod):
        mod.add_item("wand", color="#8040c0")
        mod.on(ItemUsed, lambda world, used: world.blocks.fill(*[used.target.cell] * 2, "glass"), item="wand")

    box = sandbox([InteractionSystem], mods=[setup])
    player = player_facing(box, "stone")
    box.give(player, "test_behaviour:wand")
    hold_use(box, player)
    assert box.blocks[AHEAD] == "glass"


@pytest.mark.parametrize(("z", "used"), [(-1.5, True), (-4.5, False)])
def test_an_entity_is_used_within_reach_and_not_through_a_wall(sandbox, z, used):
    box = sandbox([InteractionSystem], mods=[lambda mod: mod.add_entity_kind("horse", lambda: [Body()])])
    player, horse = player_facing(box, "stone"), box.spawn("test_behaviour:horse", at=(0.5, 10, z))
    hold_use(box, player)
    assert box.events(EntityUsed) == [EntityUsed(horse, player)] * used


def test_a_hook_cancels_or_changes_a_placing_and_a_refusal_costs_nothing(sandbox):
    def setup(mod):
        mod.before(Placing, lambda world, placing: placing.cancel(), block="oak_log")
        mod.before(Placing, lambda world, placing: setattr(placing, "block", "glass"))

    box = sandbox([InteractionSystem], mods=[setup])
    player = player_facing(box, "stone")
    box.give(player, "oak_log")
    box.give(player, "sand")
    hold_use(box, player)
    hold_use(box, player, slot=1)
    assert box.events(BlockPlaced) == [BlockPlaced((0, 11, -2), "glass", player)]
    assert (box.count(player, "oak_log"), box.count(player, "sand")) == (1, 0)


def test_hooks_change_what_breaks_and_drops_but_a_raw_write_runs_none(sandbox):
    def setup(mod):
        mod.add_block("box", color="#a07040", slots=1)
        mod.before(Breaking, lambda world, hook: hook.cancel(), block="bricks")
        mod.before(Breaking, lambda world, hook: hook.drops.extend([ItemStack("sand"), ItemStack("clay")]))
        mod.before(Dropping, lambda world, hook: hook.cancel(), item="clay")

    box = sandbox([], mods=[setup])
    box.build("#b#", key={"#": "bricks", "b": "test_behaviour:box"})
    box.inventory((1, 0, 0)).add(ItemStack("torch", 2))
    box.world.blocks.data(1, 0, 0).values["owner"] = 7
    assert [break_block(box.world, (x, 0, 0)) for x in (0, 1)] == [False, True]
    box.blocks[2, 0, 0] = "air"
    assert {item.stack.item for _, item in esper.get_component(DroppedItem)} == {
        "torch",
        "test_behaviour:box",
        "sand",
    }
    assert box.events(BlockBroken) == [BlockBroken((1, 0, 0), "test_behaviour:box", None, {"owner": 7})]
    assert box.events(BlockChanged)[-1] == BlockChanged((2, 0, 0), "air", "bricks")


def test_a_player_joins_is_hurt_less_by_a_hook_dies_and_respawns(sandbox):
    box = sandbox(
        mods=[lambda mod: mod.before(Damaging, lambda world, hook: setattr(hook, "points", hook.points / 2))]
    )
    player = player_facing(box, "stone")
    box.step()
    box.damage(player, 30)
    assert box.get(player, Health).points == 5
    box.damage(player, 30)
    box.step()
    box.do(player, Respawn())
    story = [event for event in box.events(object) if isinstance(event, Joined | Died | Respawned)]
    assert [type(event) for event in story] == [Joined, Died, Respawned]
    assert (story[1].at.y, box.position(player), box.get(player, Health).points) == (
        10,
        box.world.spawn_point,
        20,
    )


def test_a_block_hears_of_its_neighbours_from_single_writes_and_from_fills(sandbox):
    heard = []
    box = sandbox(
        mods=[
            lambda mod: mod.on(NeighborChanged, lambda world, event: heard.append(event.cell), block="clay")
        ]
    )
    box.blocks[15, 5, 0] = "clay"
    for a, b, hears in [
        ((16, 5, 0), None, 1),
        ((16, 6, 0), None, 0),
        ((0, 4, -9), (30, 4, 9), 1),
        ((16, 6, 0), (20, 9, 0), 0),
    ]:
        if b:
            box.blocks.fill(a, b, "dirt")
        else:
            box.blocks[a] = "dirt"
        box.step(2)
        assert heard == [(15, 5, 0)] * hears
        heard.clear()


def test_handlers_that_set_each_other_off_cannot_hang_a_tick(sandbox):
    def flip(world, change):
        world.blocks[change.cell] = change.was

    box = sandbox([GravitySystem], mods=[lambda mod: mod.on(BlockChanged, flip)])
    box.blocks[0, 0, 0] = "dirt"
    box.step()
    assert 1 < len(box.events(BlockChanged)) < 10


def test_random_ticks_come_about_once_a_minute_near_a_player_only(sandbox):
    ticked = []

    box = sandbox(
        [BlockUpdateSystem],
        mods=[lambda mod: mod.on(RandomTick, lambda w, e: ticked.append(e.cell), block="clay")],
    )
    box.add_player()
    for x in (0, 800):
        box.blocks.fill((x, 0, 0), (x + 19, 4, 29), "clay")
    box.run(seconds=6)
    assert len(ticked) == pytest.approx(3000 / 10, rel=0.2)
    assert {box.blocks[cell] for cell in ticked} == {"clay"}
    assert max(x for x, _, _ in ticked) == 19


def test_timers_ring_on_time_across_a_save_unless_their_block_has_gone(sandbox, tmp_path):

    rung = []

    def setup(mod):
        mod.add_timer("ring", lambda world, timer: rung.append((world.clock.ticks, timer.data, timer.cell)))

    with Sandbox([TimerSystem], mods=[setup], world=tmp_path / "a.world") as box:
        box.blocks.fill((0, 0, 0), (1, 0, 0), "clay")
        box.world.after(1, "test_behaviour:ring", {"n": 1})
        for x in (0, 1):
            box.world.after(2, "test_behaviour:ring", cell=(x, 0, 0))
        box.run(seconds=0.5)
    box = sandbox([TimerSystem], mods=[setup], world=tmp_path / "a.world")
    box.blocks[1, 0, 0] = "air"
    box.run(seconds=3)
    assert rung == [(60, {"n": 1}, None), (120, None, (0, 0, 0))]


def test_a_timer_does_not_ring_for_a_new_block_of_the_same_kind(sandbox):
    rung = []
    box = sandbox(
        [TimerSystem], mods=[lambda mod: mod.add_timer("ring", lambda _, timer: rung.append(timer.cell))]
    )
    for x in (0, 1):
        box.blocks[x, 0, 0] = "clay"
        box.world.after(1, "test_behaviour:ring", cell=(x, 0, 0))
    for block in ("air", "clay"):
        box.blocks[1, 0, 0] = block
        box.step()
    box.run(seconds=1)
    assert rung == [(0, 0, 0)]


def test_what_a_slow_system_shows_stays_until_it_runs_again(sandbox):
    class Ticker(System):
        def process(self, dt):
            self.world.show.hud(self.world.clock.ticks)

    box = sandbox([Ticker], mods=[lambda mod: mod.add_system(Ticker, every=3)])
    seen = []
    for _ in range(7):
        box.step()
        seen.append([element.text for element in box.shown()])
    assert seen == [[], [], ["3"], ["3"], ["3"], ["6"], ["6"]]


def test_a_handler_may_be_a_built_in_with_no_signature(sandbox):
    box = sandbox([], mods=[lambda mod: mod.before(Placing, slice)])
    assert place_block(box.world, (0, 0, 0), "stone")


def test_nearby_gives_the_nearest_first(sandbox):
    box = sandbox([])
    far, near, item = (
        box.add_player(at=(4, 0, 0)),
        box.add_player(at=(0, 2, 0)),
        box.drop("dirt", at=(1, 0, 0)),
    )
    box.add_player(at=(9, 0, 0))
    assert (box.world.nearby((0, 0, 0), 5), box.world.nearby((0, 0, 0), 5, Player)) == (
        [item, near, far],
        [near, far],
    )


def test_a_mods_key_is_taken_once(sandbox):
    box = sandbox([], mods=[lambda mod: mod.add_key("dash", "V")])
    player = box.add_player()
    box.press(player, "test_behaviour:dash")
    assert [box.get(player, Intent).pressed("test_behaviour:dash") for _ in range(2)] == [True, False]


def test_what_is_shown_lasts_one_tick_or_its_seconds(sandbox):
    class Meter(System):
        def process(self, dt):
            self.world.show.hud(self.world.clock.ticks, bar=2)

    box = sandbox([Meter])
    box.world.show.label((0, 0, 0), "here", "red", seconds=1)
    box.run(seconds=0.5)
    assert [(type(thing), thing.text) for thing in box.shown()] == [(Label, "here"), (HudElement, "30")]
    box.run(seconds=0.5)
    assert box.shown() == [HudElement("60", 1, (255, 255, 255), "bottom-left")]


def test_a_mod_adds_a_biome_an_ore_a_plant_and_a_structure(sandbox):
    def setup(mod):
        for name in ("ash", "ruby", "weed", "idol"):
            mod.add_block(name, color="#808080")
        mod.add("biomes", "waste", top="ash", soil="ash")
        mod.add("ores", "ruby", block="ruby", levels=(20, 30), veins=8, length=4)
        mod.add("plants", "weed", block="weed", biomes={"waste": 0.1})
        mod.add(
            "structures",
            "shrine",
            layers=["###\n###", " i"],
            key={"#": "bricks", "i": "idol"},
            biomes={"waste": 0.05},
        )

    box = sandbox([], mods=[setup], seed=1)
    x, _, z = map(int, box.world.spawn_point)
    region = box.blocks.read((x - 24, 0, z - 24), (x + 24, 255, z + 24))
    where = {
        name: np.argwhere(region.cells == region.index(f"test_behaviour:{name}"))
        for name in ("ash", "ruby", "weed", "idol")
    }
    assert min(map(len, where.values())) > 0
    assert 15 < where["ruby"][:, 1].min() < where["ruby"][:, 1].max() < 35
    assert "bricks" in {region.palette[region.cells[x, y - 1, z]] for x, y, z in where["idol"]}


def test_a_generators_noise_joins_up_across_columns(sandbox):
    content = sandbox([]).world.content
    west, east = (NewColumn((x, 5), 3, content) for x in (-1, 0))
    for noise in (lambda column: column.noise2(40, 2), lambda column: column.noise3(40)):
        steps = np.abs(np.diff(np.concatenate([noise(west), noise(east)]), axis=0))
        assert 0 < steps[15].max() <= 1.3 * np.delete(steps, 15, axis=0).max() < 0.2
    assert not np.array_equal(west.noise2(40), west.noise2(40, salt="other"))
