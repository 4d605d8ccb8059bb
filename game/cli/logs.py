"""Setting up logging to the terminal and to a file, and writing a crash log."""

import logging
import sys
import time
import traceback
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from game.process.logs import log
from game.process.paths import home, unused_path

MAX_LOG_BYTES = 1 << 20


class _MessageOnlyFormatter(logging.Formatter):
    """The terminal gets the message. A traceback goes only to the log file."""

    def format(self, record: logging.LogRecord) -> str:
        return record.getMessage()


def log_to_terminal() -> None:
    """Print warnings and errors on standard error."""
    terminal = logging.StreamHandler()
    terminal.setFormatter(_MessageOnlyFormatter())
    terminal.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(terminal)


def log_to_file() -> None:
    """Also write the log to logs/game.log, if that folder can be written."""
    with suppress(OSError):
        (home() / "logs").mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(
            home() / "logs" / "game.log",
            maxBytes=MAX_LOG_BYTES,
            backupCount=1,
            encoding="utf-8",
            errors="replace",
        )
        file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log.addHandler(file)


def write_crash_log(error: BaseException) -> str:
    """Write a crash log. Return a message that gives its path, or the traceback if it cannot be written."""
    report = f"{sys.argv}\n\n"
    report += "".join(traceback.format_exception(error))
    path = unused_path(home() / "logs" / time.strftime("crash %Y-%m-%d %H.%M.%S.log"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(report, encoding="utf-8", errors="backslashreplace")
    except OSError:
        return f"Blockwright crashed, and {path} cannot be written.\n{report}"
    _append_diagnostics(path)
    summary = with_notes(f"Blockwright crashed: {type(error).__name__}: {error}", error)
    return f"{summary}\nThe details are in {path}"


def with_notes(message: str, error: BaseException) -> str:
    """A message, and under it an error's notes, such as the one that says where its replay is."""
    return "\n".join([message, *getattr(error, "__notes__", ())])


def _append_diagnostics(path: Path) -> None:
    """Append what `doctor` finds. Each line is flushed, since a broken driver can end the process."""
    from game.doctor.checks import FACTS, examine

    with suppress(OSError), path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace") as file:
        print(file=file)
        for finding in examine(FACTS):
            print(finding, file=file)
