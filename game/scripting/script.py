"""One script's conversation with a world: from a line to a call, and from its result to a reply."""

import inspect
import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import esper

from components import Chatted, GameError, Player, View
from components.errors import unknown
from components.players.player import Guest
from game.editing.checkpoint import Checkpoint, OwnCheckpoint
from game.editing.editor import Editor, Work
from game.process.token_bucket import TokenBucket
from game.scripting.block_calls import BlockCalls
from game.scripting.entity_calls import EntityCalls, name_of
from game.scripting.event_calls import KINDS, EventCalls
from game.scripting.numbering import Numbering
from game.scripting.values import whole
from systems import World
from systems.actions.players import first_player
from systems.shared.physics.raycast import with_mount

FAIL = "Fail"
ANSWERED = re.compile(r"\.(get|spawn|remove)|\.(hits|posts)$")
"""The calls whose client waits for a line. Any other must get none, or it would pass for the next one's."""
MAX_COMPLAINTS = 10
GUEST_POSTS = 2, 20
"""Lines of chat a second, and in a burst."""


@dataclass(slots=True)
class Author:
    """What one person's scripts share."""

    editor: Editor
    guest: int | None = None
    """The player whom `player.*` means. For the host's scripts, that is the first player."""
    checkpoint: Checkpoint | OwnCheckpoint | None = None
    posts: TokenBucket = field(default_factory=lambda: TokenBucket(*GUEST_POSTS))


