import json

from tests.machine import ROOT
from tools.learning_curve import CURVE, SCORES, learning_curve


def test_the_manual_shows_the_scores_that_were_measured():
    scores = json.loads(SCORES.read_text(encoding="utf-8"))
    assert CURVE.read_text(encoding="utf-8") == learning_curve(scores).svg(), (
        "Run `python -m tools.learning_curve`."
    )
    page = (ROOT / "docs" / "agents.md").read_text(encoding="utf-8")
    for score in *scores["curve"], scores["random"]:
        assert f"| {score['solved']} | {score['reward']:.2f} |" in page
