import io

import pytest
from PIL import Image

from components import GameError
from components.errors import ContentError
from game.testing import Sandbox
from systems.rendering.images import tile

ANNOUNCE = "def setup(mod): mod.add_block('mark', color='#ffffff')"


def png(color):
    data = io.BytesIO()
    Image.new("RGB", (16, 16), color).save(data, "PNG")
    return data.getvalue()


def test_mods_load_after_those_that_they_need_and_otherwise_by_name(install, open_world):
    for name in ("zebra.py", "apple/__init__.py", "mango.py", "_draft.py"):
        install(name, ANNOUNCE)
    install("apple/mod.toml", 'version = "2"\nneeds = ["zebra"]')
    with open_world() as game:
        assert (list(game.mods.loaded), game.notices()) == (["mango", "zebra", "apple"], [])


def test_a_cycle_and_a_missing_dependency_are_named_and_the_rest_loads(install, open_world):
    for name, needs in [("a", "b"), ("b", "a"), ("c", "fyne"), ("d", "c")]:
        install(f"{name}/__init__.py", ANNOUNCE)
        install(f"{name}/mod.toml", f'needs = ["{needs}"]')
    install("fine.py", ANNOUNCE)
    with open_world() as game:
        errors = {name: texts[0] for name, texts in game.mods.faults.errors.items()}
        assert list(game.mods.loaded) == ["fine"]
    assert "a needs b needs a" in errors["a"]
    assert 'no mod "fyne" (did you mean "fine"?)' in errors["c"]
    assert "needs the mod c" in errors["d"]


def test_a_mod_can_import_its_own_files_and_a_mod_that_it_needs(install, open_world):
    install("random.py", "GLOW = 9\n" + ANNOUNCE)
    install("lamps/mod.toml", 'needs = ["random"]')
    install("lamps/colors.py", "WARM = '#ffaa00'")
    install(
        "lamps/__init__.py",
        """
        from random import Random
        from blockwright_mods.random import GLOW
        from .colors import WARM
        def setup(mod): mod.add_block("lamp", color=WARM, light=GLOW)
        """,
    )
    with open_world() as game:
        assert game.world.content.block("lamps:lamp").light == 9


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1 / 0", "ZeroDivisionError: division by zero"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("def (:", "SyntaxError"),
        ("mod.override('blocks', 'stoen', light=3)", 'no block "stoen" (did you mean "stone"?)'),
        ("mod.add_block('b', colour='#ffffff')", 'no field "colour" (did you mean "color"?)'),
        ("mod.add_block('ruby', color='#ffffff')", 'there is already a "bad:ruby"'),
        ("mod.add_key('go', 'spcae')", 'did you mean "space"'),
        ("mod.add_system(print)", "a system is a subclass of System"),
    ],
)
def test_a_mod_that_raises_while_loading_is_left_out_whole(install, open_world, line, message):
    install(
        "bad.py",
        f"""
        def setup(mod):
            mod.add_block("ruby", color="#c0203a")
            mod.override("blocks", "dirt", light=9)
            {line}
        """,
    )
    install("good.py", ANNOUNCE)
    with open_world() as game:
        [report] = game.notices()
        assert report.startswith("Mod bad is left out. bad.py:4: ")
        assert message in report
        blocks = game.world.content.blocks
        assert ("bad:ruby" in blocks, blocks["dirt"].light, "good:mark" in blocks) == (False, 0, True)


def test_under_a_sandbox_the_mods_own_exception_is_raised(install):
    with pytest.raises(ZeroDivisionError):
        Sandbox(mods=[install("bad.py", "def setup(mod): 1 / 0")])


def test_a_world_remembers_which_mods_are_off_and_says_when_one_is_gone(install, open_world):
    install("one.py", ANNOUNCE)
    two = install("two.py", ANNOUNCE)
    with open_world() as game:
        game.mods.switches["one"] = False
    two.unlink()
    with open_world() as game:
        [notice] = game.notices()
        assert (game.mods.loaded, "uses the mod two, which is not loaded" in notice) == ({}, True)


