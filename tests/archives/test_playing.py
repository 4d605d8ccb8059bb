"""A short play in the real window, from each archive. Windows' runs under Wine."""

import socket
from ast import literal_eval

import numpy as np
import pytest
from mcpi.minecraft import Minecraft
from PIL import Image
from Xlib.display import Display

from components import Rules
from game.world_file.file import WorldFile
from game.world_file.records import Header
from tests.game.screens.conftest import PROBE
from tests.game.screens.test_together import serve  # noqa: F401

WINDOW = "import ctypes, pyglet; [window] = pyglet.app.windows; "
UNICODE_KEYSYMS = 0x1000000
GREETING = "你好 world"
INK = (44, 26, 14)
windows_only = pytest.mark.parametrize("archive", ["windows"], indirect=True)


@pytest.fixture
def meadow(computer):
    """Start the game in a flat world, with the probe."""
    (computer.data / "worlds").mkdir(parents=True)
    (computer.data / "settings.toml").write_text("view_distance = 2\nframe_cap = 30\n")
    header = Header(seed=1, generator="flat", rules=Rules(spawning=False))
    WorldFile.create(computer.data / "worlds" / "草地.world", header)

    def enter(*arguments):
        game = computer.launch("play", "草地", "--mod", PROBE, *arguments)
        game.enters("草地")
        return game

    return enter


def give_keys_to(letters, display):
    """Put letters on spare keys. xdotool would borrow a key for a moment, which a busy game can miss."""
    server = Display(display)
    first, last = server.display.info.min_keycode, server.display.info.max_keycode
    keys = server.get_keyboard_mapping(first, last - first + 1)
    spare = (code for code, symbols in enumerate(keys, first) if not any(symbols))
    for letter, code in zip(letters, spare, strict=False):
        server.change_keyboard_mapping(code, [(UNICODE_KEYSYMS + ord(letter),) * 2])
    server.sync()
    server.close()


def ask(game, expression):
    """The value of an expression inside the game, as text."""
    game.stage(f"{WINDOW}world.events.emit(Chatted(str({expression})))")
    return game.state.chat[-1]


def last_orders(game, code):
    """Run a line inside the game, which ends it."""
    draft = game.report.with_suffix(".next")
    draft.write_text(code)
    draft.replace(draft.with_suffix(".py"))


def ink(game, computer):
    """How many pixels in the middle of a new screenshot are as dark as the writing on a sign.

    It is the game's own screenshot, because Wine shows nothing of a child window's OpenGL on Xvfb.
    """
    game.do("key", "F2")
    game.frames()
    [file] = game.until(lambda: list(computer.data.glob("screenshots/*.png")))
    with Image.open(file) as picture:
        middle = np.asarray(picture, int)[110:250, 240:400]
    file.unlink()
    return (np.abs(middle - INK).max(axis=2) < 16).sum()


def test_a_first_launch_goes_from_the_title_to_new_land_and_compiles_nothing(computer):
    game = computer.launch()
    game.shows("Title")
    game.keys("Return", then="New world")
    game.do("type", "First")
    game.keys("Return", then="First")
    game.keys("Escape", then="Paused")
    game.close_window()
    assert game.ends() == ""
    assert (computer.data / "worlds" / "First.world").exists()
    assert computer.compiled_kernels() == []


def test_a_player_walks_builds_writes_a_sign_opens_each_screen_and_comes_back(meadow, computer):
    give_keys_to([letter for letter in GREETING if not letter.isascii()], computer.env["DISPLAY"])
    game = meadow()
    game.do("keydown", "w")
    game.until(lambda: game.state.position[2] < -1)
    game.do("keyup", "w")
    game.reaches(still=True)
    game.stage("teleport(player, (0.5, 64, 0.5)); give(world, player, 'sign')")
    game.stage("esper.component_for_entity(player, Intent).pitch = -38")

    game.do("key", "2", "click", 3)
    game.shows("Sign")
    game.do("type", "--delay", 200, GREETING)
    game.keys("Return", then="草地")
    [[*cell, _]] = game.state.placed
    written = f"world.blocks.data(*{cell}).values['text']"
    assert ask(game, written) == GREETING
    game.stage("esper.component_for_entity(player, Intent).pitch = -24")
    assert ink(game, computer) > 100

    game.stage("esper.component_for_entity(player, Intent).yaw = 90")
    for block, caption in (("chest", "Chest"), ("furnace", "Furnace"), ("crafting_table", "Crafting table")):
        game.stage(f"world.blocks[3, 64, 0] = '{block}'")
        game.keys("f", then=caption)
        game.keys("Escape", then="草地")
    for keys, caption in (("e", "Inventory"), ("t", "Chat")):
        game.keys(keys, then=caption)
        game.keys("Escape", then="草地")
    game.do("key", "F3", "F5", "i")
    game.reaches(view="isometric")
    game.do("key", "i")
    game.keys("Escape", then="Paused")
    game.do("key", "Down")
    for caption in ("Settings", "World rules", "Mods", "Open to LAN"):
        game.keys("Return", then=caption)
        game.keys("Escape", then="Paused")
        game.do("key", "Right")
    game.do("key", "Down", "Return")  # From Inspector to Save and leave.
    game.shows("Title")
    for keys, caption in (
        ("Down", "New world"),
        ("Down Down", "Worlds"),
        ("Down Down Right", "Join a world"),
        ("Down Down Right Right", "Replays"),
    ):
        game.keys(f"{keys} Return", then=caption)
        game.keys("Escape", then="Title")
    game.close_window()
    assert game.ends() == ""

    game = meadow()
    game.stage("intent = esper.component_for_entity(player, Intent); intent.yaw, intent.pitch = 0, -24")
    assert ask(game, written) == GREETING
    assert ink(game, computer) > 100
    assert computer.compiled_kernels() == []


