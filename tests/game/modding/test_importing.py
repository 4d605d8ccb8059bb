import sys
from types import ModuleType

from game.testing import Sandbox


def test_a_mod_loads_while_another_thread_imports(monkeypatch, tmp_path):
    class Interrupting(str):
        """A module's name. Looking at it imports another, as a thread might at that moment."""

        def startswith(self, prefix):
            name = f"latecomer{len(sys.modules)}"
            monkeypatch.setitem(sys.modules, name, ModuleType(name))
            return super().startswith(prefix)

    (mod := tmp_path / "gems.py").write_text("def setup(mod): mod.add_block('ruby', color='#c0203a')")
    monkeypatch.setitem(sys.modules, Interrupting("early"), ModuleType("early"))
    with Sandbox([], mods=[mod]) as box:
        assert "gems:ruby" in box.world.content.blocks