def test_opening_a_world_never_runs_code_that_lies_beside_it(tmp_path, open_world):
    beside = tmp_path / "trap.py"
    beside.write_text(ANNOUNCE)
    with Sandbox([], mods=[beside], world=tmp_path / "modded.world"):
        pass
    with open_world() as game:
        assert (game.saved.header.mods, game.mods.loaded) == ({"trap": True}, {})


CONTENT = """
[blocks.ore]
color = "#806060"
drops = "gem"

[blocks.lamp]
shape = "facing_cube"
texture = { side = "stone", top = "stone", front = "face" }
states = { lit = ["no", "yes"] }
variants."lit=yes" = { light = 12 }

[items.gem]
color = "#c0203a"

[entities.rock]
Body = { width = 1.0, height = 1.0 }
Velocity = { value = [0, 5, 0] }

[override.blocks.stone]
hardness = 9

[aliases]
old_ore = "ore"
"""


@pytest.mark.parametrize("saved_as", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_folder_with_no_code_adds_content_and_textures(install, saved_as):
    install("gems/textures/Face.PNG", png("red"))
    folder = install("gems/content.toml", saved_as(CONTENT).encode()).parent
    with Sandbox([], mods=[folder]) as box:
        content = box.world.content
        assert (content.blocks["gems:ore"].drops, content.blocks["stone"].hardness) == ("gems:gem", 9)
        assert [content.block(f"gems:lamp[lit={lit},facing=west]").light for lit in ("no", "yes")] == [0, 12]
        assert content.blocks["gems:lamp"].texture.front == "gems:face"
        assert content.block("gems:old_ore").name == "gems:ore"
        assert box.position(box.spawn("gems:rock", at=(1, 2, 3))).y == 2
    with Sandbox([]) as box:
        assert box.world.content.blocks["stone"].hardness == 1.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '[blocks.a]\ncolor = "#ffffff"\nlight = "much"',
            r"content\.toml: \[blocks\.a\]: Expected `int`.*light",
        ),
        ("[blokcs.a]", 'no table "blokcs" .did you mean "blocks"'),
        ("[blocks.a]", r'content\.toml: \[blocks\.a\]: no texture "m:a".*give it a color'),
        (
            '[items.a]\ntexture = "stik"',
            r'content\.toml: \[items\.a\]: no texture "stik" .did you mean "stick"',
        ),
        (
            '[items.a]\ncolor = "red"\nfod = [1, 1]',
            r'content\.toml: \[items\.a\]: no field "fod" .did you mean "food"',
        ),
        ('[recipes.stick]\ningredients = ["drit"]', r'content\.toml: \[recipes\.stick\]: no item "drit"'),
        (
            '[recipes.stick]\ningredients = ["#plank"]',
            r'\[recipes\.stick\]: no tag "#plank" .did you mean "#planks"',
        ),
        (
            '[recipes.stick]\npattern = ["AB"]\nkey = { A = "dirt" }',
            r'\[recipes\.stick\]: its pattern has "B"',
        ),
        ('[recipes.stick]\npattern = ["AAAA"]\nkey = { A = "dirt" }', r"\[recipes\.stick\]: .*length <= 3"),
        ('[recipes.wand]\ningredients = ["dirt"]', r'\[recipes\.wand\]: no item "wand"'),
        ('[recipes.bow]\ningredients = ["dirt"]\ncount = 2', "a stack of bow holds 1"),
        ('[smelting.glass]\ninput = "snad"', r'content\.toml: \[smelting\.glass\]: no item "snad"'),
        ("[creatures.a]", r'content\.toml: \[creatures\.a\]: no model "a"'),
        (
            '[creatures.a]\nmodel = "gloam"\nhealth = "lots"',
            r"content\.toml: \[creatures\.a\]: Expected `float`",
        ),
        ('[creatures.a]\nmodel = "gloam"\nsounds = { call = "moo" }', 'no sound "moo"'),
        ('[creatures.a]\nmodel = "gloam"\ndrops = [{ item = "dirt", count = -1 }]', "count is from 0 to 64"),
        ('[creatures.a]\nmodel = "gloam"\ndrops = [{ item = "dirt", chanse = 1 }]', "unknown field `chanse`"),
        ('[models.a]\ntexture = "b"\nparts.c = {}', r'content\.toml: \[models\.a\]: no texture "b"'),
        ('[models.a.parts.arm]\nparent = "body"', 'parent of "arm" must be a part that comes before it'),
        ('[blocks.a]\ncolor = "red"\nopens = true', "a block that opens needs states"),
        ('[blocks.a]\ncolor = "red"\nscreen = "furnace"', "a furnace needs slots = 3"),
        ('[blocks.a]\ncolor = "red"\nmaterial = "wod"', 'no material "wod" .did you mean "wood"'),
        ('[override.blocks.stone]\ndrops = "drit"', r'content\.toml: \[blocks\.stone\]: no item "drit"'),
        ("[each]\nwood = 3", r"content\.toml: \[each\] holds lists"),
        ('[blocks.a]\ncolor = "#ffffff"\ndrops = "drit"', 'no item "drit" .did you mean "dirt"'),
        ('[blocks."A b"]', "only small letters"),
        ('[plants.a]\nblock = "poppy"\nbiomes = { plain = 0.1 }', 'no biome "plain" .did you mean "plains"'),
        ("[entities.a]\nBody = { widht = 1 }", 'did you mean "width"'),
        ("color = 3", "must come under a heading"),
        ("[blocks", r"content\.toml: .*at end of document"),
    ],
)
def test_wrong_content_is_reported_with_its_entry(install, text, message):
    with pytest.raises(ContentError, match=message):
        Sandbox(mods=[install("m/content.toml", text).parent])


