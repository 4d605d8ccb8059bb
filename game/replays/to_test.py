"""Writing a pytest file that plays a recording up to some moment, and is ready for an assertion."""

import json
import os
import re
import shutil
from pathlib import Path

from components import Health, Phrase
from components.ecs import components_by_type
from components.entities.body import Position
from components.rules import TICKS_PER_SECOND
from game.modding.discovery import DiscoveredMod
from game.process.paths import unused_path, write_atomically
from game.replays.file import SUFFIX, RecordingError
from game.replays.playback import Playback

TEMPLATE = '''\
"""Plays a recording up to the moment that matters, and then checks what should be true."""

from pathlib import Path

from game.testing import Sandbox

HERE = Path(__file__).parent
RECORDING = HERE / {recording}
MODS = [{mods}]


def {name}():
    # {about}
    with Sandbox.replay(RECORDING, until={until}, mods=MODS) as box:
{body}
'''
INDENT = " " * 8


def write_test(playback: Playback, path: Path) -> None:
    """Write a test that plays to where a `Playback` is now. Raises `GameError`, and replaces no file.

    The test needs its recording beside it, so that is copied there if it is not.
    """
    check_can_write_test(path)
    folder = path.absolute().parent
    recording = playback.path.absolute()
    if not recording.is_relative_to(folder):
        recording = _copy(recording, unused_path(folder / f"{path.stem}{SUFFIX}"))
    at_end = playback.tick == playback.length
    seconds = round(playback.tick / TICKS_PER_SECOND, 2)
    if playback.error:
        about = f"The last tick raised {type(playback.error).__name__}. This fails until that is mended."
    elif at_end:
        about = f"The recording lasts {seconds:g} seconds. To stop sooner, give `until` in seconds."
    else:
        about = "`until` is in seconds from the start of the recording."
    text = TEMPLATE.format(
        recording=_literal(recording.relative_to(folder).as_posix()),
        mods=", ".join(_mod_path(mod, folder) for mod in playback.mods if mod.origin),
        name=_function_name(path),
        about=about,
        until=None if at_end else seconds,
        body="\n".join(INDENT + line for line in _body(playback)),
    )
    write_atomically(path, text)


def check_can_write_test(path: Path) -> None:
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        raise RecordingError(
            Phrase("{path} already exists. Choose another name, or delete it first.", path=path)
        )


def _body(playback: Playback) -> list[str]:
    """Lines that find the first player, and that say how they were."""
    advice = "# Assert what should be true now, or go on with box.act(...) and box.run(seconds=1)."
    name, player = min(playback.players.items(), key=lambda each: each[1], default=("", None))
    if player is None:
        return [advice, "assert box.world.clock.ticks > 0"]
    with playback.simulation.active():
        components = components_by_type(player)
    if Position not in components or Health not in components:
        return [advice, f"assert box.player({_literal(name)})"]
    x, y, z = components[Position].value
    return [
        f"player = box.player({_literal(name)})",
        f"# Played to here, they are at ({x:.1f}, {y:.1f}, {z:.1f}).",
        advice,
        f"assert box.position(player).y {'>' if y > 0 else '<='} 0",
    ]


def _mod_path(mod: DiscoveredMod, folder: Path) -> str:
    """An expression for a mod's path. It is relative if the mod is in the test's folder, or in its parent."""
    origin = Path(mod.origin or "").absolute()
    if origin.is_relative_to(folder.parent):
        return f"HERE / {_literal(Path(os.path.relpath(origin, folder)).as_posix())}"
    return _literal(origin.as_posix())


def _function_name(path: Path) -> str:
    words = re.findall(r"[a-z0-9]+", path.stem.lower().removeprefix("test"))
    return "_".join(["test", *(words or ["the", "recorded", "moment"])])


def _literal(text: str) -> str:
    """A Python string. Names come from the recording, so nothing in one may end the string."""
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text)


def _copy(recording: Path, copy: Path) -> Path:
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(recording, copy))
    except OSError as error:
        raise RecordingError(
            Phrase("{path} cannot be written: {cause}.", path=copy, cause=error.strerror)
        ) from None
