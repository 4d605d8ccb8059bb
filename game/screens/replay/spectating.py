"""Whose view of a replay is shown, and the keys, the mouse and the sticks that move its camera."""

from operator import itemgetter

import esper

from components import Intent, Phrase, View, Workspace
from game.replays.playback import Playback
from game.screens.gamepad.controls import PITCH_DEGREES_PER_SECOND, YAW_DEGREES_PER_SECOND
from game.screens.gamepad.sticks import CENTRED, Tilt, with_response_curve, without_dead_zone
from game.screens.play.scene import MAX_ZOOM, MIN_ZOOM, NEXT_VIEW, ZOOM_FACTOR
from game.screens.replay.scene import ReplayScene
from game.screens.window.controls import DEGREES_PER_COUNT
from game.settings.buttons import Pad
from game.settings.keys import ISOMETRIC, VIEW, actions_of
from game.settings.values import Settings
from systems.controls.input import Control

RISING, SINKING = {"e", Pad.RIGHT_TRIGGER}, {"q", Pad.LEFT_TRIGGER}
VIEW_TITLES = {
    View.FIRST_PERSON: Phrase("Their eyes"),
    View.BEHIND: Phrase("From behind"),
    View.IN_FRONT: Phrase("From in front"),
    View.ISOMETRIC: Phrase("From above"),
}


class Spectating:
    """Any try at moving or turning sets the camera free."""

    def __init__(self, playback: Playback, scene: ReplayScene, settings: Settings) -> None:
        self.name: str | None = None
        """Of the player who is followed, or who was until they left. A seek may bring them back."""
        self.down: set[str] = set()
        """The keys and triggers that are held."""
        self.sticks = CENTRED, CENTRED
        self._playback = playback
        self._scene = scene
        self._settings = settings
        self._waits_for_a_player = True
        """The camera is free only because there is nobody to follow."""

    @property
    def view_title(self) -> str:
        scene = self._scene
        return (
            Phrase("Free camera")
            if scene.free_camera
            else VIEW_TITLES.get(scene.camera.view, Phrase("From above"))
        )

    def find_player(self) -> None:
        """Call it after the replay has moved, since players come and go."""
        players, scene = self._players(), self._scene
        if self.name not in players and players:
            self.name = next(iter(players))
        player = players.get(self.name or "")
        self._waits_for_a_player |= player is None and scene.free_camera is None
        scene.follow(player)
        if self._waits_for_a_player and player is not None:
            self._attach(View.FIRST_PERSON)

    def next_player(self) -> None:
        """From a free camera, go back to the player who was followed."""
        names = list(self._players())
        if self.name in names and not self._scene.free_camera:
            self.name = names[(names.index(self.name) + 1) % len(names)]
        self._attach(View.FIRST_PERSON if self._scene.free_camera else self._scene.camera.view)
        self.find_player()

    def next_view(self) -> None:
        """Their eyes, from behind, from above, and then a free camera."""
        view = self._scene.camera.view
        if self._scene.free_camera:
            self._attach(View.FIRST_PERSON)
        elif view is View.ISOMETRIC:
            self._scene.set_free()
        else:
            self._attach(View.BEHIND if view is View.FIRST_PERSON else View.ISOMETRIC)

    def press(self, key: str) -> None:
        actions = actions_of(self._settings.keys, key)
        camera = self._scene.camera
        is_isometric = camera.view is View.ISOMETRIC
        if VIEW in actions:
            self._attach(
                View.FIRST_PERSON
                if self._scene.free_camera
                else NEXT_VIEW.get(camera.view, View.FIRST_PERSON)
            )
        elif ISOMETRIC in actions:
            self._attach(View.FIRST_PERSON if is_isometric else View.ISOMETRIC)
        elif is_isometric:
            camera.quarter += _axis(actions, Control.LOOK_LEFT, Control.LOOK_RIGHT)
            self.zoom(_axis(actions, Control.LOOK_DOWN, Control.LOOK_UP))
        self.down.add(key)

    def zoom(self, steps: int) -> None:
        camera = self._scene.camera
        camera.wanted_zoom = min(max(camera.wanted_zoom / ZOOM_FACTOR**steps, MIN_ZOOM), MAX_ZOOM)

    def turn(self, right: float, up: float) -> None:
        """By a distance that the mouse has moved."""
        degrees = DEGREES_PER_COUNT * self._settings.sensitivity / 100
        if right or up:
            self._waits_for_a_player = False
            self._scene.set_free().turn(
                right * degrees, (-up if self._settings.invert_look else up) * degrees
            )

    def update(self, dt: float) -> None:
        settings = self._settings
        actions = {action for key in self.down for action in actions_of(settings.keys, key)}
        across, ahead = without_dead_zone(self.sticks[0], settings.gamepad_walk_dead_zone / 100)
        right = _axis(actions, Control.LEFT, Control.RIGHT) or across
        forward = _axis(actions, Control.BACK, Control.FORWARD) or ahead
        up = bool(self.down & RISING) - bool(self.down & SINKING)
        yaw, pitch = self._stick_turn(dt)
        if right or forward or up or yaw or pitch:
            self._waits_for_a_player = False
            self._scene.set_free().turn(yaw, pitch)
        if camera := self._scene.free_camera:
            fast = Control.SPRINT in actions or Pad.LEFT_STICK in self.down
            camera.fly(right, up, forward, fast, dt)

    def _players(self) -> dict[str, int]:
        """By name. A mod may give a `Player` to an entity that has no view of its own."""
        with self._playback.simulation.active():
            players = sorted(self._playback.players.items(), key=itemgetter(1))
            return {name: each for name, each in players if esper.has_components(each, Intent, Workspace)}

    def _stick_turn(self, dt: float) -> Tilt:
        settings = self._settings
        right, up = with_response_curve(
            without_dead_zone(self.sticks[1], settings.gamepad_look_dead_zone / 100)
        )
        seconds = dt * settings.gamepad_sensitivity / 100
        if settings.gamepad_invert_look:
            up = -up
        return right * YAW_DEGREES_PER_SECOND * seconds, up * PITCH_DEGREES_PER_SECOND * seconds

    def _attach(self, view: View) -> None:
        if self._scene.player is not None:
            self._waits_for_a_player = False
            self._scene.free_camera = None
            self._scene.set_view(view)


def _axis(actions: set[str], negative: str, positive: str) -> int:
    return int(positive in actions) - int(negative in actions)
