"""The HUD (heads-up display): everything that is drawn over the world while it is played."""

from typing import TYPE_CHECKING

from game.screens.hud.chat import ChatLog
from game.screens.hud.debug_overlay import DebugOverlay
from game.screens.hud.ghost_card import draw_ghost_card
from game.screens.hud.hint_card import draw_hint
from game.screens.hud.instruments import Instruments
from game.screens.hud.layout import HudLayout
from game.screens.hud.mod_overlay import draw_labels, draw_mods_hud
from game.screens.hud.status_bars import StatusBars
from game.screens.hud.switched_off import draw_switched_off
from game.screens.ui.canvas import Canvas
from game.screens.ui.player_view import PlayerView
from systems.rendering.frame import Frame

if TYPE_CHECKING:
    from game.screens.inspector.inspector import Inspector


class HeadsUpDisplay:
    """Draws the hotbar, a hint or the debug overlay, and chat. What mods show takes what room is left."""

    def __init__(self, view: PlayerView, with_hints: bool = True) -> None:
        self._with_hints = with_hints
        self._view = view
        self._status_bars = StatusBars(view)
        self.debug_overlay: DebugOverlay | None = None
        self.inspector: Inspector | None = None
        self.chat = ChatLog()
        self.instruments = Instruments(view)

    def draw(self, canvas: Canvas, dt: float, frame: Frame | None) -> None:
        """`frame` is the view that the world was drawn with."""
        view = self._view
        layout = HudLayout(canvas.width, canvas.height)
        inspector = self.inspector if self.inspector and self.inspector.on_the_hud else None
        with view.simulation.active():
            layout.taken += self._status_bars.draw(canvas, dt)
            if self.debug_overlay:
                layout.taken += self.debug_overlay.draw(canvas, dt, with_timings=inspector is None)
            elif self._with_hints and (card := draw_ghost_card(canvas, view) or draw_hint(canvas, view)):
                layout.taken.append(card)
            draw_switched_off(canvas, view.simulation.schedule, layout)
            self.chat.draw(canvas)
            layout.taken += [*self.chat.rects, *view.notices.rects]
            self.instruments.draw(canvas, layout, dt)
            if shown := view.simulation.world.show.shown(view.player):
                if frame:
                    draw_labels(canvas, view, shown, frame)
                draw_mods_hud(canvas, view, shown, layout)
            if inspector:
                inspector.draw_on_the_hud(canvas, layout, frame, dt)
