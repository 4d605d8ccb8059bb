"""The manual's code is run as its reader would: in a folder of their own, against an installed wheel."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from game.testing import Sandbox
from tests.machine import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = ("game", "systems", "components", "shaders", "assets")


def snippets(page):
    """Each block of code, with the name of the file that it is to be saved as."""
    return re.findall(
        r"^```(?:python|toml)(.*)\n((?:.*\n)*?)```", page.read_text(encoding="utf-8"), re.MULTILINE
    )


@pytest.fixture
def site(tmp_path_factory, cache):
    """The wheel, unpacked. numba knows a file by its path and date, so those are the same on every run."""
    source, site = tmp_path_factory.mktemp("source"), cache.mkdir("wheel")
    shutil.rmtree(site)
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    shutil.unpack_archive(next(source.glob("dist/*.whl")), site, "zip")
    for path in site.rglob("*.py"):
        os.utime(path, (1e9, 1e9))
    return site


def files(root):
    paths = (path for name in PACKAGES for path in (root / name).rglob("*"))
    return {path.relative_to(root) for path in paths if path.is_file() and "__pycache__" not in path.parts}


def test_the_wheel_has_just_the_games_files_and_the_manuals_mods_and_tests_work_against_it(site, tmp_path):
    assert files(site) == files(ROOT)
    assert {path.name for path in site.iterdir() if path.suffix != ".dist-info"} == set(PACKAGES)
    tests, env = 0, os.environ | {"PYTHONPATH": str(site)}
    for name, code in (snippet for page in PAGES for snippet in snippets(page)):
        path = tmp_path / name.strip()
        path.parent.mkdir(exist_ok=True)
        path.write_text(code, encoding="utf-8")
        tests += len(re.findall("^def test_", code, re.MULTILINE))
        if "def setup(" in code and path.parent == tmp_path:
            with Sandbox(mods=[path]) as box:
                box.add_player()
                box.step(2)
    (tmp_path / "conftest.py").write_text(f"import game\nassert game.__file__.startswith({str(site)!r})\n")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert f"{tests} passed" in result.stdout, result.stdout + result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
