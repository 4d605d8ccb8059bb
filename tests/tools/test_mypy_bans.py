import pytest

from tests.machine import ROOT


def test_a_call_that_leaks_is_refused_by_the_type_checker(tmp_path, monkeypatch):
    api = pytest.importorskip("mypy.api")
    source = tmp_path / "leaky.py"
    source.write_text("from pyglm import glm\nglm.dvec3().to_list()\nglm.dvec3().to_tuple()\n")
    monkeypatch.chdir(ROOT)
    report, _, _ = api.run([str(source)])
    assert [line.split(":")[-3] for line in report.splitlines() if "leaks memory" in line] == ["3"]