def test_a_mod_with_only_textures_is_a_texture_pack(install):
    pack = install("pack/textures/stone.png", png("blue")).parent.parent
    with Sandbox([], mods=[pack]) as box:
        assert tile(box.world.content, "stone").getpixel((3, 3)) == (0, 0, 255, 255)


def test_a_block_given_only_a_colour_gets_a_texture_of_that_colour_with_some_life_in_it():
    with Sandbox([]) as box:
        picture = tile(box.world.content, "#c0203a").convert("RGB")
    assert picture.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0)) == pytest.approx(
        (0xC0, 0x20, 0x3A), abs=12
    )
    assert len(picture.getcolors()) >= 5


def test_an_alias_brings_old_blocks_and_items_of_a_saved_world_to_their_new_name(install, tmp_path):
    mod, path = (
        install("gems.py", "def setup(mod): mod.add_block('rubby', color='#c0203a')"),
        tmp_path / "a.world",
    )
    with Sandbox([], mods=[mod], world=path) as box:
        box.blocks[0, 0, 0] = "gems:rubby"
        player = box.add_player()
        box.give(player, "gems:rubby", 3)
        player = box.world.identify(player)
    mod.write_text(
        "def setup(mod):\n mod.add_block('ruby', color='#c0203a')\n mod.add_alias('rubby', 'ruby')"
    )
    with Sandbox([], mods=[mod], world=path) as box:
        assert (box.blocks[0, 0, 0], box.count(box.world.find(player), "gems:ruby")) == ("gems:ruby", 3)


def test_storage_is_upgraded_once_and_a_newer_one_is_left_alone(tmp_path):
    seen = []

    def version(number):
        def upgrade(data, old):
            data["coins"] *= 100

        def setup(mod):
            data = mod.storage(number, upgrade)
            seen.append(data.setdefault("coins", 3))

        with Sandbox([], mods=[setup], world=tmp_path / "a.world"):
            pass

    for number in (1, 2, 2):
        version(number)
    with pytest.raises(GameError, match="version 2 of the mod's storage, not 1"):
        version(1)
    version(2)
    assert seen == [3, 300, 300, 300]
