"""How the guest's own player is, and the world's clock and rules."""

from dataclasses import replace

import esper
from pyglm import glm

from components import Breath, Dead, Equipment, Hand, Health, Hunger, Intent, Inventory, Player, Workspace
from components.ecs import components_of
from components.players.survival import Guide, Sleeping
from components.voxels.grid import Cell
from game.network.client.replica import Host, Mirror, item_stack
from game.network.protocol.messages import Calendar, Hands, Laws, Pockets, Roster, Status, Turn, Vitals
from systems.actions.pointing import aim

LONGEST_REACH = 64.0


class StatusSystem(Mirror):
    """Reads each `Status` message. Writes the player's components, for the HUD and screens to draw."""

    def __init__(self, host: Host) -> None:
        self.host, self.messages = host, self.world.events.reader(Status)
        self.hands = Hands(None, 0, None, 0)
        self.pockets: Pockets | None = None

    def follow(self, dt: float) -> None:
        world, player = self.world, self.host.player
        intent, hand = esper.component_for_entity(player, Intent), esper.component_for_entity(player, Hand)
        for message in self.messages:
            match message:
                case Turn(look, slot):
                    intent.yaw, intent.pitch = look or (intent.yaw, intent.pitch)
                    intent.slot = intent.slot if slot is None else slot
                case Hands():
                    self.hands, hand.engaged, hand.engaged_for = message, message.engaged, message.engaged_for
                case Pockets():
                    self._fill_pockets(message)
                case Vitals():
                    self._set_vitals(message)
                case Calendar(day, hour):
                    world.clock.day, world.clock.hour = day, hour
                case Laws(rules):
                    world.rules = replace(rules, reach=min(rules.reach, LONGEST_REACH))
                case Roster(names):
                    self.host.roster = names
        self._show_screen()
        # The outline follows the crosshair at once. The cracks are the host's.
        aim(world, player, hand, intent)
        digging = hand.target and hand.target.cell == self.hands.digging
        hand.progress = min(max(self.hands.progress, 0), 1) if digging else 0.0
        hand.engaged_for = max(hand.engaged_for + dt, 0) if hand.engaged else 0.0

    def _fill_pockets(self, pockets: Pockets) -> None:
        player, self.pockets = self.host.player, pockets
        workspace = esper.component_for_entity(player, Workspace)
        for inventory, stacks in (
            (esper.component_for_entity(player, Inventory), pockets.pack),
            (esper.component_for_entity(player, Equipment).worn, pockets.worn),
            (workspace.grid, pockets.grid),
            (workspace.cursor, [pockets.cursor]),
        ):
            inventory.slots[: len(stacks)] = [*map(item_stack, stacks)]

    def _show_screen(self) -> None:
        """A block's screen shows only while the block that is known here has that screen."""
        workspace, pockets = esper.component_for_entity(self.host.player, Workspace), self.pockets
        if pockets is None:
            return
        cell = pockets.cell
        state = self.world.blocks.at(*cell) if cell else None
        if workspace.cell and workspace.cell != cell:
            self._forget(workspace.cell)
        if not (cell and state and state.definition.screen == pockets.screen):
            workspace.screen, workspace.cell = "inventory" * (pockets.screen == "inventory"), None
            return
        workspace.screen, workspace.cell, data = pockets.screen, cell, self.world.blocks.data(*cell)
        data.values = {
            key: value
            for key, value in pockets.values.items()
            if isinstance(value, str) == (key == "text") == (pockets.screen == "sign")
        }
        if data.inventory:
            size = len(data.inventory.slots)
            data.inventory.slots[:] = [*map(item_stack, pockets.contents), *[None] * size][:size]

    def _forget(self, cell: Cell) -> None:
        chunk, state = self.world.blocks.chunks.get((cell[0] >> 4, cell[2] >> 4)), self.world.blocks.at(*cell)
        if chunk and state and state.definition.screen != "sign":
            chunk.data.pop(cell, None)

    def _set_vitals(self, vitals: Vitals) -> None:
        player = self.host.player
        own, health, hunger, breath = components_of(player, Player, Health, Hunger, Breath)
        own.mode, own.auto_jump = vitals.mode, vitals.auto_jump
        health.points, health.maximum = vitals.health, vitals.maximum
        hunger.points, breath.seconds = vitals.hunger, vitals.breath
        esper.component_for_entity(player, Guide).showing = vitals.hint
        for kind in (Sleeping, Dead):
            esper.try_remove_component(player, kind)
        if vitals.sleeping is not None:
            esper.add_component(player, Sleeping(max(vitals.sleeping, 0)))
        if death := vitals.death:
            esper.add_component(player, Dead(glm.dvec3(*death.at), death.cause, death.killer, death.rival))
