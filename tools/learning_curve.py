"""`python -m tools.learning_curve` draws the curve in docs/agents.md, from the scores that are beside it.

To measure those again: `python examples/learning/find_pillar.py docs/pictures/learning_curve.json`.
"""

import json
from pathlib import Path
from typing import Any

from tools.diagrams.drawing import BLUE, FAINT, RED, Drawing, Point

SCORES = Path(__file__).parent.parent / "docs" / "pictures" / "learning_curve.json"
CURVE = SCORES.with_suffix(".svg")
LEFT, RIGHT, TOP, BOTTOM = 70, 440, 24, 244
"""The edges of the plot, in pixels."""
STEPS_PER_MARK = 2000


def learning_curve(scores: dict[str, Any]) -> Drawing:
    """The share of the test worlds that were solved, against the steps of practice before each test."""
    curve, random = scores["curve"], scores["random"]
    all_steps = curve[-1]["steps"]

    def point(steps: float, share: float) -> Point:
        return LEFT + (RIGHT - LEFT) * steps / all_steps, BOTTOM + (TOP - BOTTOM) * share

    def solved(score: dict[str, Any]) -> float:
        return float(score["solved"] / score["episodes"])

    drawing = Drawing(720, 300)
    for share in (0, 0.25, 0.5, 0.75, 1):
        drawing.line(point(0, share), point(all_steps, share), color=FAINT, width=1)
        drawing.text((LEFT - 12, point(0, share)[1]), f"{share:.0%}", "end")
    for steps in range(0, all_steps + 1, STEPS_PER_MARK):
        drawing.text((point(steps, 0)[0], BOTTOM + 16), f"{steps:,}")
    drawing.text(((LEFT + RIGHT) / 2, BOTTOM + 40), "Steps of practice")

    drawing.line(point(0, solved(random)), point(all_steps, solved(random)), color=RED, width=2.5)
    points = [point(score["steps"], solved(score)) for score in curve]
    # Before any practice, it is the random agent.
    drawing.line(point(0, solved(random)), *points, color=BLUE, width=2.5)
    for place in points:
        drawing.dot(place, BLUE)

    drawing.text((RIGHT + 30, TOP + 8), f"Solved, of {random['episodes']} unseen worlds", "start", size=14)
    meanings = {BLUE: "The learning agent", RED: "A random agent"}
    drawing.key((RIGHT + 30, TOP + 30), meanings)
    return drawing


if __name__ == "__main__":
    svg = learning_curve(json.loads(SCORES.read_text(encoding="utf-8"))).svg()
    CURVE.write_text(svg, encoding="utf-8", newline="\n")
