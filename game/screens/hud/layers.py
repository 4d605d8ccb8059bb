"""Everything that is drawn over the world while it is played."""

from game.screens.hud.chat import ChatLog
from game.screens.hud.debug_overlay import DebugOverlay
from game.screens.hud.hint_card import show_hint
from game.screens.hud.mod_overlay import draw_overlay
from game.screens.hud.player_list import draw_roster
from game.screens.hud.status_bars import Hud
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, PANEL, Canvas, Rect
from game.screens.ui.item_art import ItemArt
from game.sessions.local import LocalSession
from game.sessions.session import Session


class HeadsUp:
    """The hotbar, hints, chat, figures, progress, and what mods show."""

    def __init__(self, shell: Shell, scene: Scene, session: Session) -> None:
        self._shell, self._scene, self._session = shell, scene, session
        self._saved = session.saved if isinstance(session, LocalSession) else None
        self.listing_players = False
        self._figures: DebugOverlay | None = None
        self.chat = ChatLog()
        self.follow_content()

    def follow_content(self) -> None:
        world = self._scene.simulation.world
        self.art = ItemArt(world.content)
        self._hud = Hud(world, self.art)

    def switch_figures(self) -> None:
        self._figures = None if self._figures else DebugOverlay(self._scene, self._saved)

    def draw(self, canvas: Canvas, dt: float) -> None:
        scene, world = self._scene, self._scene.simulation.world
        with scene.simulation.active():
            self._hud.draw(canvas, scene.viewer, dt)
            if frame := scene.rendering.renderer.frame:
                draw_overlay(canvas, world.show.shown(scene.viewer), frame)
            if self._figures:
                self._figures.draw(canvas, dt)
            else:
                show_hint(canvas, scene.viewer, self.art, self._shell)
            if self.listing_players:
                draw_roster(canvas, self._session.names())
        self.chat.draw(canvas)
        if progress := self._session.progress:
            bar = Rect(canvas.width / 2 - 90, canvas.height / 3, 180, 15)
            canvas.box(bar, PANEL)
            canvas.box(bar.inset(1)._replace(width=178 * progress[1]), (84, 134, 56, 250), 1)
            canvas.text(
                canvas.fit(f"{progress[0]}: {progress[1]:.0%}", 170), *bar.middle, align="center", depth=1
            )
        if self._saved and self._saved.failing:
            canvas.text("Not saved", canvas.width - 6, canvas.height - 10, ALERT, "right")
