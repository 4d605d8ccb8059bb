"""The keys that change how the world is seen, and not what the player does."""

from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.settings.keys import ISOMETRIC, VIEW
from systems.controls.input import Control

TURNS, ZOOMS = (Control.LOOK_LEFT, Control.LOOK_RIGHT), (Control.LOOK_UP, Control.LOOK_DOWN)


def change_view(shell: Shell, scene: Scene, actions: set[str]) -> bool:
    """Carry out a key's actions, if they are about the view. Says whether they were."""
    if VIEW in actions:
        scene.change_view()
    elif ISOMETRIC in actions:
        with scene.simulation.active():
            scene.switch_isometric()
        if scene.isometric:
            shell.notices.show(_isometric_help(shell))
    elif scene.isometric and actions & {*TURNS, *ZOOMS}:
        scene.orbit((Control.LOOK_RIGHT in actions) - (Control.LOOK_LEFT in actions))
        scene.zoom((Control.LOOK_UP in actions) - (Control.LOOK_DOWN in actions))
    else:
        return False
    return True


def _isometric_help(shell: Shell) -> str:
    if not shell.labels.on_gamepad:
        return f"Point to aim. {_legends(shell, TURNS)} turn the view, and {_legends(shell, ZOOMS)} zoom."
    if buttons := shell.settings.values.buttons[VIEW]:
        return f"The right stick aims. With {shell.labels.of_button(buttons[0])} held, it turns and zooms."
    return "The right stick aims."


def _legends(shell: Shell, actions: tuple[str, ...]) -> str:
    keys = shell.settings.values.keys
    return " and ".join(shell.legend(key) for action in actions for key in keys[action][-1:])
