"""What a recorded player had on their screen: their HUD, their chat, and whatever they had open."""

import esper

from components import Chatted, Dead, Notice, Phrase, Workspace
from game.chat.reader import with_speaker_name
from game.screens.hud.chat import ChatLog
from game.screens.hud.layers import HeadsUpDisplay
from game.screens.hud.layout import HudLayout
from game.screens.hud.mod_overlay import draw_labels
from game.screens.hud.switched_off import draw_switched_off
from game.screens.inspector.inspector import Inspector
from game.screens.inventory.screen import InventoryScreen
from game.screens.maps.land_picture import LandPicture
from game.screens.replay.lending import SPECTATOR
from game.screens.replay.scene import ReplayScene
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, Canvas, Rect
from game.screens.ui.player_view import PlayerView

DEATH_TINT = (90, 10, 6, 110)


class PlayerHud:
    """Nothing in it can be pressed. A free camera gets only the chat, name tags and the inspector's card."""

    def __init__(self, shell: Shell, scene: ReplayScene) -> None:
        self._scene = scene
        self._view = view = PlayerView(scene.simulation, SPECTATOR, shell.labels, shell.notices)
        self._heads_up = HeadsUpDisplay(view, with_hints=False)
        self._heads_up.instruments.land = LandPicture(scene.world)
        self.inspector = self._heads_up.inspector = Inspector(view)
        events = scene.simulation.world.events
        self._chat = events.reader(Chatted)
        self._notices = events.reader(Notice)
        self._open: tuple[object, InventoryScreen] | None = None
        """The screen that the player has open, after what it was made for."""

    def update(self, has_jumped: bool) -> None:
        """Take the messages of the ticks that have just run. After a jump, those that showed are cleared."""
        view = self._view
        view.player = SPECTATOR if self._scene.player is None else self._scene.player
        if has_jumped:
            self._chat.queue.clear()
            self._notices.queue.clear()
            self._heads_up.chat = ChatLog()
            self._open = None
        with view.simulation.active():
            # A recording leaves out the text of a message that could be private.
            for message in self._chat:
                if message.text and message.to in (None, view.player):
                    self._heads_up.chat.add(with_speaker_name(message).text, message.warning)
        for notice in self._notices:
            if notice.text and notice.to in (None, view.player):
                view.notices.show(notice.text)

    def draw(self, canvas: Canvas, dt: float) -> None:
        scene, player = self._scene, self._view.player
        with scene.seen():
            if scene.free_camera:
                self._draw_for_nobody(canvas, dt)
            elif esper.has_component(player, Dead):
                canvas.box(Rect(0, 0, canvas.width, canvas.window_height), DEATH_TINT, -2)
                canvas.text(Phrase("Dead"), canvas.width / 2, canvas.height / 3, ALERT, "center", zoom=3)
                self._heads_up.draw(canvas, dt, scene.report.frame)
            elif screen := self._open_screen(esper.component_for_entity(player, Workspace)):
                screen.draw(canvas, dt)
            else:
                self._heads_up.draw(canvas, dt, scene.report.frame)

    def _draw_for_nobody(self, canvas: Canvas, dt: float) -> None:
        view, frame = self._view, self._scene.report.frame
        layout = HudLayout(canvas.width, canvas.height)
        draw_switched_off(canvas, view.simulation.schedule, layout)
        self._heads_up.chat.draw(canvas)
        if frame:
            draw_labels(canvas, view, view.simulation.world.show.shown(SPECTATOR), frame)
        if self.inspector.on_the_hud:
            self.inspector.draw_on_the_hud(canvas, layout, frame, dt)

    def _open_screen(self, workspace: Workspace) -> InventoryScreen | None:
        wanted = self._view.player, workspace.screen, workspace.cell, workspace.entity, workspace.slot
        if not workspace.screen:
            self._open = None
        elif self._open is None or self._open[0] != wanted:
            self._open = wanted, InventoryScreen(self._view, lambda: None)
        return self._open[1] if self._open else None
