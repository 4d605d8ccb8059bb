"""The HUD (heads-up display): everything that is drawn over the world while it is played."""

from game.screens.hud.chat import ChatLog
from game.screens.hud.debug_overlay import DebugOverlay
from game.screens.hud.hint_card import draw_hint
from game.screens.hud.mod_overlay import draw_overlay
from game.screens.hud.player_list import draw_player_list
from game.screens.hud.status_bars import StatusBars
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, PANEL, Canvas, Rect
from game.screens.ui.item_art import ItemArt
from game.sessions.local import LocalSession
from game.sessions.session import Session

PROGRESS_WIDTH, PROGRESS_HEIGHT = 180, 15
PROGRESS_COLOR = (84, 134, 56, 250)


class HeadsUpDisplay:
    """Draws the parts of the HUD: the hotbar, what mods show, hints or the debug overlay, and chat."""

    def __init__(self, shell: Shell, scene: Scene, session: Session) -> None:
        self._shell = shell
        self._scene = scene
        self._session = session
        self._saved = session.saved if isinstance(session, LocalSession) else None
        self.listing_players = False
        self._debug_overlay: DebugOverlay | None = None
        self.chat = ChatLog()
        self.reload_content()

    def reload_content(self) -> None:
        """Make again the parts that depend on the world's items. Call it when a mod has been reloaded."""
        world = self._scene.simulation.world
        self.art = ItemArt(world.content)
        self._status_bars = StatusBars(world, self.art)

    def toggle_debug_overlay(self) -> None:
        self._debug_overlay = None if self._debug_overlay else DebugOverlay(self._scene, self._saved)

    def draw(self, canvas: Canvas, dt: float) -> None:
        scene, world = self._scene, self._scene.simulation.world
        with scene.simulation.active():
            self._status_bars.draw(canvas, scene.viewer, dt)
            if frame := scene.report.frame:
                draw_overlay(canvas, world.show.shown(scene.viewer), frame)
            if self._debug_overlay:
                self._debug_overlay.draw(canvas, dt)
            else:
                draw_hint(canvas, scene.viewer, self.art, self._shell)
            if self.listing_players:
                draw_player_list(canvas, self._session.names())
        self.chat.draw(canvas)
        if progress := self._session.progress:
            _draw_progress_bar(canvas, *progress)
        if self._saved and self._saved.failing:
            canvas.text("Not saved", canvas.width - 6, canvas.height - 10, ALERT, "right")


def _draw_progress_bar(canvas: Canvas, title: str, share_done: float | None) -> None:
    """Show how far a long job, such as a large edit, has got. With no share, show only the title."""
    bar = Rect((canvas.width - PROGRESS_WIDTH) / 2, canvas.height / 3, PROGRESS_WIDTH, PROGRESS_HEIGHT)
    canvas.box(bar, PANEL)
    inside = bar.inset(1)
    if share_done is not None:
        canvas.box(inside._replace(width=inside.width * share_done), PROGRESS_COLOR, 1)
        title = f"{title}: {share_done:.0%}"
    caption = canvas.fit(title, PROGRESS_WIDTH - 10)
    canvas.text(caption, *bar.middle, align="center", depth=1)
