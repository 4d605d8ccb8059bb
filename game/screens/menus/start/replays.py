"""The list of the moments that the player has kept, to watch or to delete."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from components import GameError, Phrase
from game.replays.file import SUFFIX, read_summary, replays_folder
from game.screens.menus.start.restore import describe
from game.screens.menus.start.worlds import MAX_TIMESTAMP
from game.screens.replay.timeline import clock_time
from game.screens.shell import Shell
from game.screens.ui.canvas import ALERT, GOLD, MUTED, Canvas, Color
from game.screens.ui.dialog import Action, show_dialog
from game.screens.ui.frames import Frame
from game.screens.ui.menu import Menu, Row
from game.screens.ui.widgets import TEXT_DEPTH, TEXT_MARGIN, Button, Text, Widget, draw_widget_background
from game.settings.keys import KEEP_REPLAY


@dataclass(eq=False)
class ReplayCard(Widget):
    """A recording's name, length and date. Pressing it plays the recording."""

    path: Path
    watch: Callable[[Path], None]

    def height(self, canvas: Canvas) -> float:
        return 32.0

    def draw(self, canvas: Canvas, focused: bool) -> None:
        draw_widget_background(canvas, self.rect, Frame.WELL, focused)
        left, room = self.rect.x + TEXT_MARGIN, self.rect.width - 2 * TEXT_MARGIN
        details, color = self._details
        canvas.text(canvas.fit(self.path.stem, room), left, self.rect.y + 10, GOLD, depth=TEXT_DEPTH)
        canvas.text(canvas.fit(details, room), left, self.rect.y + 22, color, depth=TEXT_DEPTH)

    def activate(self) -> None:
        self.watch(self.path)

    @cached_property
    def _details(self) -> tuple[str, Color]:
        """The file is read only once its card is scrolled into view."""
        try:
            summary = read_summary(self.path)
        except GameError:
            return Phrase("It cannot be read. Select it to see why."), ALERT
        when = describe(datetime.fromtimestamp(summary.date)) if 0 < summary.date < MAX_TIMESTAMP else "?"
        return Phrase("{length} long, kept {when}", length=clock_time(summary.length), when=when), MUTED


class ReplaysMenu(Menu):
    """Every recording in the user's folder, the newest first."""

    width = 400.0

    def __init__(self, shell: Shell, watch: Callable[[Path], None]) -> None:
        advice = Phrase(
            "While you play, {key} or the pause menu keeps the last minute or two. "
            "To watch a recording from elsewhere, drop it on this window.",
            key=shell.labels.of_action(KEEP_REPLAY) or "-",
        )
        footer: list[Row] = [[Text(advice, MUTED)], [Button(Phrase("Back"), self.back)]]
        super().__init__(shell.stack, Phrase("Replays"), footer=footer)
        self._notices = shell.notices
        self._watch = watch

    def become_top(self) -> None:
        rows: list[Row] = [
            [
                ReplayCard(path, self._watch),
                Button(Phrase("Delete"), partial(self._confirm, path), weight=0.18),
            ]
            for path in sorted(replays_folder().glob(f"*{SUFFIX}"), key=_modified, reverse=True)
        ]
        self.rows = rows or [[Text(Phrase("There are no replays yet."))]]

    def _confirm(self, path: Path) -> None:
        question = Phrase('"{name}" will be gone for ever.', name=path.stem)
        answers: dict[str, Action | None] = {
            Phrase("Keep it"): None,
            Phrase("Delete"): partial(self._delete, path),
        }
        show_dialog(self.stack, Phrase("Delete this replay?"), question, answers)

    def _delete(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            words = Phrase("{path} cannot be deleted: {cause}.", path=path, cause=error.strerror)
            self._notices.show(words, warning=True)
        self.become_top()


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
