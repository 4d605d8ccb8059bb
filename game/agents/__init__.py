"""Environments in which programs learn to play, for Gymnasium and PettingZoo. They need no display.

Importing this package registers each task for one agent as `Blockwright/NAME-v0`.

`task` has the class that every task is made from, and `tasks` the built-in ones. `arena` plays them in a
`Sandbox`, with `actions` going in and `observations` coming out. `environment` and `parallel` present that
to the two libraries. `scripted` has an agent that follows a script.
"""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(
        'game.agents needs Gymnasium and PettingZoo. Install them with: pip install "blockwright[agents]"'
    )

from game.agents.environment import Environment, register
from game.agents.parallel import ParallelEnvironment
from game.agents.scripted.agent import ScriptedAgent
from game.agents.task import Task
from game.agents.tasks import TASKS

__all__ = ["Environment", "ParallelEnvironment", "ScriptedAgent", "Task", "register"]

for _task in TASKS.values():
    if _task.agents == 1:
        register(_task)
