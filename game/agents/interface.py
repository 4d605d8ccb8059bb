"""What passes between an agent and its arena: observations, actions and pictures for people."""

from functools import cached_property
from typing import Any

from gymnasium import Space, spaces

from components import Hand, Health, Hunger, Inventory
from components.errors import unknown
from game.agents.actions.spaces import DiscreteActions, FullActions
from game.agents.arena import Arena
from game.agents.observations import Sensor, StatusSensor, VoxelSensor, names_of
from game.agents.task import Task
from game.engine.mod_loading import load_registry
from game.testing import Sandbox

OBSERVATIONS = ("pixels", "voxels")
ACTIONS = ("discrete", "full")
RENDER_MODES = ["rgb_array", "ansi"]
RENDER_SIZE = (256, 256)


class Interface:
    """The spaces of a task's agents, which are known before there is any world, and each agent's sensors."""

    def __init__(
        self, task: type[Task], obs: str, actions: str, render_mode: str | None, image_size: tuple[int, int]
    ) -> None:
        if not (isinstance(task, type) and issubclass(task, Task)):
            raise TypeError(f"a task is a subclass of Task, not {task!r}")
        for kind, value, known in (("obs", obs, OBSERVATIONS), ("actions", actions, ACTIONS)):
            if value not in known:
                raise ValueError(f'{kind} is "{known[0]}" or "{known[1]}", not {value!r}')
        if render_mode not in (None, *RENDER_MODES):
            raise unknown("render mode", str(render_mode), RENDER_MODES)
        registry = load_registry(task.mods)
        content = registry.content
        self.names = names_of(content)
        self.actions = (
            DiscreteActions(task, content)
            if actions == "discrete"
            else FullActions(content, list(registry.keys))
        )
        self._task = task
        self._sensors: list[list[Sensor]] = [
            [_image_sensor(image_size) if obs == "pixels" else VoxelSensor(), StatusSensor()]
            for _ in range(task.agents)
        ]

    def observation_space(self) -> spaces.Dict:
        parts: dict[str, Space[Any]] = {
            name: spaces.Box(*field) for sensor in self._sensors[0] for name, field in sensor.fields.items()
        }
        if taken := parts.keys() & self._task.spaces.keys():
            raise ValueError(f'{self._task.__name__} cannot observe "{min(taken)}": that name is taken')
        return spaces.Dict(parts | dict(self._task.spaces))

    def observe(self, arena: Arena, agent: int) -> dict[str, Any]:
        box, player = arena.box, arena.players[agent]
        observation: dict[str, Any] = {}
        with box.simulation.active():
            for sensor in self._sensors[agent]:
                observation |= sensor.observe(box.world, player)
            return observation | arena.episode.task.observe(box, player)

    def render(self, arena: Arena, mode: str | None) -> Any:
        """What the first agent sees, or a line of text about each agent."""
        if mode == "rgb_array":
            return self._camera.observe(arena.box.world, arena.players[0])["image"]
        if mode == "ansi":
            return "\n".join(_description(arena.box, player) for player in arena.players)
        return None

    @cached_property
    def _camera(self) -> Sensor:
        return _image_sensor(RENDER_SIZE)


def _image_sensor(size: tuple[int, int]) -> Sensor:
    # An agent that sees voxels should not have to wait for the ray caster to compile.
    from game.agents.observations.image import ImageSensor

    return ImageSensor(size=size)


def _description(box: Sandbox, player: int) -> str:
    x, y, z = box.position(player)
    target = box.get(player, Hand).target
    carried = ", ".join(f"{stack.count} {stack.item}" for stack in box.get(player, Inventory).slots if stack)
    return (
        f"at {x:.1f} {y:.1f} {z:.1f}; health {box.get(player, Health).points:g}; "
        f"food {box.get(player, Hunger).points:g}; "
        f"looking at {box.world.blocks[target.cell] if target else 'nothing'}; "
        f"carrying {carried or 'nothing'}"
    )
