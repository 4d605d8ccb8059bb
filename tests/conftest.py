"""Set-up for every test. The variables must be set before numba and pyglet are first imported."""

import os

# An index out of range in a kernel is otherwise silent. Checked kernels have a cache of their own.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["BLOCKWRIGHT_DEBUG_GL"] = "1"
os.environ["PYGLET_AUDIO"] = "silent"
# The tests already use every core, so Mesa's own threads would only contend with them.
os.environ["LP_NUM_THREADS"] = "0"
# The tests launch the game a hundred times, and it should be compiled only once.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

import pytest

from game.screens.window.context import NoGraphics, offscreen_window
from game.testing.fixture import sandbox  # noqa: F401
from tests.machine import lacking

collect_ignore = ["archives"]
"""Those tests need the archives to have been built, so they run only when their folder is named."""
LONG_PATHS = (
    "tests/adventure/",
    "tests/content/",
    "tests/game/agents/",
    "tests/game/builds/test_circuits.py",
    "tests/game/builds/test_command_line.py::test_a_refused",
    "tests/game/builds/test_command_line.py::test_a_wrong",
    "tests/game/builds/test_refusals.py::test_a_corrupted",
    "tests/game/cli/test_cli.py::test_a_bad_flag",
    "tests/game/cli/test_cli.py::test_new_mod",
    "tests/game/editing/",
    "tests/game/languages/test_catalogues.py",
    "tests/game/network/test_animals.py",
    "tests/game/network/test_bosses.py",
    "tests/game/network/test_circuits.py",
    "tests/game/network/test_class.py",
    "tests/game/network/test_creatures.py",
    "tests/game/network/test_crowd.py",
    "tests/game/network/test_furnishings.py",
    "tests/game/network/test_gear.py",
    "tests/game/network/test_horizon_and_sky.py",
    "tests/game/network/test_machines.py",
    "tests/game/network/test_malformed.py",
    "tests/game/network/test_misbehaving.py",
    "tests/game/network/test_play.py::test_two_players_grabbing",
    "tests/game/network/test_play.py::test_walking_on_known",
    "tests/game/network/test_poor_link.py",
    "tests/game/network/test_rails.py",
    "tests/game/network/test_rejoining.py::test_a_large",
    "tests/game/network/test_replication.py",
    "tests/game/network/test_travel.py",
    "tests/game/saves/test_damage.py::test_each_of_a_thousand",
    "tests/game/saves/test_damage.py::test_whichever_page",
    "tests/game/saves/test_only_what_changed.py",
    "tests/game/saves/test_the_future.py",
    "tests/game/scheduling/test_run_conditions.py",
    "tests/game/scripting/test_guards.py::test_no_arguments",
    "tests/game/scripting/test_lessons.py",
    "tests/game/snapshots/test_futures.py",
    "tests/game/test_conservation.py",
    "tests/game/test_playthrough.py",
    "tests/game/test_rules_of_play.py",
    "tests/game/testing/test_sandbox.py::test_importing",
    "tests/game/testing/test_sandbox.py::test_two_hundred",
    "tests/game/worldgen/test_biomes.py",
    "tests/game/worldgen/test_villages.py",
    "tests/systems/animals/",
    "tests/systems/blocks/",
    "tests/systems/bosses/",
    "tests/systems/circuits/",
    "tests/systems/core/test_kernel.py::test_a_cpu",
    "tests/systems/core/test_kernel.py::test_a_damaged",
    "tests/systems/core/test_kernel.py::test_a_new_kernel",
    "tests/systems/creatures/",
    "tests/systems/furnishings/",
    "tests/systems/gear/",
    "tests/systems/machines/",
    "tests/systems/player/",
    "tests/systems/rails/",
    "tests/systems/sites/",
    "tests/systems/travel/",
    "tests/test_docs.py::test_the_wheel",
    "tests/tools/",
)
"""These play out the rules of the game, or repeat one check, at length. No platform differs in that."""
PLATFORM_SENSITIVE = ("test_clips.py", "test_parts.py")
"""Among those, the ones that write files, or that run the circuits' kernels."""


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test with a window spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_configure(config):
    config.addinivalue_line("markers", "gl: it needs OpenGL, or a display too")
    config.addinivalue_line("markers", "long: it is slow, and checks nothing that differs by platform")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m "not gl"` then leaves out every test that uses the fixture `gl`, however indirectly."""
    for item in items:
        if "gl" in item.fixturenames:
            item.add_marker("gl")
        if item.nodeid.startswith(LONG_PATHS) and item.path.name not in PLATFORM_SENSITIVE:
            item.add_marker("long")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test touches the user's own."""
    monkeypatch.setenv("BLOCKWRIGHT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def gl():
    try:
        return offscreen_window()
    except NoGraphics as error:
        lacking(str(error))


@pytest.fixture
def meadow(sandbox):  # noqa: F811
    """Every system, on flat grass whose top is at y = 64. Nothing spawns."""
    return sandbox(generator="flat")


@pytest.fixture
def settler(meadow):
    """A survival player, standing in the meadow at the origin and looking north."""
    player = meadow.add_player(at=(0.5, 64, 0.5))
    meadow.step()
    return player