class Script:
    """Call it between ticks, with the world active."""

    def __init__(self, world: World, author: Author, numbering: Numbering) -> None:
        self._world, self.author = world, author
        self.blocks, self.events = BlockCalls(world, author.editor, numbering), EventCalls(world)
        self._entities = EntityCalls(world)
        self._calls = self._table()
        self._complaints: set[str] = set()
        self.stopped = False

    def barred(self) -> str:
        """Why it may do nothing now, if that is so."""
        if self.stopped:
            return "the host stopped this script"
        if self._restricted() and not self._world.rules.guest_scripts:
            return "the host does not allow guests' scripts (/rule guest_scripts on)"
        return ""

    def answer(self, request: str, refusal: str = "") -> Work[str | None]:
        """Carry out one line, unless there is a reason to refuse it. Gives the reply, if it is owed one."""
        name, bracket, rest = request.strip().removeprefix("\ufeff").partition("(")
        try:
            if refusal or not (bracket and rest.endswith(")")):
                raise GameError(refusal or "a request is a name, and arguments in brackets")
            if name not in self._calls:
                raise unknown("call", name[:60], self._calls)
            yield from self.blocks.flush()
            result = _invoke(self._calls[name], rest[:-1].split(",") if rest[:-1] else [])
            reply: str | None = (yield from result) if isinstance(result, Generator) else result
        except GameError as error:
            self.complain(f"{name[:60]}: {error}")
            return FAIL if ANSWERED.search(name) else None
        return reply

    def complain(self, problem: str) -> None:
        """A loop that goes wrong is reported a few times, and not a million."""
        if problem not in self._complaints and len(self._complaints) < MAX_COMPLAINTS:
            self._complaints.add(problem)
            self._world.events.emit(Chatted(f"Script: {problem}", warning=True, to=self.author.guest))

    def _table(self) -> dict[str, Callable[..., Any]]:
        blocks, entities, events = self.blocks, self._entities, self.events
        calls: dict[str, Callable[..., Any]] = {
            "world.setBlock": blocks.set_block,
            "world.setBlocks": blocks.set_blocks,
            "world.setSign": blocks.set_sign,
            "world.getBlock": blocks.get_block,
            "world.getBlockWithData": blocks.get_block_with_data,
            "world.getBlockName": blocks.get_block_name,
            "world.getBlocks": blocks.get_blocks,
            "world.getHeight": blocks.get_height,
            "world.getPlayerIds": entities.get_player_ids,
            "world.getPlayerId": entities.get_player_id,
            "world.getEntityTypes": entities.get_entity_types,
            "world.getEntities": entities.get_entities,
            "world.spawnEntity": entities.spawn_entity,
            "world.removeEntity": entities.remove_entity,
            "world.removeEntities": entities.remove_entities,
            "world.checkpoint.save": self._save_checkpoint,
            "world.checkpoint.restore": self._restore_checkpoint,
            "world.setting": self._set_rule,
            "chat.post": self._post,
            "events.clear": lambda: events.clear(),
            "camera.mode.setNormal": partial(self._as_the_player, partial(entities.watch, View.FIRST_PERSON)),
            "camera.mode.setFollow": partial(self._as_the_player, partial(entities.watch, View.BEHIND)),
            "camera.mode.setFixed": partial(self._as_the_player, partial(entities.watch, View.FIXED)),
            "camera.setPos": partial(self._as_the_player, entities.place_camera),
        }
        about_one: dict[str, Callable[..., Any]] = {
            "getPos": entities.get_pos,
            "setPos": entities.set_pos,
            "getTile": entities.get_tile,
            "setTile": entities.set_tile,
            "getDirection": entities.get_direction,
            "setDirection": entities.set_direction,
            "getRotation": entities.get_rotation,
            "setRotation": entities.set_rotation,
            "getPitch": entities.get_pitch,
            "setPitch": entities.set_pitch,
            "getName": entities.get_name,
            "getEntities": entities.get_entities_near,
            "removeEntities": entities.remove_entities_near,
            "setting": entities.setting,
            "events.clear": events.clear,
        }
        for kind in KINDS:
            about_one[f"events.{kind}"] = partial(events.poll, kind)
            calls[f"events.{kind}"] = partial(lambda kind: events.poll(kind), kind)
        for name, call in about_one.items():
            calls[f"player.{name}"] = partial(self._as_the_player, call)
            calls[f"entity.{name}"] = partial(self._as_an_entity, call, name.startswith("set"))
        # The client sends no id with this one.
        calls["entity.setting"] = calls["player.setting"]
        return calls

    def _restricted(self) -> bool:
        if (guest := self.author.guest) is None:
            return False
        return not (esper.entity_exists(guest) and esper.component_for_entity(guest, Guest).promoted)

    def _player(self) -> int:
        player = first_player() if self.author.guest is None else self.author.guest
        if player is None or not esper.entity_exists(player):
            raise GameError("there is no player")
        return player

    def _as_the_player(self, call: Callable[..., Any], *words: str) -> Any:
        return _invoke(call, [self._player(), *words])

    def _as_an_entity(self, call: Callable[..., Any], sets: bool, stable_id: str, *words: str) -> Any:
        entity = self._entities.find(stable_id)
        if sets and self._restricted() and self._carries_another(entity):
            raise GameError("a guest's script cannot move another player")
        return _invoke(call, [entity, *words])

    def _carries_another(self, entity: int) -> bool:
        others = (player for player, _ in esper.get_component(Player) if player != self.author.guest)
        return any(entity in with_mount(self._world, player) for player in others)

    def _post(self, *words: str) -> None:
        text = ",".join(words)
        if self.author.guest is not None:
            if not self.author.posts.take():
                raise GameError("it is posting too fast, so some lines are left out")
            text = f"{name_of(self._world, self._player())}'s script: {text}"
        self._world.events.emit(Chatted(text))

    def _set_rule(self, key: str, value: str) -> None:
        names = {"world_immutable": "immutable", "nametags_visible": "name_tags"}
        if key not in names:
            raise unknown("setting", key[:40], names)
        if self._restricted():
            raise GameError("only the host can change the world's settings")
        setattr(self._world.rules, names[key], bool(whole(value)))

    def _save_checkpoint(self) -> None:
        author = self.author
        author.checkpoint = (
            Checkpoint(self._world, author.editor) if author.guest is None else OwnCheckpoint(author.editor)
        )

    def _restore_checkpoint(self) -> Work[None]:
        if self.author.checkpoint is None:
            raise GameError("no checkpoint has been saved")
        yield from self.author.checkpoint.restore()


def _invoke(call: Callable[..., Any], arguments: list[Any]) -> Any:
    try:
        return call(*arguments)
    except TypeError:
        # Asked only now, because looking at a signature costs more than most calls do.
        try:
            inspect.signature(call).bind(*arguments)
        except TypeError:
            raise GameError("it has the wrong number of arguments") from None
        raise
