import re
from xml.etree import ElementTree

from tests.machine import ROOT
from tools.diagrams.__main__ import FOLDER, write_diagrams


def words_in(file):
    return [text.text for text in ElementTree.parse(file).findall(".//{*}text")]


def test_the_script_draws_each_diagram_of_the_tour_with_the_figures_that_the_tour_shows(tmp_path):
    write_diagrams(drawn := tmp_path / "drawn")
    shown = re.findall(r"\(diagrams/(.+?)\)", (ROOT / "docs" / "tour.md").read_text(encoding="utf-8"))
    assert sorted(file.name for file in drawn.iterdir()) == sorted(shown)
    for name in shown:
        assert words_in(drawn / name) == words_in(FOLDER / name), "Run `python -m tools.diagrams`."
