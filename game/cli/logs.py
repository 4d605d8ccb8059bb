"""The log of warnings, and the record of a crash."""

import logging
import sys
import time
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.process.logs import log
from game.process.paths import home, unused


class _OneLine(logging.Formatter):
    """The terminal gets the message. A traceback goes only to the log file."""

    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage()


def log_to_terminal() -> None:
    terminal = logging.StreamHandler()
    terminal.setFormatter(_OneLine())
    terminal.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(terminal)


def keep_a_log() -> None:
    """Also write warnings to logs/game.log, if that folder can be written."""
    with suppress(OSError):
        (home() / "logs").mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(home() / "logs" / "game.log", "a", 1 << 20, 1, "utf-8", errors="replace")
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(file)


def write_crash_log(error: BaseException) -> str:
    """Write a log, and return what to tell the player: where it is, or failing that its contents."""
    report = f"{sys.argv}\n\n"
    report += "".join(traceback.format_exception(error))
    path = unused(home() / "logs" / time.strftime("crash %Y-%m-%d %H.%M.%S.log"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(report, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return f"Blockwright crashed, and {path} cannot be written.\n{report}"
    _add_facts(path)
    return f"Blockwright crashed: {type(error).__name__}: {error}\nThe details are in {path}"


def _add_facts(path: Path) -> None:
    """What `doctor` would say, a line at a time, in case asking a broken driver ends the process."""
    from game.doctor.checks import FACTS, examine

    with suppress(OSError), path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace") as file:
        print(file=file)
        for finding in examine(FACTS):
            print(finding, file=file)
