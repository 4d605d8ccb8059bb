"""Running a task's script, and breaking off from it to fight."""

from typing import Any

from game.agents.environment import Environment
from game.agents.parallel import ParallelEnvironment
from game.agents.scripted.scripts import SCRIPTS
from game.agents.scripted.skills import Skills
from systems import eye_of
from systems.actions.creatures import hostile_near
from systems.shared.physics.raycast import ENTITY_REACH_BLOCKS, in_sight


class ScriptedAgent:
    """Plays one episode of a built-in task, with the discrete actions. Make one after each reset.

    In a `ParallelEnvironment`, it plays as `agent`.
    """

    def __init__(self, env: Any, agent: str = "agent_0") -> None:
        inner: Environment | ParallelEnvironment = env.unwrapped
        kind = type(inner.task)
        script = next((SCRIPTS[base] for base in kind.__mro__ if base in SCRIPTS), None)
        if script is None:
            raise ValueError(f"there is no script for {kind.__name__}, only for the built-in tasks")
        if "wait" not in inner.action_names:
            raise ValueError('a ScriptedAgent needs actions="discrete"')
        self._numbers: dict[str, int] = {name: number for number, name in enumerate(inner.action_names)}
        self._me = Skills(inner.box, inner.player if isinstance(inner, Environment) else inner.players[agent])
        self._script = script(self._me, inner.task)

    def act(self) -> int:
        """The action for the next step. Once the script has ended, it waits."""
        with self._me.box.simulation.active():
            return self._numbers[self._fight() or next(self._script, "wait")]

    def _fight(self) -> str | None:
        """Strike at any hostile creature that is in reach and in sight."""
        box, eye = self._me.box, eye_of(self._me.player)
        for enemy in hostile_near(box.world, self._me.feet, ENTITY_REACH_BLOCKS - 0.5):
            if in_sight(box.world.blocks, eye, eye_of(enemy)):
                return self._me.strike_at(enemy)
        return None
