"""What an archive can do with no window."""

from tools.bundle.__main__ import MAX_MEGABYTES

TERRAIN = """
import hashlib
from game.engine.mod_loading import load_registry
from game.worldgen.landscape import Landscape

digest = hashlib.sha256()
for seed in (1, 42, 12345):
    land = Landscape(seed, load_registry().content)
    for step in range(100):
        digest.update(land.column((step * 37 - 900, step**3)).tobytes())
print(digest.hexdigest())
"""


def test_it_is_small_enough_and_every_library_has_its_licence(archive):
    target, folder = archive
    assert target.archive.stat().st_size <= MAX_MEGABYTES * 1e6
    index = (folder / "licences" / "README.txt").read_text().lower().replace("-", "_")
    libraries = [path.name.partition("-")[0] for path in folder.rglob("site-packages/*.dist-info")]
    assert {"mcpi", "minecraftstuff", "pytest", "numba"} <= set(libraries)
    assert [name for name in ["python", *libraries] if f"\n{name.lower()} " not in index] == []
    assert "PYTHON SOFTWARE FOUNDATION" in next((folder / "licences" / "python").iterdir()).read_text()


def test_the_doctor_is_content_and_a_new_mod_passes_its_test_with_nothing_compiled(computer):
    assert computer.run("blockwright", "--version").startswith("Blockwright 0.")
    report = computer.run("blockwright", "doctor")
    assert "Core Profile" in report
    assert "and one for Chinese" in report
    assert "The game can be played." in report
    computer.run("blockwright", "new-mod", "springs")
    examples = computer.folder / "examples" / "mods"
    tests = computer.run(
        "run-script", "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "springs", examples
    )
    assert " passed" in tests
    assert computer.compiled_kernels() == []


def test_a_cpu_that_the_kernels_do_not_suit_compiles_its_own_and_gets_the_same_terrain(computer, capsys):
    (computer.desktop / "terrain.py").write_text(TERRAIN)
    with_shipped_kernels = computer.run("run-script", "terrain.py")
    assert computer.compiled_kernels() == []
    with_its_own = computer.run("run-script", "terrain.py", NUMBA_CPU_NAME="generic")
    assert computer.compiled_kernels()
    exec(TERRAIN, {})
    from_source = capsys.readouterr().out
    assert with_shipped_kernels.strip() == with_its_own.strip() == from_source.strip()
