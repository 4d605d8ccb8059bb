"""The record of a crash."""

import platform
import sys
import time
import traceback

from game.home import home, unused


def write_crash_log(error: BaseException) -> str:
    """Write a log, and return what to tell the player: where it is, or failing that its contents."""
    report = f"{sys.argv}\nPython {sys.version} on {platform.platform()}\n\n"
    report += "".join(traceback.format_exception(error))
    path = unused(home() / "logs" / time.strftime("crash %Y-%m-%d %H.%M.%S.log"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(report, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return f"Blockwright crashed, and {path} cannot be written.\n{report}"
    return f"Blockwright crashed: {type(error).__name__}: {error}\nThe details are in {path}"
