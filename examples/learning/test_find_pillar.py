import numpy as np
import pytest

pytest.importorskip("gymnasium")

import find_pillar
from find_pillar import LOOK_ROUND, MOVES, Experience, features_of, learn

LEFT, AHEAD, RIGHT = range(3)


def view(pillar_at, random):
    """The features of green land with blotches, and perhaps a red pillar in some column."""
    image = np.zeros((64, 64, 3), np.uint8)
    image[:] = 90, 170, 60
    image[60, ::8] = random.integers(0, 128, (8, 3))
    if pillar_at is not None:
        image[24:36, pillar_at] = 170, 40, 50
    return features_of(image)


def test_it_learns_to_turn_to_the_pillar_and_to_look_round_for_it_though_that_earns_nothing():
    random = np.random.default_rng(1)
    best_moves = {5: LEFT, 30: AHEAD, 58: RIGHT, None: LOOK_ROUND}
    places = list(best_moves)
    memory = []
    for _ in range(600):
        place, move = places[random.integers(4)], random.integers(len(MOVES))
        is_best = move == best_moves[place]
        reward = float(is_best and place is not None)
        after = view(30 if is_best else None, random)
        memory.append(Experience(view(place, random)[move], reward, after, is_final=False))
    weights = learn(memory)
    assert {place: np.argmax(view(place, random) @ weights) for place in places} == best_moves


def test_the_example_practises_and_is_examined_in_real_worlds(monkeypatch, capsys):
    monkeypatch.setattr("game.agents.tasks.reach_goal.ReachGoal.seconds", 0.5)
    scores = find_pillar.main(rounds=[2], test_seeds=[1000])
    assert [point["steps"] for point in scores["curve"]] == [20]
    assert "A random agent: solved 0 of 1" in capsys.readouterr().out
