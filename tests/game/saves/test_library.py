from contextlib import closing

import pytest

from game.world_file import library
from game.world_file.errors import WorldError
from game.world_file.file import WorldFile
from game.world_file.records import Header, seed_from


def create(name, **header):
    WorldFile.create(library.path_for(name), Header(seed=1, **header))
    return library.path_for(name)


def names():
    return [library.name_of(listing.path) for listing in library.listings()]


@pytest.mark.parametrize(
    "name",
    [
        "世界",
        "Żółw",
        "../x",
        "..",
        "CON",
        "nul.txt",
        "a/b\\c",
        "100%2F",
        "it's; DROP TABLE",
        "what?#",
        "a.world ",
    ],
)
def test_any_name_stays_just_a_name(home, name):
    path = create(name)
    assert (path.parent, names()) == (home / "worlds", [name.strip()])
    assert not set(path.stem) & set('<>:"/\\|?*.')
    assert path.stem.upper() not in ("CON", "NUL")


@pytest.mark.parametrize(
    ("name", "cause"), [("  ", "needs a name"), ("a\0b", "control"), ("x" * 49, "at most 48")]
)
def test_a_name_that_cannot_be_one_is_refused(name, cause):
    with pytest.raises(WorldError, match=cause):
        library.path_for(name)


def test_letter_case_and_accents_typed_two_ways_are_one_name():
    assert create("Café") == library.locate("CAFE\u0301")
    assert library.free_name("café") == "café 2"
    with pytest.raises(WorldError, match="already exists"):
        create("cafÉ")


def test_the_list_is_by_last_played_and_says_why_a_world_cannot_open(home):
    for name, when in [("old", 100), ("new", 200)]:
        create(name, last_played=when)
    (home / "worlds" / "junk.world").write_text("junk" * 100)
    assert names() == ["new", "old", "junk"]
    assert "not a Blockwright world" in library.listings()[-1].problem


def test_renaming_never_replaces_another_world():
    one, _ = create("one"), create("two")
    with pytest.raises(WorldError, match='already a world called "two"'):
        library.rename(one, "TWO")
    library.rename(library.rename(one, "One"), "../three")
    assert sorted(names()) == ["../three", "two"]


def test_a_backup_is_a_world_and_outlives_the_original():
    path = create("home")
    copies = [library.back_up(path) for _ in range(2)]
    library.delete(path)
    assert {listing.path for listing in library.listings() if listing.header} == set(copies)
    assert len(set(copies)) == 2


def test_a_world_comes_before_its_backup_and_any_file_in_the_list_can_be_deleted(home):
    library.back_up(create("Home"))
    (home / "worlds" / "junk.world").write_text("junk" * 100)
    library.delete(home / "worlds" / "junk.world")
    assert (names()[0], len(names())) == ("Home", 2)


def test_an_open_world_is_not_deleted_or_renamed():
    path = create("busy")
    with closing(WorldFile(path)):
        for action in (library.delete, lambda path: library.rename(path, "other")):
            with pytest.raises(WorldError, match="open in another program"):
                action(path)
    assert names() == ["busy"]


def test_a_seed_is_a_number_or_any_text():
    assert (seed_from(" -42 "), seed_from("0")) == (-42, 0)
    assert seed_from("世界") == seed_from("世界 ") != seed_from("世")
    assert -(2**63) <= seed_from("9" * 5000) < 2**63
    assert len({seed_from("") for _ in range(5)}) > 1