def test_a_guest_joins_a_host_on_linux_and_walks_and_builds_there(computer, serve):  # noqa: F811
    _, port, script_port = serve
    computer.data.mkdir(parents=True)
    (computer.data / "settings.toml").write_text("view_distance = 2\nframe_cap = 30\n")
    game = computer.launch("join", f"127.0.0.1:{port}", "--name", "小明")
    game.shows("Meadow")
    mc = Minecraft.create("127.0.0.1", script_port)
    [guest] = mc.getPlayerEntityIds()
    game.do("keydown", "w")
    game.until(lambda: mc.entity.getPos(guest).z < -2)
    game.do("keyup", "w")
    mc.entity.setPitch(guest, 45)
    x, _, z = mc.entity.getTilePos(guest)
    game.until(lambda: game.do("key", "f") or any(mc.getBlocks(x - 1, 0, z - 8, x + 1, 0, z)))
    mc.conn.socket.close()


def test_an_example_script_builds_in_the_running_game(meadow, computer):
    with socket.create_server(("127.0.0.1", 0)) as vacant:
        port = vacant.getsockname()[1]
    game = meadow("--scripting", port)
    lesson = (computer.folder / "examples" / "scripts" / "turtle_tree.py").read_text()
    assert "Minecraft.create()" in lesson
    (computer.desktop / "tree.py").write_text(
        lesson.replace("Minecraft.create()", f"Minecraft.create(port={port})")
    )
    computer.run("run-script", computer.desktop / "tree.py")
    above_the_grass = "world.blocks.read((0, 64, -20), (30, 95, 20)).palette"
    game.until(lambda: "leaves" in ask(game, above_the_grass))


@windows_only
def test_on_windows_the_context_is_core_and_follows_the_vsync_setting(meadow):
    game = meadow()
    assert "Core Profile" in ask(game, "window.context.get_info().get_version_string()")
    game.stage(f"{WINDOW}window.context.set_vsync = lambda on: world.events.emit(Chatted(f'vsync {{on}}'))")
    for wanted in (False, True):
        game.stage(f"{WINDOW}window.set_vsync({wanted})")
        assert game.state.chat[-1] == f"vsync {wanted}"

    # What pyglet's loop does while the window is being dragged.
    game.stage(
        f"{WINDOW}window.flip = lambda: 1 / 0; pyglet.app.event_loop._redraw_windows(0); del window.flip"
    )
    assert "ZeroDivisionError" not in game.log.read_text()


@windows_only
def test_on_windows_the_input_method_is_on_only_for_typing_and_an_emoji_arrives_whole(meadow):
    game = meadow()
    has_context = "bool(ctypes.windll.imm32.ImmGetContext(ctypes.c_void_p(window._hwnd)))"
    assert ask(game, has_context) == "False"
    game.keys("e", then="Inventory")
    assert ask(game, has_context) == "False"
    game.keys("Escape", then="草地")
    game.keys("t", then="Chat")
    assert ask(game, has_context) == "True"
    post = "ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._hwnd), 0x102, {}, 0)"  # WM_CHAR
    game.stage(f"{WINDOW}{post.format(0xD83D)}; {post.format(0xDE00)}")
    game.keys("Return", then="草地")
    game.until(lambda: game.state.chat[-1] == "😀")


@windows_only
def test_on_windows_full_screen_does_not_pause_and_an_error_in_a_handler_leaves_a_log(meadow, computer):
    game = meadow()
    game.do("key", "F11")
    game.until(lambda: ask(game, "window.fullscreen") == "True")
    assert ask(game, "window._stack.top.plays") == "True"
    key_down = "ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._hwnd), 0x100, 0x57, 0)"
    last_orders(game, f"{WINDOW}window._stack.top.press = lambda *_: 1 / 0; {key_down}")
    game.ends(1)
    [log] = computer.data.glob("logs/crash*")
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert "Core Profile" in log.read_text(encoding="utf-8")


@windows_only
def test_on_windows_a_glyph_from_a_fallback_font_is_drawn_whole(meadow):
    """This one is a square, which fills its em."""
    game = meadow()
    font = "__import__('importlib').import_module('systems.rendering.text.system_font')"
    blank = f"{font}.Image.new('L', (80, 80))"
    mask = f"(lambda mask: {font}.draw(mask, '\\u56fd', 40, 10, 60) or mask)({blank})"
    left, top, right, bottom = literal_eval(ask(game, f"{mask}.getbbox()"))
    assert right - left == pytest.approx(bottom - top, abs=5)
    assert bottom - top > 30


@windows_only
def test_signing_out_of_windows_saves_at_once(meadow):
    game = meadow()
    post = "ctypes.windll.user32.PostMessageW(ctypes.c_void_p(window._hwnd), 0x16, 1, 0)"  # WM_ENDSESSION
    # Windows ends the process as soon as the message has been handled.
    then_end = "window.may_terminate = lambda save=window.may_terminate, end=os._exit: (save(), end(0))"
    last_orders(game, f"{WINDOW}import os; give(world, player, 'diamond'); {then_end}; {post}")
    game.ends()
    while game.windows():  # Wine takes a moment to remove it, and the next window may get the same id.
        game.do("sleep", 0.1)
    assert meadow().state.hotbar[1] == ["diamond", 1]
