"""An agent that learns to find the red pillar of `ReachGoal`, from pixels alone, in a few minutes.

It is never told where the goal is, or that red matters. It can head for the left, the middle or the right
of what it sees, or look round. From its rewards, it learns what each colour adds to the worth of heading
that way. A move's worth is called its Q, and the method is fitted Q-iteration, with a linear model.

    python find_pillar.py [RESULTS.json]
"""

import json
import sys
from math import inf
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np

import game.agents  # noqa: F401 (It registers the tasks.)

# One step changes little, so the agent chooses among moves of several steps.
HOPS = ["jump"] * 5
MOVES = [["left"] * 2 + HOPS, HOPS, ["right"] * 2 + HOPS, ["right"] * 4]
STRIPS = 3
"""The image is cut into upright strips, one for each of the moves that go somewhere."""
LOOK_ROUND = STRIPS
SHADES = 4
"""Of each of red, green and blue."""
COLORS = SHADES**3
FEATURES = COLORS + 2

DISCOUNT = 0.5
"""How much the next move's reward counts, beside this one's."""
CAUTION = 10.0
"""Ridge regression keeps a weight near 0 until it has about this many examples to go on."""
TEMPERATURE = 0.01
"""Moves whose Qs differ by less than this are about as likely. So it explores wherever it is unsure."""
ITERATIONS = 10

ROUNDS = (5, 15, 40, 60)
"""How many episodes it practises in before each test."""
PRACTICE_MOVES = 16
"""Practice is cut short. In a long episode, it would take the scenery behind the goal for a sign of it."""
TEST_SEEDS = range(1000, 1020)


class Experience(NamedTuple):
    """One move, and what came of it."""

    chosen: np.ndarray
    """The features of that move."""
    reward: float
    after: np.ndarray
    """The features of each move that could come next."""
    is_final: bool


def features_of(image):
    """Describe each move as numbers, [move, feature]: the colours that it heads for, and its kind.

    All the strips share one weight for each colour, so what is learnt on the left also holds on the right.
    """
    red, green, blue = np.moveaxis(image // (256 // SHADES), 2, 0).astype(int)
    color = (red * SHADES + green) * SHADES + blue
    strip = np.arange(image.shape[1]) * STRIPS // image.shape[1]
    features = np.zeros((len(MOVES), FEATURES))
    features[strip, color] = 1
    features[:STRIPS, COLORS] = 1
    features[LOOK_ROUND, COLORS + 1] = 1
    return features


def learn(memory):
    """The weights for which `features @ weights` best predicts the Q of each move.

    A move's Q is its reward, plus the discounted Q of the best move after it. That depends on the weights
    themselves, so they are fitted again and again, and each fit looks one move further ahead.
    """
    chosen, rewards, after, is_final = map(np.array, zip(*memory, strict=True))
    weights = np.zeros(FEATURES)
    for _ in range(ITERATIONS):
        best_next = (after @ weights).max(axis=1)
        targets = rewards + DISCOUNT * np.where(is_final, 0, best_next)
        # Ridge regression: least squares, with a penalty on large weights.
        weights = np.linalg.solve(chosen.T @ chosen + CAUTION * np.eye(FEATURES), chosen.T @ targets)
    return weights


def choose(weights, features, random):
    """Draw a move, by the softmax of each one's Q. With weights of 0, all are equally likely."""
    q = features @ weights
    odds = np.exp((q - q.max()) / TEMPERATURE)
    return random.choice(len(MOVES), p=odds / odds.sum())


def play(env, seed, weights, random, most_moves=inf):
    """Play one episode. Gives its experiences, how many steps it took, and whether it succeeded."""
    observation, info = env.reset(seed=seed)
    features = features_of(observation["image"])
    experiences, steps, is_over = [], 0, False
    while not is_over and len(experiences) < most_moves:
        move = choose(weights, features, random)
        chosen, earned = features[move], 0.0
        for name in MOVES[move]:
            action = env.unwrapped.action_names.index(name)
            observation, reward, terminated, truncated, info = env.step(action)
            earned += reward
            steps += 1
            if is_over := terminated or truncated:
                break
        features = features_of(observation["image"])
        experiences.append(Experience(chosen, earned, features, terminated))
    return experiences, steps, info["is_success"]


def examine(env, weights, seeds, title):
    """Play a whole episode in the world of each seed, learning nothing from it, and give the score."""
    solved = reward = 0
    for seed in seeds:
        experiences, _, is_success = play(env, seed, weights, np.random.default_rng(seed))
        solved += is_success
        reward += sum(experience.reward for experience in experiences) / len(seeds)
    print(f"{title}: solved {solved} of {len(seeds)}, mean reward {reward:.2f}", flush=True)
    return {"episodes": len(seeds), "solved": solved, "reward": round(reward, 3)}


def main(rounds=ROUNDS, test_seeds=TEST_SEEDS):
    """Practise and be tested in turn, in different worlds. Gives the scores, and a random agent's."""
    practice = gymnasium.make("Blockwright/ReachGoal-v0", episodes_per_world=4)
    tests = gymnasium.make("Blockwright/ReachGoal-v0")
    practice.reset(seed=0)  # Later resets take new worlds from this seed.
    random = np.random.default_rng(0)
    memory, weights, all_steps, curve = [], np.zeros(FEATURES), 0, []
    for episodes in rounds:
        for _ in range(episodes):
            experiences, steps, _ = play(practice, None, weights, random, PRACTICE_MOVES)
            memory += experiences
            all_steps += steps
        weights = learn(memory)
        curve.append({"steps": all_steps} | examine(tests, weights, test_seeds, f"After {all_steps:,} steps"))

    favourite = np.unravel_index(np.argmax(weights[:COLORS]), (SHADES,) * 3)
    print("Its favourite colour, as red, green and blue from 0 to 3:", *favourite)
    scores = {"curve": curve, "random": examine(tests, np.zeros(FEATURES), test_seeds, "A random agent")}
    practice.close()
    tests.close()
    return scores


if __name__ == "__main__":
    scores = main()
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")
