"""A simulated gamepad inside the real game, worked from the test's process through a pipe."""

from functools import partial
from traceback import walk_stack

from tests import forking
from tests.game.screens.conftest import TIMEOUT_SECONDS


def game_with_gamepads(pipe, *arguments):
    """Runs in the game's process. Only the list of the machine's controllers is replaced."""
    from game.screens.gamepad import connections

    connections.system_manager = partial(_serve, pipe)
    forking._game(*arguments)


def _serve(pipe):
    """Evaluate one of the test's expressions on each frame."""
    import pyglet

    from game.screens.app import App
    from tests.game.screens.gamepad import fakes

    callers = (frame.f_locals.get("self") for frame, _ in walk_stack(None))
    app = next(each for each in callers if type(each) is App)
    names = {**vars(fakes), "manager": fakes.FakeManager(), "app": app, "stack": app.stack}

    names["words"] = words = set()
    names["run"] = lambda code: exec(code, names)
    _note_words(app.window.ui, words)

    def answer(_):
        if pipe.poll():
            pipe.send(eval(pipe.recv(), names))
        words.clear()

    pyglet.clock.schedule(answer)
    return names["manager"]


def _note_words(canvas, words):
    """Add to the set `words` each text that a canvas shows, also in a part that it reuses from its cache."""
    draw_text, cached_part = canvas.text, canvas.cached_part
    words_of_parts = {}

    def note_text(text, *arguments, **options):
        words.add(canvas.translate(text)[:])
        draw_text(text, *arguments, **options)

    def note_part(name, inputs, draw):
        def draw_afresh():
            earlier = words.copy()
            words.clear()
            draw()
            words_of_parts[name] = words.copy()
            words.update(earlier)

        cached_part(name, inputs, draw_afresh)
        words.update(words_of_parts[name])

    canvas.text, canvas.cached_part = note_text, note_part
    canvas._parts.clear()  # What has been cached so far was drawn unseen.


class RemotePad:
    def __init__(self, game, pipe):
        self.game, self._pipe = game, pipe

    def ask(self, expression):
        """The value of an expression in the game, which has drawn a frame since the last one."""
        self._pipe.send(expression)
        assert self._pipe.poll(TIMEOUT_SECONDS), self.game.log.read_text()
        try:
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            self.game.process.join(TIMEOUT_SECONDS)
            raise AssertionError((self.game.process.exitcode, self.game.log.read_text())) from None

    def plug(self, model="XBOX"):
        self.ask(f"bool(pad := manager.plug(FakeDevice({model})))")

    def unplug(self):
        self.ask("manager.unplug(pad)")

    def tap(self, buttons, then=None):
        for button in buttons.split():
            self.ask(f"pad.tap({button!r})")
        self.ask("None")
        if then:
            self.game.shows(then)

    def set(self, button, amount):
        self.ask(f"pad.set({button!r}, {amount})")

    def tilt(self, side, right, up):
        self.ask(f"pad.tilt({side!r}, {right}, {up})")

    def type(self, text):
        """Walk the on-screen keyboard to each small letter, digit or mark, and press it."""
        for character in text:
            rows = self.ask("app.gamepads._keyboard._rows()")
            row, column = self.ask("app.gamepads._keyboard._row, app.gamepads._keyboard._column")
            goal = next(number for number, keys in enumerate(rows) if character in keys)
            down, right = goal - row, rows[goal].index(character) - column
            steps = (
                ["dpad_down"] * down + ["dpad_up"] * -down + ["dpad_right"] * right + ["dpad_left"] * -right
            )
            self.ask(f"[pad.tap(button) for button in {[*steps, 'a']}]")

    def words(self):
        """Every line of text on the screen."""
        self.ask("None")
        return self.ask("words")

    def reads(self, words):
        self.game.until(lambda: any(words in line for line in self.words()))
