"""The save on the way out of a world, and the picture that is saved with it."""

import io
from collections.abc import Callable

from PIL import ImageOps

from game.screens.capture.screenshot import read_pixels
from game.screens.play.scene import Scene
from game.screens.shell import Shell
from game.screens.ui.menu import ask
from game.sessions.local import LocalSession
from game.world_file.errors import WorldError

THUMBNAIL = (192, 108)


class Saving:
    """For a world of one's own."""

    def __init__(self, shell: Shell, scene: Scene, session: LocalSession) -> None:
        self._shell, self._scene, self._session = shell, scene, session
        self.wants_thumbnail, self._drawn = True, False
        self.settled = False
        """The last save has been made, or given up."""

    def follow_frame(self) -> None:
        """Call it when the world has just been drawn, with nothing over it."""
        self._drawn = True
        if self.wants_thumbnail:
            picture, display = io.BytesIO(), self._shell.display
            ImageOps.fit(read_pixels((display.width, display.height)), THUMBNAIL).save(
                picture, "JPEG", quality=88
            )
            self._session.saved.thumbnail, self.wants_thumbnail = picture.getvalue(), False

    def save_then(self, leave: Callable[[], None]) -> None:
        """Save and leave, or if the save fails, ask the player what to do."""

        def go() -> None:
            self.settled = True
            leave()

        try:
            with self._session.simulation.active():
                if self._drawn:
                    self._scene.frame(0.0, running=False)
                    self.wants_thumbnail = True
                    self.follow_frame()
                self._session.save()
        except WorldError as error:
            answers = {"Go back": None, "Try again": lambda: self.save_then(leave), "Leave unsaved": go}
            ask(
                self._shell.stack,
                "Not saved",
                f"{error} Leaving now loses what you did since the last save.",
                answers,
            )
        else:
            go()

    def save_unless_settled(self) -> None:
        if not self.settled:
            with self._session.simulation.active():
                self._session.save()
