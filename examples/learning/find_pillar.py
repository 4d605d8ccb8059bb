"""An agent that learns to find the red pillar of `ReachGoal`, from pixels alone, in a minute or two.

It is never told where the goal is, or that red matters. It sees which colours are in each upright strip of
the image, and learns from its rewards how good each move is when it sees them. That estimate is called Q,
and the method is fitted Q-iteration, with a linear model.

    python find_pillar.py [RESULTS.json]
"""

import json
import sys
import time
from pathlib import Path
from typing import NamedTuple

import gymnasium
import numpy as np

import game.agents  # noqa: F401 (It registers the tasks.)

# One step changes little, so the agent chooses among moves of several steps: a turn, and then a few hops.
HOPS = ["jump"] * 5
MOVES = [HOPS, ["left"] * 2 + HOPS, ["right"] * 2 + HOPS, ["right"] * 5 + HOPS]

SHADES = 4
"""Of each of red, green and blue. So it tells 64 colours apart."""
STRIPS = 4
FEATURES = STRIPS * SHADES**3 + 1

DISCOUNT = 0.5
"""How much the next move's reward counts, beside this one's."""
CAUTION = 10.0
"""Ridge regression keeps a weight near 0 until it has about this many examples to go on."""
EXPLORATION = 0.15
"""The share of its moves that are random, so that it keeps learning about all of them."""
ITERATIONS = 10

ROUNDS, EPISODES_PER_ROUND = 6, 10
TEST_SEEDS = range(1000, 1020)


class Experience(NamedTuple):
    """One move, and what came of it."""

    before: np.ndarray
    move: int
    reward: float
    after: np.ndarray
    is_final: bool


def features_of(image):
    """A 1 for each colour that is in each strip, and a last 1 that is always there."""
    red, green, blue = np.moveaxis(image // (256 // SHADES), 2, 0).astype(int)
    color = (red * SHADES + green) * SHADES + blue
    strip = np.arange(image.shape[1]) * STRIPS // image.shape[1]
    features = np.zeros(FEATURES)
    features[strip * SHADES**3 + color] = 1
    features[-1] = 1
    return features


def learn(memory):
    """The weights, [move, feature], for which `weights @ features` best predicts Q for each move.

    A move's Q is its reward, plus the discounted Q of the best move after it. That depends on the weights
    themselves, so they are fitted again and again, and each fit looks one move further ahead.
    """
    before, moves, rewards, after, is_final = map(np.array, zip(*memory, strict=True))
    weights = np.zeros((len(MOVES), FEATURES))
    for _ in range(ITERATIONS):
        best_next = (after @ weights.T).max(axis=1)
        targets = rewards + DISCOUNT * np.where(is_final, 0, best_next)
        for move in range(len(MOVES)):
            weights[move] = ridge_regression(before[moves == move], targets[moves == move])
    return weights


def ridge_regression(inputs, targets):
    """Least squares, with a penalty on large weights."""
    return np.linalg.solve(inputs.T @ inputs + CAUTION * np.eye(FEATURES), inputs.T @ targets)


def choose(weights, features, random):
    """The move with the highest Q, or now and then any move. With no weights, always any move."""
    if weights is None or random.random() < EXPLORATION:
        return int(random.integers(len(MOVES)))
    return int(np.argmax(weights @ features))


def play(env, seed, weights, random):
    """Play one episode in the world of a seed. Gives its experiences, its steps, and whether it succeeded."""
    observation, _ = env.reset(seed=seed)
    experiences, steps = [], 0
    features = features_of(observation["image"])
    terminated = truncated = False
    while not (terminated or truncated):
        move = choose(weights, features, random)
        earned = 0.0
        for name in MOVES[move]:
            observation, reward, terminated, truncated, info = env.step(
                env.unwrapped.action_names.index(name)
            )
            earned += reward
            steps += 1
            if terminated or truncated:
                break
        before, features = features, features_of(observation["image"])
        experiences.append(Experience(before, move, earned, features, terminated))
    return experiences, steps, info["is_success"]


def play_all(env, seeds, weights, random):
    """Play an episode for each seed. Gives all of their experiences, and a score."""
    episodes, steps, successes = zip(*(play(env, seed, weights, random) for seed in seeds), strict=True)
    experiences = [experience for episode in episodes for experience in episode]
    reward = sum(experience.reward for experience in experiences) / len(seeds)
    return experiences, {
        "episodes": len(seeds),
        "solved": sum(successes),
        "reward": reward,
        "steps": sum(steps),
    }


def report(title, score):
    print(
        f"{title}: solved {score['solved']} of {score['episodes']}, mean reward {score['reward']:.2f}",
        flush=True,
    )


def main(rounds=ROUNDS, episodes=EPISODES_PER_ROUND, test_seeds=TEST_SEEDS):
    """Train, and then test beside a random agent. Gives the scores."""
    env = gymnasium.make("Blockwright/ReachGoal-v0")
    random = np.random.default_rng(0)
    results = {"rounds": []}
    memory, weights = [], None
    started = time.process_time()
    for number in range(rounds):
        # Each round is in new worlds, and is scored before anything is learnt from it.
        seeds = range(number * episodes, (number + 1) * episodes)
        experiences, score = play_all(env, seeds, weights, random)
        report(f"Round {number + 1}", score)
        results["rounds"].append(score)
        memory += experiences
        weights = learn(memory)
    results["training_cpu_seconds"] = round(time.process_time() - started)

    for agent, its_weights in ("trained", weights), ("random", None):
        _, results[agent] = play_all(env, test_seeds, its_weights, random)
        report(f"The {agent} agent, in the test worlds", results[agent])
    env.close()
    return results


if __name__ == "__main__":
    scores = main()
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(json.dumps(scores, indent=2) + "\n", encoding="utf-8")
