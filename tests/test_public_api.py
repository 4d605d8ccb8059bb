"""What is public is kept for good, and is documented."""

import inspect
import re
import sys

import pytest

from tests.machine import ROOT
from tools import surface

CLASSES = [*filter(inspect.isclass, surface.public_names().values()), *surface.REACHED]
BROKEN = """Mods, tests and scripts count on these, so put them back. If one only accepts more than it did,
such as a new optional parameter at its end, change its line in docs/public-api.txt."""
UNRECORDED = """To keep these for good, run `python -m tools.surface` and commit docs/public-api.txt.
To leave a member internal, start its name with an underscore, or see ONLY in tools/surface.py."""


def test_nothing_that_was_promised_has_gone_or_changed():
    if broken := surface.lacking(surface.current(), surface.recorded()):
        pytest.fail("\n  ".join([BROKEN, *broken]), pytrace=False)


def test_everything_public_is_recorded():
    if new := surface.lacking(surface.recorded(), surface.current()):
        pytest.fail("\n  ".join([UNRECORDED, *new]), pytrace=False)


@pytest.mark.skipif(not surface.HAS_EXTRA, reason="it needs Gymnasium and PettingZoo")
def test_recording_adds_to_the_listing_and_never_drops_a_promise(tmp_path, monkeypatch):
    monkeypatch.setattr(surface, "LISTING", listing := tmp_path / "listing.txt")
    listing.write_text("class components.Health\n    1. points: float = 20\n")
    surface.main()
    assert surface.recorded() == surface.current()
    listing.write_text(promises := "class components.Health\n    3. armor: float = 0\n")
    with pytest.raises(SystemExit, match="armor"):
        surface.main()
    assert listing.read_text() == promises


def test_every_public_name_and_call_has_a_docstring():
    def explained(name, thing):
        package, _, short = name.rpartition(".")
        if thing in CLASSES or inspect.isfunction(thing):
            # A dataclass with none is given its signature.
            return thing.__doc__ and not thing.__doc__.startswith(f"{short}(")
        return f"`{short}`" in sys.modules[package].__doc__

    bare = [name for name, thing in surface.public_names().items() if not explained(name, thing)]
    for kind in CLASSES:
        for name in surface.members(kind):
            member = getattr(kind, name, None)
            called = inspect.isfunction(member) or inspect.ismethod(member) or isinstance(member, property)
            if called and name[0] != "_" and not member.__doc__:
                bare.append(f"{kind.__name__}.{name}")
    assert bare == []


def test_the_reference_names_everything_public():
    def code_in(text):
        return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))

    def page_of(name):
        own_pages = {"game.testing": "testing.md", "game.agents": "agents.md"}
        page = own_pages.get(".".join(name.split(".")[:2]), "mod-reference.md")
        return (ROOT / "docs" / page).read_text(encoding="utf-8")

    named = code_in(page_of("game")) | code_in(page_of("game.agents"))
    missing = [name for name in surface.public_names() if name.rpartition(".")[2] not in named]
    for kind in CLASSES:
        # A call may be anywhere on its page, but the fields of data are on a line that names their class.
        page = page_of(kind.__module__)
        if hasattr(kind, "__match_args__") and kind.__name__ not in ("World", "Overlay"):
            names = {kind.__name__, *(base.__name__ for base in kind.__bases__)}
            page = "\n".join(line for line in page.splitlines() if names & code_in(line))
        members = (name for name in surface.members(kind) if name[0] != "_")
        missing += [f"{kind.__name__}.{name}" for name in members if name not in code_in(page)]
    assert missing == []
