"""A bed sets the spawn, and skips the night."""

import esper

from components import BlockUsed, Damaged, Intent, Player
from components.entities.intent import look_direction
from components.players.survival import FALLING_ASLEEP, Home, Sleeping
from components.voxels.grid import COMPASS, Cell, middle_of, moved
from systems.actions.creatures import hostile_near
from systems.actions.players import is_out_of_play, teleport
from systems.core.system import System
from systems.shared.blocks.support_rules import twin_of
from systems.shared.physics.raycast import eye_of, in_sight

MORNING = 6.2
WARY_WITHIN = 8.0


class BedSystem(System):
    """Reads `BlockUsed`. Writes `Home` and `Sleeping`, and the clock once every player sleeps."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#bed")
        self.hurts = self.world.events.reader(Damaged)

    def process(self, dt: float) -> None:
        world, hurt = self.world, {event.entity for event in self.hurts}
        for player, (sleeping, intent) in esper.get_components(Sleeping, Intent):
            sleeping.seconds += dt
            # A moment's grace, for a player who is still walking up to the bed.
            restless = sleeping.seconds > 0.5 and not intent.idle
            if restless or player in hurt or is_out_of_play(player) or not world.clock.night:
                esper.remove_component(player, Sleeping)
        for use in self.uses:
            self._lie_down(use)
        if not (sleepers := esper.get_component(Sleeping)):
            return
        living = sum(not is_out_of_play(player) for player, _ in esper.get_component(Player))
        for player, _ in sleepers if len(sleepers) < living else ():
            world.show.hud(f"{len(sleepers)} of {living} are asleep", to=player)
        if sum(sleeping.seconds >= FALLING_ASLEEP for _, sleeping in sleepers) >= living:
            world.clock.day += world.clock.hour > MORNING
            world.clock.hour = MORNING
            world.say(f"Good morning. It is day {world.clock.day + 1}.")

    def _lie_down(self, use: BlockUsed) -> None:
        world = self.world
        esper.add_component(use.actor, Home(use.cell))
        hunters = hostile_near(world, middle_of(use.cell), WARY_WITHIN)
        if not world.clock.night:
            world.say("You will respawn at this bed. You can sleep only at night.", use.actor)
        elif any(in_sight(world.blocks, eye_of(use.actor), eye_of(hunter)) for hunter in hunters):
            world.say("You will respawn at this bed, but you cannot sleep with danger in sight.", use.actor)
        else:
            world.say("You will respawn at this bed.", use.actor)
            esper.add_component(use.actor, Sleeping())
            self._climb_in(use.actor, use.cell)
            world.play("sleep", middle_of(use.cell))

    def _climb_in(self, player: int, cell: Cell) -> None:
        """Only if there is room to stand up again. A sleeper lies with their head to their left."""
        blocks = self.world.blocks
        above = (blocks.at(*moved(cell, (0, height, 0))) for height in (1, 2))
        if (bed := blocks.at(*cell)) and bed.solids and all(each and not each.solids for each in above):
            twin = twin_of(cell, bed) if bed.properties.get("part") == "head" else None
            heading = COMPASS.index(bed.properties.get("facing", "north")) * 90
            foot = middle_of(twin[0] if twin else cell, max(box[4] for box in bed.solids))
            teleport(player, foot - look_direction(heading, 0) * 0.18)
            esper.component_for_entity(player, Intent).yaw = (heading + 90) % 360
