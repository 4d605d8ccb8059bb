"""Drawing a player's interface into a screenshot: their HUD, and any screen that they have open."""

from collections.abc import Sequence
from contextlib import closing

import esper

from components import Chatted, Dead, Form, Notice, Workspace
from game.chat.reader import with_speaker_name
from game.engine.simulation import Simulation
from game.languages.translator import Translator
from game.screens.gamepad.labels import Labels
from game.screens.hud.layers import HeadsUpDisplay
from game.screens.inspector.inspector import Inspector
from game.screens.inspector.targets import Target
from game.screens.inventory.screen import InventoryScreen
from game.screens.menus.in_game.death import DeathMenu
from game.screens.menus.in_game.form import FormMenu
from game.screens.ui.canvas import Canvas
from game.screens.ui.notices import Notices
from game.screens.ui.player_view import PlayerView
from game.screens.ui.screen import Screen, ScreenStack
from game.settings.keys import key_title
from game.settings.values import Settings
from systems.rendering.frame import Frame


def draw_interface(
    simulation: Simulation,
    player: int,
    events: Sequence[object],
    language: str,
    size: tuple[int, int],
    frame: Frame | None,
    inspected: Target | None = None,
) -> None:
    """Draw over the bound framebuffer. `events` are the chat, notices and forms that should still show.

    With a target that is `inspected`, the HUD has the inspector's card.
    """
    view = PlayerView(simulation, player, Labels(Settings(), key_title), Notices())
    heads_up = HeadsUpDisplay(view)
    if inspected is not None:
        heads_up.inspector = Inspector(view)
        heads_up.inspector.watch.pin(inspected)
        heads_up.inspector.on_the_hud = True
    forms = [event for event in events if isinstance(event, Form) and event.player == player]
    for event in events:
        if isinstance(event, Chatted) and event.to in (None, player):
            heads_up.chat.add(with_speaker_name(event).text, event.warning)
        elif isinstance(event, Notice) and event.to in (None, player):
            view.notices.show(event.text, event.warning)
    screen = _open_screen(view, forms)
    with closing(Canvas()) as canvas:
        canvas.translate = Translator(language, simulation.world.content.translations)
        canvas.begin(size, Settings().ui_scale)
        view.notices.draw(canvas, 0, over_a_menu=screen is not None)
        if screen:
            screen.draw(canvas, 0)
        else:
            heads_up.draw(canvas, 0, frame)
        canvas.end()


def _open_screen(view: PlayerView, forms: Sequence[Form]) -> Screen | None:
    stack = ScreenStack(play_click=_do_nothing)
    if dead := esper.try_component(view.player, Dead):
        return DeathMenu(stack, view, dead, _do_nothing)
    if esper.component_for_entity(view.player, Workspace).screen:
        return InventoryScreen(view, _do_nothing)
    return FormMenu(stack, forms[0], view.simulation.world.events) if forms else None


def _do_nothing() -> None:
    """Nobody can press anything in a picture."""
