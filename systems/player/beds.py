"""Beds: using one sets the player's respawn point, and when every player sleeps the night is skipped."""

import esper
from pyglm import glm

from components import BlockUsed, Damaged, Intent, Phrase, Player, WeatherKind
from components.entities.intent import look_direction
from components.players.survival import FALL_ASLEEP_SECONDS, Home, Sleeping
from components.voxels.grid import COMPASS, Cell, middle_of, moved
from systems.actions.creatures import hostile_near
from systems.actions.players import is_out_of_play, teleport
from systems.core.run_conditions import any_with, has_events, run_if
from systems.core.system import System
from systems.shared.blocks.support_rules import other_half_of
from systems.shared.physics.raycast import eye_of, in_sight

WAKE_UP_HOUR = 6.2
DANGER_RADIUS_BLOCKS = 8.0
"""Nobody can sleep with a hostile creature in sight this close to the bed."""
GRACE_SECONDS = 0.5
"""Input does not wake a player at first, since they may still be walking up to the bed."""


@run_if(has_events, any_with(Sleeping))
class BedSystem(System):
    """Reads `BlockUsed` and `Damaged`. Writes `Home`, `Sleeping`, and the clock once every player sleeps."""

    def __init__(self) -> None:
        self.uses = self.world.events.reader(BlockUsed, block="#bed")
        self.damage_events = self.world.events.reader(Damaged)

    def process(self, dt: float) -> None:
        world = self.world
        hurt = {event.entity for event in self.damage_events}
        for player, (sleeping, intent) in esper.get_components(Sleeping, Intent):
            sleeping.seconds += dt
            got_up = sleeping.seconds > GRACE_SECONDS and not intent.idle
            disturbed = player in hurt or is_out_of_play(player) or not self._is_in_bed(player, sleeping)
            if got_up or disturbed or not world.clock.night:
                esper.remove_component(player, Sleeping)
        for use in self.uses:
            self._use_bed(use)
        if not (sleepers := esper.get_component(Sleeping)):
            return
        living = sum(not is_out_of_play(player) for player, _ in esper.get_component(Player))
        if len(sleepers) < living:
            for player, _ in sleepers:
                world.show.hud(
                    Phrase(
                        "{count} of {living} is asleep",
                        "{count} of {living} are asleep",
                        count=len(sleepers),
                        living=living,
                    ),
                    to=player,
                )
        fast_asleep = sum(sleeping.seconds >= FALL_ASLEEP_SECONDS for _, sleeping in sleepers)
        if fast_asleep >= living:
            if world.clock.hour > WAKE_UP_HOUR:  # After midnight, the day has already been counted.
                world.clock.day += 1
            world.clock.hour = WAKE_UP_HOUR
            if world.weather.kind is not WeatherKind.CLEAR:
                world.weather.seconds = 0  # It has blown over.
            world.say(Phrase("Good morning. It is day {day}.", day=world.clock.day + 1))

    def _is_in_bed(self, player: int, sleeping: Sleeping) -> bool:
        """Whether a sleeper's bed still stands, and they have not been moved away from it."""
        if sleeping.bed is None:
            return True
        bed = self.world.blocks.at(*sleeping.bed)
        # With no room to climb in, a player sleeps where they stood, which is within reach.
        is_near = glm.distance(eye_of(player), middle_of(sleeping.bed)) <= self.world.rules.reach + 1
        return bool(bed and bed.definition.bed and is_near)

    def _use_bed(self, use: BlockUsed) -> None:
        world = self.world
        esper.add_component(use.actor, Home(use.cell))
        hostiles = hostile_near(world, middle_of(use.cell), DANGER_RADIUS_BLOCKS)
        if not world.clock.night:
            world.say(Phrase("You will respawn at this bed. You can sleep only at night."), use.actor)
        elif any(in_sight(world.blocks, eye_of(use.actor), eye_of(hostile)) for hostile in hostiles):
            world.say(
                Phrase("You will respawn at this bed, but you cannot sleep with danger in sight."), use.actor
            )
        else:
            world.say(Phrase("You will respawn at this bed."), use.actor)
            esper.add_component(use.actor, Sleeping(bed=use.cell))
            self._climb_in(use.actor, use.cell)
            world.play("sleep", middle_of(use.cell))

    def _climb_in(self, player: int, cell: Cell) -> None:
        """Move a player onto the foot of a bed, but only if there is room to stand up again."""
        blocks = self.world.blocks
        bed = blocks.at(*cell)
        above = (blocks.at(*moved(cell, (0, height, 0))) for height in (1, 2))
        has_headroom = all(state and not state.solids for state in above)
        if not (bed and bed.solids and has_headroom):
            return
        foot_cell = cell
        if bed.properties.get("part") == "head" and (other_half := other_half_of(cell, bed)):
            foot_cell, _ = other_half
        mattress_height = max(top for _, _, _, _, top, _ in bed.solids)
        heading = COMPASS.index(bed.properties.get("facing", "north")) * 90
        teleport(player, middle_of(foot_cell, mattress_height) - look_direction(heading, 0) * 0.18)
        # A sleeper's model tips over to its left, so facing across the bed puts its head on the pillow.
        esper.component_for_entity(player, Intent).yaw = (heading + 90) % 360
