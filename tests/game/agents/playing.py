"""What the tests of environments share."""

import numpy as np


def on_flat_land(task, **attributes):
    """A task in a world that is quick to generate."""
    return type(task.__name__, (task,), {"generator": "flat", **attributes})


def act(env, *names):
    """Take some discrete actions by name, and give what the last step returned."""
    return [env.step(env.unwrapped.action_names.index(name)) for name in names][-1]


def wander(env, steps, seed=0):
    """Take random discrete actions, and give all that came of them in a form that can be compared."""
    actions = np.random.default_rng(seed).integers(env.action_space.n, size=steps)
    return [(frozen(observation), *rest) for observation, *rest in map(env.step, actions)]


def frozen(observation):
    return {name: array.tobytes() for name, array in observation.items()}
