"""Opening a world to others, and looking after them."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import esper

from components import Chatted, GameError, Player
from game.network.client.keyring import read_keyring, write_keyring
from game.network.protocol import addresses
from game.network.protocol.addresses import DEFAULT_PORT
from game.network.protocol.names import MAX_NAME, checked_name
from game.network.server.authentication import spelled
from game.network.server.server import Server
from game.screens.menus.join import remembered
from game.screens.ui.canvas import ALERT, GOLD, MUTED, Canvas
from game.screens.ui.menu import DOUBLE_CLICK, Menu, Row, ask
from game.screens.ui.screen import ScreenStack
from game.screens.ui.widgets import Button, Text, TextField, Widget, choice
from game.sessions.local import LocalSession

WARNING = "Anyone on this network who has the code can join, until you leave. The game is not encrypted."


def host(stack: ScreenStack, session: LocalSession, player: int) -> None:
    server = session.server
    stack.push(GuestsMenu(stack, session, server, player) if server else OpeningMenu(stack, session, player))


class OpeningMenu(Menu):
    """Asks what the host is called."""

    def __init__(self, stack: ScreenStack, session: LocalSession, player: int) -> None:
        self._session, self._player, self._problem = session, player, Text("", ALERT)
        self._name = TextField(remembered().name, "Host", MAX_NAME, self._open)
        rows: list[Row] = [[Text(WARNING, MUTED)], [Text("Your name", align="left", weight=0.35), self._name]]
        buttons = [Button("Open", self._open, main=True), Button("Cancel", self.back)]
        super().__init__(stack, "Open to LAN", rows, [[self._problem], buttons])

    def _open(self) -> None:
        try:
            name = checked_name(self._name.text or self._name.hint)
            with self._session.simulation.active():
                esper.component_for_entity(self._player, Player).name = name
                try:
                    self._session.host(addresses.EVERYWHERE, DEFAULT_PORT)
                except GameError:
                    # Another game here has the usual port. The invitation will give this one's.
                    self._session.host(addresses.EVERYWHERE, 0)
        except GameError as error:
            self._problem.words = str(error)
            return
        with suppress(GameError):
            keyring = read_keyring()
            keyring.name = keyring.name or (self._name.text and name)
            write_keyring(keyring)
        self.stack.pop()
        host(self.stack, self._session, self._player)


@dataclass(eq=False)
class Placard(Widget):
    """What a guest types in one field, large enough to be read across a classroom."""

    title: str
    words: str
    takes_focus = False

    def height(self, canvas: Canvas) -> float:
        return 40.0

    def draw(self, canvas: Canvas, focused: bool) -> None:
        x, top, size = self.rect.middle[0], self.rect.y, 20
        while size > 6 and canvas.measure(self.words, size) > self.rect.width:
            size -= 2
        canvas.text(self.title, x, top + 5, MUTED, "center", depth=4)
        canvas.text(self.words, x, top + 24, GOLD, "center", size, depth=4)


class GuestsMenu(Menu):
    """Each button types a command, and the reply shows here as well as in the chat."""

    width = 480.0

    def __init__(self, stack: ScreenStack, session: LocalSession, server: Server, player: int) -> None:
        self._session, self._server, self._player = session, server, player
        self._replies, self._reply = session.simulation.world.events.reader(Chatted), Text("", MUTED)
        self._listed: list[str] | None = None
        rules = session.simulation.world.rules
        self._heading: list[Row] = [
            [
                Placard("Address", addresses.reachable_as(server.address, server.port), weight=1.5),
                Placard("Code", spelled(server.door.code) if server.door.code else "None"),
            ],
            [
                choice("Their commands", rules, "guest_commands"),
                choice("Their scripts", rules, "guest_scripts"),
                choice("Fights", rules, "fights"),
                choice("Read-only", rules, "immutable"),
            ],
        ]
        buttons = [
            Button("Done", self.back, main=True),
            Button("Gather everyone", partial(self._type, "/gather")),
        ]
        super().__init__(stack, "Guests", [], [[self._reply], buttons])
        self.focus = buttons[0]

    def draw(self, canvas: Canvas, dt: float) -> None:
        for said in self._replies:
            self._reply.words = said.text if said.to == self._player else self._reply.words
        if (names := sorted(visit.record.name for visit in self._server.visits.values())) != self._listed:
            self._listed = names
            self.rows = self._heading + (
                [*map(self._row, names)] or [[Text("Nobody has joined yet.", MUTED)]]
            )
            # The rows have moved, so a click that was on its way would hit someone else's.
            self.deaf_until = time.monotonic() + DOUBLE_CLICK
        super().draw(canvas, dt)

    def _row(self, name: str) -> Row:
        def ban() -> None:
            answers = {"Cancel": None, "Ban": partial(self._type, f"/ban {name}")}
            ask(
                self.stack,
                "Ban this guest?",
                f"{name} cannot come back until you type /unban {name}",
                answers,
            )

        verbs = {"Stop script": "stop", "Undo script": "undo", "Kick": "kick"}
        buttons = [Button(words, partial(self._type, f"/{verb} {name}")) for words, verb in verbs.items()]
        return [Text(name, align="left", weight=1.6), *buttons, Button("Ban", ban, weight=0.7)]

    def _type(self, line: str) -> None:
        with self._session.simulation.active():
            self._session.submit(self._player, line)
