import tomllib
from importlib.resources import files

import pytest

from game import base_game
from game.engine import mod_loading
from game.engine.mod_loading import base_registry
from game.modding.content.checks import check_references
from game.modding.content.toml_files import read_toml
from game.process import disk_cache
from game.process.disk_cache import cached_on_disk


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(disk_cache, "SHIPPED", tmp_path / "shipped")
    return tmp_path / "cache"


def test_work_is_done_again_only_for_another_source(cache):
    results = iter("abc")
    sources = b"one", b"one", b"two", b"one"
    assert [cached_on_disk("job", source, lambda: next(results)) for source in sources] == list("aaba")


def test_a_file_that_is_cut_short_or_has_any_byte_changed_never_gives_another_result(cache):
    def ask():
        return cached_on_disk("job", b"", lambda: {"hardness": 2})

    ask()
    [file] = cache.iterdir()
    whole = file.read_bytes()
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            assert ask() == {"hardness": 2}


def test_a_shipped_result_is_used_and_nothing_is_written(cache):
    cached_on_disk("job", b"", lambda: "shipped")
    cache.rename(disk_cache.SHIPPED)
    assert cached_on_disk("job", b"", lambda: "again") == "shipped"
    assert not cache.exists()


def test_work_is_done_though_its_result_cannot_be_kept(cache):
    cache.write_text("a file, where the folder should be")
    assert cached_on_disk("job", b"", lambda: 7) == 7


def test_the_games_content_comes_from_the_cache_exactly_as_it_is_parsed():
    base_registry()
    for name in base_game.CONTENT_FILES:
        file = files("assets") / "content" / f"{name}.toml"
        assert repr(read_toml(file, built_in=True)) == repr(tomllib.loads(file.read_text(encoding="utf-8")))


def test_the_games_content_passes_every_check():
    registry = base_registry().draft()
    registry.validated.clear()
    check_references(registry)


def test_a_mistake_in_the_games_content_is_reported_on_every_launch(tmp_path, monkeypatch):
    base_registry()
    (tmp_path / "mistake.toml").write_text('[blocks.marble]\ncolor = "#ffffff"\ndrops = "drit"')
    monkeypatch.setattr(base_game, "CONTENT_FILES", (*base_game.CONTENT_FILES, tmp_path / "mistake"))
    for _ in range(2):
        with pytest.raises(ValueError, match="drit"):
            mod_loading.base_registry.__wrapped__()
