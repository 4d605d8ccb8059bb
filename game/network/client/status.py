"""Applying what the host sends of the guest's own player, and of the world's clock and rules."""

from dataclasses import replace

import esper

from components import Intent, Workspace
from components.ecs import components_by_type
from components.voxels.grid import SIZE, Cell
from game.network.client.replica import Host, ReplicaSystem
from game.network.protocol.field_codecs import decode_stacks
from game.network.protocol.messages import (
    ClockUpdate,
    OpenScreen,
    OverrideInput,
    OwnComponents,
    PlayerList,
    RulesUpdate,
    StatusMessage,
    UseListeners,
)
from game.network.protocol.replication import OWNER
from game.network.protocol.replicator import Replicator

MAX_REACH_BLOCKS = 64.0
"""It bounds the work of the ray that the guest casts on each tick."""


class StatusReplicaSystem(ReplicaSystem):
    """Reads each `StatusMessage`. Writes the clock, the rules, and the components of the guest's player."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.messages = self.world.events.reader(StatusMessage)
        self.replicator = Replicator(OWNER)
        self.essential = set(components_by_type(host.player))
        """The components that the player began with. Screens rely on them, so the host cannot remove one."""
        self.open_screen = OpenScreen("", None, [], {})
        self.shown_cell: Cell | None = None
        """The block whose contents the guest has."""

    def update(self, dt: float) -> None:
        unconfirmed = self.host.unconfirmed
        with unconfirmed.hosts_slots():
            for message in self.messages:
                self._apply(message)
            predicted = unconfirmed.screen
            self._show_screen(self.open_screen if predicted is None else OpenScreen(predicted, None, [], {}))

    def _apply(self, message: StatusMessage) -> None:
        match message:
            case OwnComponents(changes):
                self.replicator.apply(self.host.player, changes, keep=self.essential)
            case OverrideInput(look, slot):
                intent = esper.component_for_entity(self.host.player, Intent)
                if look is not None:
                    intent.yaw, intent.pitch = look
                if slot is not None:
                    intent.slot = slot
            case OpenScreen():
                self.open_screen = message
            case ClockUpdate(day, hour):
                self.world.clock.day = day
                self.world.clock.hour = hour
            case RulesUpdate(rules):
                self.world.rules = replace(rules, reach=min(rules.reach, MAX_REACH_BLOCKS))
            case UseListeners():
                self.host.use_listeners = message
            case PlayerList(names):
                self.host.player_names = names

    def _show_screen(self, message: OpenScreen) -> None:
        """A block's screen opens only while the guest's copy of that block is one that has such a screen."""
        workspace = esper.component_for_entity(self.host.player, Workspace)
        cell = message.cell
        if self.shown_cell and self.shown_cell != cell:
            self._drop_block_data(self.shown_cell)
        self.shown_cell = cell
        state = self.world.blocks.at(*cell) if cell else None
        if cell and state and state.definition.screen == message.screen:
            workspace.screen = message.screen
            workspace.cell = cell
            self._fill_block_data(cell, message)
        else:
            workspace.screen = "inventory" if message.screen == "inventory" else ""
            workspace.cell = None

    def _fill_block_data(self, cell: Cell, message: OpenScreen) -> None:
        """Keep only the values that the screen can draw: a sign's text, or another block's numbers."""
        data = self.world.blocks.data(*cell)
        if message.screen == "sign":
            text = message.values.get("text")
            data.values = {"text": text} if isinstance(text, str) else {}
        else:
            values = message.values.items()
            data.values = {
                key: value for key, value in values if key != "text" and not isinstance(value, str)
            }
        if data.inventory:
            size = len(data.inventory.slots)
            data.inventory.slots[:] = decode_stacks(message.contents[:size], size)

    def _drop_block_data(self, cell: Cell) -> None:
        """Forget the contents of a block that was closed. A sign keeps its text, which is drawn on it."""
        x, _, z = cell
        chunk = self.world.blocks.chunks.get((x // SIZE, z // SIZE))
        state = self.world.blocks.at(*cell)
        if chunk and state and state.definition.screen != "sign":
            chunk.data.pop(cell, None)
