import numpy as np

from tests.machine import ROOT

BEACON = """
import esper
from components import Form, FormAnswered, Intent
from systems import System

class Beacon(System):
    def process(self, dt):
        if self.world.blocks[0, 64, -4] == "air":
            self.world.blocks.fill((-3, 64, -4), (3, 68, -4), "beacon:wall")
        for player, intent in esper.get_component(Intent):
            if intent.pressed("beacon:ask"):
                self.world.events.emit(Form(player, "pick", "Pick a slot", "Which?", ["3", "6"]))

def answered(world, event):
    esper.component_for_entity(event.player, Intent).slot = int(event.answer)

def setup(mod):
    mod.add_block("wall", color="#e02020")
    mod.add_key("ask", "k")
    mod.add_system(Beacon)
    mod.on(FormAnswered, answered)
"""


def colour_ahead(game):
    red, green, blue = np.asarray(game.picture(), int)[150:165, 250:300].mean((0, 1))
    if blue > red > green:
        return "violet"
    return "red" if red > 2 * green else "green" if green > 2 * max(red, blue) else "something else"


def test_a_mod_edited_during_play_changes_the_picture_and_a_mistake_does_not_end_the_game(play, home):
    (home / "mods").mkdir()
    mod = home / "mods" / "beacon.py"
    mod.write_text(BEACON)
    game = play()
    game.until(lambda: colour_ahead(game) == "red")
    mod.write_text(
        BEACON.replace("beacon:wall", "beacon:new").replace('== "air"', '!= "beacon:new"')
        + '    mod.add_block("new", color="#20e020")\n'
    )
    game.until(lambda: colour_ahead(game) == "green")
    mod.write_text(mod.read_text() + "    1 / 0\n")
    game.until(lambda: "beacon.py:" in game.log.read_text())
    game.until(lambda: "Traceback" in (home / "logs" / "game.log").read_text())
    assert "Traceback" not in game.log.read_text()
    game.keys("k", then="Pick a slot")
    game.keys("Down Return", then="Meadow")
    game.reaches(slot=6)
    assert colour_ahead(game) == "green"


def test_the_mods_screen_switches_a_mod_off_at_once_and_the_world_remembers(play, home):
    (home / "mods").mkdir()
    (home / "mods" / "beacon.py").write_text(BEACON)
    game = play()
    game.until(lambda: colour_ahead(game) == "red")
    game.keys("Escape", then="Paused")
    game.keys("Down Right Right Return", then="Mods")
    game.keys("Return Escape Escape", then="Meadow")
    game.until(lambda: colour_ahead(game) == "violet")  # The placeholder.
    game.close_window()
    game.ends()
    game = play()
    game.frames()
    assert colour_ahead(game) == "violet"


def test_safe_mode_loads_no_mods(launch, home):
    (home / "mods").mkdir()
    (home / "mods" / "bomb.py").write_text("import os; os._exit(7)")
    game = launch(
        "--safe-mode", "play", "Plain", "--seed", "1", "--mod", ROOT / "examples" / "mods" / "grapple"
    )
    game.shows("Plain")
    game.close_window()
    assert game.ends() == ""
