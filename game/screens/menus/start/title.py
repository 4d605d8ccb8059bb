"""The title screen, which is always at the bottom of the stack."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from pyglet import gl

from components import GameError, Phrase
from components.phrase import joined
from game.engine.simulation import THREADS
from game.network.client.request import JoinRequest
from game.replays.file import SUFFIX
from game.saves.saved_world import SavedWorld
from game.screens.menus.mods import offer_to_install
from game.screens.menus.options.settings import SettingsMenu
from game.screens.menus.start.backdrop import Backdrop
from game.screens.menus.start.loading import Starting, draw_compiling, draw_logo
from game.screens.menus.start.new_world import NewWorldMenu
from game.screens.menus.start.restore import offer_restore
from game.screens.menus.start.worlds import WorldsMenu
from game.screens.play.playing import Playing
from game.screens.shell import Shell
from game.screens.ui.canvas import Canvas, Rect
from game.screens.ui.dialog import show_dialog
from game.screens.ui.menu import Menu
from game.screens.ui.widgets import Button
from game.sessions.local import LocalSession
from game.sessions.session import Session
from game.world_file import library
from game.world_file.backups import backups_of
from game.world_file.errors import WorldBusy
from game.world_file.file import WorldFile

PLAIN_SKY = (0.56, 0.74, 0.94, 1.0)
"""The background colour until the kernels are ready to draw the landscape."""
COMPILER_WAIT_SECONDS = 0.04
"""While kernels compile, each frame waits this long, to leave the CPU to the compilers."""


class TitleMenu(Menu):
    """The main menu. Every world, local or remote, is entered through it."""

    width = 220.0
    has_background = True
    back_prompt = None

    def __init__(self, shell: Shell, scripting: int | None) -> None:
        super().__init__(shell.stack, Phrase("Title"))
        self._shell = shell
        self._scripting = scripting
        self._backdrop: Backdrop | None = None

    def become_top(self) -> None:
        """Build the rows again, since the world that was played last may have changed."""
        shell = self._shell
        last_played = next((listing.path for listing in library.listings() if listing.header), None)
        new = Button(Phrase("New world"), lambda: self.stack.push(NewWorldMenu(shell, self.enter)))
        worlds = Button(Phrase("Worlds"), lambda: self.stack.push(WorldsMenu(shell, self.enter)))
        settings = Button(Phrase("Settings"), lambda: self.stack.push(SettingsMenu(shell)))
        self.rows = [
            [new],
            [worlds, Button(Phrase("Join"), self.join), Button(Phrase("Replays"), self._list_replays)],
            [settings, Button(Phrase("Quit"), shell.quit)],
        ]
        if last_played:
            label = Phrase("Continue {name}", name=library.name_of(last_played))
            self.rows.insert(0, [Button(label, partial(self.enter, last_played), main=True)])
        else:
            new.main = True

    def enter(self, path: Path) -> None:
        """Open a world file and play it, or show why it did not open."""
        self._when_warmed_up(partial(self._open, path))

    def join(self, invitation: JoinRequest | None = None) -> None:
        self._when_warmed_up(partial(self._open_join_menu, invitation))

    def watch(self, recording: Path) -> None:
        """Play a recording, or show why it did not open."""
        from game.screens.replay.opening import open_replay  # Only now, so as not to delay the launch.

        self._when_warmed_up(partial(open_replay, self._shell, recording, self.enter, self.close))

    def play_file(self, file: WorldFile, accept_losses: bool = False, record: Path | None = None) -> None:
        """Play an open world file, or if part of it has been lost, first offer to restore a backup."""
        path = file.path
        if accept_losses:
            file.accept_losses()
        elif file.damaged_at() and backups_of(path):
            file.close()
            problem = joined(
                file.warnings.unread or [Phrase("Part of it could not be read last time.")],
                Phrase("{first} {second}"),
            )
            enter = partial(self._open, path, record=record)
            offer_restore(self._shell, path, problem, enter, play_on=partial(enter, accept_losses=True))
            return
        self.play(_open_local_session(self._shell, file, record))

    def play(self, session: Session, script_port: int | None = None) -> None:
        """Replace every screen above the title with the gameplay screen."""
        playing = Playing(self._shell, session, self._rejoin, script_port or self._scripting)
        self.close()
        self.stack.pop_to(keep=1, then=playing)

    def drop(self, files: list[str]) -> bool:
        if offer_to_install(self._shell, files):
            return True
        if Path(files[0]).suffix.lower() == SUFFIX:
            self.stack.pop_to(keep=1)
            self.watch(Path(files[0]))
            return True
        self._shell.notices.show(
            Phrase("Enter a world first, and then drop a build on the window to import it.")
        )
        return True

    def back(self) -> None:
        """There is nothing behind the title."""

    def draw_background(self, dt: float, on_top: bool) -> None:
        if self._shell.warm_up.wait(COMPILER_WAIT_SECONDS):
            self._backdrop = self._backdrop or Backdrop(self._shell)
            self._backdrop.draw(dt)
        else:
            gl.glClearColor(*PLAIN_SKY)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def draw(self, canvas: Canvas, dt: float) -> None:
        super().draw(canvas, dt)
        if not self._shell.warm_up.wait(0):
            draw_compiling(canvas, self._shell.warm_up.progress)

    def heading_height(self) -> float:
        return 90.0

    def draw_heading(self, canvas: Canvas, panel: Rect) -> None:
        draw_logo(canvas, panel.middle[0], panel.y)

    def close(self) -> None:
        if self._backdrop:
            self._backdrop.close()
        self._backdrop = None

    def _when_warmed_up(self, action: Callable[[], None]) -> None:
        """Call `action` once the kernels are ready, and show the loading screen until then."""

        def proceed() -> None:
            self.stack.pop()
            action()

        if self._shell.warm_up.wait(0):
            action()
        else:
            self.stack.push(Starting(self._shell.warm_up, proceed))

    def _open(self, path: Path, accept_losses: bool = False, record: Path | None = None) -> None:
        try:
            file = WorldFile(path)
        except GameError as error:
            if backups_of(path) and not isinstance(error, WorldBusy):
                offer_restore(self._shell, path, str(error), partial(self._open, path))
            else:
                self._show_failure(error)
            return
        try:
            self.play_file(file, accept_losses, record)
        except GameError as error:
            self._show_failure(error)

    def _list_replays(self) -> None:
        from game.screens.menus.start.replays import ReplaysMenu

        self.stack.push(ReplaysMenu(self._shell, self.watch))

    def _show_failure(self, error: GameError) -> None:
        show_dialog(self.stack, Phrase("The world did not open"), str(error), {Phrase("Back"): None})

    def _rejoin(self, request: JoinRequest, why: str, script_port: int | None) -> None:
        from game.screens.menus.start.join import RejoinMenu

        self.stack.push(RejoinMenu(self._shell, partial(self.play, script_port=script_port), request, why))

    def _open_join_menu(self, invitation: JoinRequest | None) -> None:
        from game.screens.menus.start.join import JoinMenu  # Only now, because this loads the network code.

        menu = JoinMenu(self._shell, self.play, invitation)
        self.stack.push(menu)
        if invitation:
            menu.join()


def _open_local_session(shell: Shell, file: WorldFile, record: Path | None) -> LocalSession:
    """Start a session in a world file. If that fails, the file is closed."""
    with ExitStack() as on_error:
        on_error.enter_context(closing(file))
        saved = SavedWorld(file, shell.mods, THREADS, shell.settings.values.view_distance)
        on_error.pop_all()
    return LocalSession(saved, windowed=True, record=record)
