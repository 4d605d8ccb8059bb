"""What the inspector finds under the pointer, and what it reads there."""

from dataclasses import dataclass

import esper
import numpy as np
import pytest
from PIL import Image
from pyglm import glm

from components import Camera, Health, ItemStack, View
from components.players.player import ISOMETRIC_PITCH
from game.screens.inspector.sections import read
from game.screens.inspector.system_list import list_systems
from game.screens.inspector.targets import box_of, corners_in_view, target_at
from game.screens.inspector.watch import Watch
from game.settings.file import SettingsFile
from game.settings.keys import actions_of
from systems import InputSystem, System, eye_of
from systems.rendering.frame import Surroundings, build_frame
from systems.rendering.graphics import Graphics
from systems.rendering.light.atmosphere import Atmosphere


@dataclass
class Mana:
    """What spells cost."""

    points: int = 7


class ManaSystem(System):
    """Refills each `Mana`.

    This part is not shown.
    """

    def process(self, dt):
        pass


def values(box, target):
    sections = read(box.world, target).sections
    return {section.title: {line.path[-1]: line.text for line in section.lines} for section in sections}


def frame_of(box, camera):
    return build_frame(box.world, camera, 16 / 9, Graphics(), Surroundings(4, 0, 1, Atmosphere(), glm.vec4()))


@pytest.mark.parametrize("view", [View.FIRST_PERSON, View.ISOMETRIC])
def test_whatever_is_drawn_at_a_point_is_picked_there(meadow, settler, view):
    meadow.blocks[3, 64, -5] = "chest"
    meadow.blocks[1, 64, -8] = "water"
    targets = [
        (3, 64, -5),
        (1, 64, -8),
        meadow.spawn("woolback", at=(-3.5, 64, -4.5)),
        meadow.drop("apple", at=(-0.5, 64, -3.5)),
    ]
    camera = Camera(eye=eye_of(settler), pitch=-10)
    if view is View.ISOMETRIC:
        camera = Camera(view=view, eye=eye_of(settler), yaw=45, pitch=ISOMETRIC_PITCH)
        targets.append(settler)
    frame = frame_of(meadow, camera)
    for target in targets:
        xs, ys = zip(*corners_in_view(box_of(meadow.world, target), frame), strict=True)
        assert target_at(meadow.world, frame, sum(xs) / 8, sum(ys) / 8) == target


def test_the_sky_is_no_target_and_nor_is_the_body_that_looks(meadow, settler):
    assert target_at(meadow.world, frame_of(meadow, Camera(eye=eye_of(settler), pitch=40)), 0, 0) is None


def test_a_mods_component_comes_before_the_games_lesser_ones_with_its_docstring(meadow, settler):
    esper.add_component(settler, Mana())
    mana = read(meadow.world, settler).sections[3]
    assert (mana.title, mana.help, mana.lines) == ("Mana", "What spells cost.", [(("points",), "7")])


def test_a_block_shows_its_state_data_light_signals_and_updates_and_is_not_changed(meadow):
    key = {"R": "redstone_block", "+": "redstone_wire", "L": "redstone_lamp", "C": "chest", "c": "chest"}
    meadow.build("R++L..C.c", key=key, at=(0, 64, 0))
    meadow.inventory((6, 64, 0)).slots[2] = ItemStack("apple", 4)
    meadow.step(12)
    meadow.blocks[0, 64, 5] = "water"
    meadow.step(3)
    meadow.settle()
    before = meadow.digest()
    lamp = values(meadow, (3, 64, 0))
    assert (lamp["State"]["lit"], lamp["Signals"]["Switched on"], lamp["Light"]["Block light"]) == (
        "'yes'",
        "True",
        "15",
    )
    assert values(meadow, (2, 64, 0))["Signals"] == {"Part": "wire", "Power out": "14"}
    assert values(meadow, (6, 64, 0))["Data"]["2"] == "4 apple"
    assert values(meadow, (8, 64, 0))["Data"] == {}
    assert values(meadow, (0, 64, 5))["Pending updates"] == {"write": "in 12 ticks"}
    assert meadow.digest() == before


def test_a_step_marks_only_what_it_changed_and_a_deleted_target_keeps_its_last_values(meadow):
    creature = meadow.spawn("woolback", at=(0.5, 70, 0.5))
    watch = Watch()
    watch.pin(creature)
    watch.point_at((0, 63, 0))
    watch.update(meadow.world, 0, paused=True)
    meadow.get(creature, Health).points -= 1
    for is_new in (True, False):
        meadow.step()
        watch.update(meadow.world, 0, paused=True)
        assert watch.freshness(("Velocity", "value")) == 1
        assert watch.freshness(("Health", "points")) == watch.freshness(("Health",)) == is_new
        assert watch.freshness(("Health", "maximum")) == 0
    esper.delete_entity(creature)
    meadow.step()
    watch.update(meadow.world, 0, paused=True)
    assert (watch.is_gone, watch.reading.title) == (True, "Woolback")


def test_systems_are_listed_in_order_with_a_mods_and_found_by_their_docstrings(sandbox):
    box = sandbox(mods=[lambda mod: mod.add_system(ManaSystem, after=InputSystem)])
    systems = list_systems(box.simulation)
    assert [(each.name, bool(each.why_essential)) for each in systems[:2]] == [
        ("Input", True),
        ("Mana", False),
    ]
    assert systems[1].summary == "Refills each Mana."
    assert "Gravity" in [each.name for each in systems if each.matches("BUOYANCY")]


def test_a_settings_file_that_already_uses_the_inspectors_key_keeps_it(tmp_path):
    (path := tmp_path / "settings.toml").write_text('[keys]\nview = ["f4"]\n')
    assert actions_of(SettingsFile(path).values.keys, "f4") == {"view"}


def test_a_screenshot_has_the_card_at_its_right(gl, meadow, settler, tmp_path):
    def brightness(**options):
        meadow.screenshot(tmp_path / "a.png", size=(320, 180), distance=1, hud=True, **options)
        return np.asarray(Image.open(tmp_path / "a.png"))[10:60, 220:310].mean()

    assert brightness(inspect=settler) < brightness() / 2
