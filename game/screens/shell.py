"""What every screen may need of the program around it."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.warm_up import WarmUp
from game.modding.discovery import ModChoice
from game.screens.gamepad.labels import Labels
from game.screens.hud.notices import Notices
from game.screens.ui.screen import ScreenStack
from game.settings.file import SettingsFile
from systems.rendering.system import Display
from systems.view.audio import Speaker


@dataclass(slots=True, frozen=True)
class Shell:
    """The parts of the program that outlive any one screen or world."""

    stack: ScreenStack
    settings: SettingsFile
    notices: Notices
    display: Display
    speaker: Speaker
    mods: ModChoice
    legend: Callable[[str], str]
    """What is printed on a key."""
    quit: Callable[[], None]
    labels: Labels
    """What to call an action's key or button, for the device that was used last."""
    warm_up: WarmUp
    """No world can be opened or drawn until it has finished."""
