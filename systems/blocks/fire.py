"""Fire is lit with flint and steel, eats what is beside it, spreads, and burns out."""

from components import BlockTick, Flowing, ItemUsed, Sky, Swung
from components.chunk import MAX_LIGHT
from components.content.states import BlockState
from components.voxels.grid import DOWN, STEPS, Cell, middle_of, moved
from systems.actions.building import break_block, place_block
from systems.actions.items import wear
from systems.actions.launching import ignite
from systems.actions.weather import show_weather
from systems.core.run_conditions import has_events, run_if
from systems.core.system import System
from systems.shared.blocks.furnishings import furnishing_at

FIRE = "fire"
MAX_FIRES_PER_TICK = 3
"""Any more miss their turn, so a forest burns more slowly and the tick is no longer."""
# The chances on each of a fire's turns.
EATING_CHANCE = 0.22
LEAPING_CHANCE = 0.5
DYING_CHANCE = 0.07
STARVING_CHANCE = 0.45
"""Of dying, with nothing beside it to burn."""
LEAPS = [(x, y, z) for x in (-1, 0, 1) for y in (-1, 0, 1, 1, 2) for z in (-1, 0, 1)]
"""Where a spark may land. Most go up."""


@run_if(has_events)
class FireSystem(System):
    """Reads `ItemUsed` for `#ignites`, `BlockTick` for `#flames`, and the rule `fire_spreads`.

    Each new fire is one `age` older than the one that lit it, and the oldest lights none. So a fire dies
    within some thirty blocks of where it began, however large the forest.
    """

    def __init__(self) -> None:
        self.uses = self.world.events.reader(ItemUsed, item="#ignites")
        self.ticks = self.world.events.reader(BlockTick, block="#flames")

    def process(self, dt: float) -> None:
        for use in self.uses:
            self._strike(use)
        cells = [tick.cell for tick in self.ticks]
        if len(cells) > MAX_FIRES_PER_TICK:
            cells = self.world.random.sample(cells, MAX_FIRES_PER_TICK)
        for cell in cells:
            if (fire := self.world.blocks.at(*cell)) and "flames" in fire.definition.tags:
                self._take_turn(cell, fire)

    def _strike(self, use: ItemUsed) -> None:
        """Light a fire against the block that is aimed at, unless that is something else that can be lit."""
        world = self.world
        struck = world.blocks.at(*use.target.cell) if use.target else None
        if use.target is None or struck is None or world.rules.immutable:
            return
        is_burner = any(furnishing_at(world.blocks, use.target.cell, kind) for kind in ("candle", "campfire"))
        if is_burner or struck.definition.explodes or "flames" in struck.definition.tags:
            return
        cell = use.target.cell if struck.definition.replaceable else moved(use.target.cell, use.target.normal)
        is_dry = (there := world.blocks.at(*cell)) and not there.depth
        can_stay = self._floor_of(cell) or self._fuel_beside(cell)
        if is_dry and can_stay and place_block(world, cell, FIRE, use.actor, "lit"):
            wear(world, use.actor, use.slot)
            world.events.emit(Swung(use.actor))
            world.play("ignite", middle_of(cell))

    def _take_turn(self, cell: Cell, fire: BlockState) -> None:
        world = self.world
        floor = self._floor_of(cell)
        fuel = self._fuel_beside(cell) if world.rules.fire_spreads else []
        if floor and "feeds_fire" in floor.definition.tags:
            dying_chance = 0.0
        elif self._is_rained_on(cell) or not (floor or fuel):
            world.blocks[cell] = "air"
            return
        else:
            dying_chance = DYING_CHANCE if fuel else STARVING_CHANCE
        if world.rules.fire_spreads:
            self._spread(cell, fire, fuel)
        if world.random.random() < dying_chance:
            world.blocks[cell] = "air"

    def _spread(self, cell: Cell, fire: BlockState, fuel: list[Cell]) -> None:
        world = self.world
        older = _older(fire)
        for near in fuel:
            if world.random.random() < EATING_CHANCE and self._burn(near, fire, cell) and older:
                world.blocks[near] = older
        if older and world.random.random() < LEAPING_CHANCE:
            far = moved(cell, world.random.choice(LEAPS))
            if world.blocks[far] == "air" and self._fuel_beside(far) and self._may_reach(far, fire, cell):
                world.blocks[far] = older

    def _burn(self, cell: Cell, fire: BlockState, source: Cell) -> bool:
        """Burn a block away, or light it if it explodes. Returns whether its cell is now free for fire."""
        world = self.world
        state = world.blocks.at(*cell)
        if state is None or not is_flammable(state) or not self._may_reach(cell, fire, source):
            return False
        if state.definition.explodes:
            ignite(world, cell)
            return False
        return break_block(world, cell, cause="burnt", drops=False)

    def _may_reach(self, cell: Cell, fire: BlockState, source: Cell) -> bool:
        return self.world.allows(Flowing(cell, fire.name, source, cause="burnt"))

    def _floor_of(self, cell: Cell) -> BlockState | None:
        below = self.world.blocks.at(*moved(cell, STEPS[DOWN]))
        return below if below and below.solids else None

    def _fuel_beside(self, cell: Cell) -> list[Cell]:
        at = self.world.blocks.at
        neighbours = (moved(cell, step) for step in STEPS)
        return [near for near in neighbours if (state := at(*near)) and is_flammable(state)]

    def _is_rained_on(self, cell: Cell) -> bool:
        sky_light, _ = self.world.blocks.light(*cell) or (0, 0)
        if sky_light < MAX_LIGHT:
            return False
        sky = Sky()
        show_weather(self.world, sky, middle_of(cell))
        return sky.rain + sky.snow > 0


def is_flammable(state: BlockState) -> bool:
    """Wood, wool, leaves and plants burn. What is wet does not, nor what holds items, nor the ground."""
    block = state.definition
    if "flammable" in block.tags or "fireproof" in block.tags:
        return "flammable" in block.tags
    if state.waterlogged or block.slots or block.light or block.hardness == float("inf"):
        return False
    is_plant = block.material == "grass" and (block.decays or not block.solid)
    return is_plant or block.material in ("wood", "wool") or block.explodes > 0


def _older(fire: BlockState) -> str | None:
    """The fire that this one lights, or None if it is too old to light any."""
    ages = fire.definition.states.get("age", ())
    following = ages[ages.index(fire.properties["age"]) + 1 :] if ages else ()
    return fire.but(age=following[0]) if following else None
