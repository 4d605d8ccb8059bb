"""The dispatcher for one script: from a request line to a call, and from its result to a reply.

A request such as `player.setPos(1,2,3)` is split into a name and arguments, and the name is looked up in a
dispatch table. This is also where a guest's script is held to what the host allows.
"""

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
from game.editing.checkpoint import GuestCheckpoint, WorldCheckpoint
from game.editing.editor import Editor
from game.editing.jobs import Work
from game.process.token_bucket import TokenBucket
from game.scripting.block_calls import BlockCalls
from game.scripting.block_numbers import BlockNumbers
from game.scripting.entity_calls import EntityCalls, name_of
from game.scripting.event_calls import EVENT_KINDS, EventCalls
from game.scripting.wire_format import parse_int
from systems import World
from systems.actions.players import first_player
from systems.shared.physics.raycast import with_mount

FAIL = "Fail"
EXPECTS_REPLY = re.compile(r"\.(get|spawn|remove)|\.(hits|posts)$")
"""Matches the calls for which the client waits for a reply.

Any other call must get none, even if it fails, or the client would take it for the next call's reply."""
MAX_REPORTED_ERRORS = 10
GUEST_POSTS_PER_SECOND = 2
GUEST_POST_BURST = 20


@dataclass(slots=True)
class ScriptOwner:
    """The person who runs some scripts, and the state that all of their scripts share."""

    editor: Editor
    guest: int | None = None
    """The guest's player entity, or None for the host, whose `player.*` calls act on the first player."""
    checkpoint: WorldCheckpoint | GuestCheckpoint | None = None
    posts: TokenBucket = field(default_factory=lambda: TokenBucket(GUEST_POSTS_PER_SECOND, GUEST_POST_BURST))
    """The rate limit on chat from a guest's scripts."""


class Script:
    """Handles the requests of one connected script. Call it between ticks, with the world active."""

    def __init__(self, world: World, owner: ScriptOwner, numbers: BlockNumbers) -> None:
        self._world = world
        self.owner = owner
        self.blocks = BlockCalls(world, owner.editor, numbers)
        self.events = EventCalls(world)
        self._entities = EntityCalls(world)
        self._calls = self._dispatch_table()
        self._reported_errors: set[str] = set()
        self.stopped = False

    def refusal(self) -> str:
        """The reason that this script may make no calls now, or an empty string if it may."""
        if self.stopped:
            return "the host stopped this script"
        if self._is_restricted() and not self._world.rules.guest_scripts:
            return "the host does not allow guests' scripts (/rule guest_scripts on)"
        return ""

    def handle(self, request: str, refusal: str = "") -> Work[str | None]:
        """Run one request, or fail it if there is a `refusal`. Return the reply, if one is expected."""
        # A line that was typed or piped in by hand may start with a byte order mark.
        name, bracket, rest = request.strip().removeprefix("\ufeff").partition("(")
        try:
            if refusal:
                raise GameError(refusal)
            if not (bracket and rest.endswith(")")):
                raise GameError("a request is a name, and arguments in brackets")
            if name not in self._calls:
                raise unknown("call", name[:60], self._calls)
            yield from self.blocks.flush()
            arguments = rest[:-1]
            result = _invoke(self._calls[name], arguments.split(",") if arguments else [])
            if isinstance(result, Generator):
                result = yield from result
            reply: str | None = result
        except GameError as error:
            self.report_error(f"{name[:60]}: {error}")
            return FAIL if EXPECTS_REPLY.search(name) else None
        return reply

    def report_error(self, problem: str) -> None:
        """Show a problem in the chat. Only the first few are shown, once each, so a loop cannot flood it."""
        if problem not in self._reported_errors and len(self._reported_errors) < MAX_REPORTED_ERRORS:
            self._reported_errors.add(problem)
            self._world.events.emit(Chatted(f"Script: {problem}", warning=True, to=self.owner.guest))

    def _dispatch_table(self) -> dict[str, Callable[..., Any]]:
        """The function for each call's name. Each takes the request's arguments, as strings."""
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
            "events.clear": self._clear_all,
            "camera.mode.setNormal": partial(
                self._call_with_player, partial(entities.set_camera_view, View.FIRST_PERSON)
            ),
            "camera.mode.setFollow": partial(
                self._call_with_player, partial(entities.set_camera_view, View.BEHIND)
            ),
            "camera.mode.setFixed": partial(
                self._call_with_player, partial(entities.set_camera_view, View.FIXED)
            ),
            "camera.setPos": partial(self._call_with_player, entities.set_camera_position),
        }
        # Each of these is both `player.NAME(...)` and `entity.NAME(id, ...)`, and takes the entity first.
        entity_calls: dict[str, Callable[..., Any]] = {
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
        for kind in EVENT_KINDS:
            entity_calls[f"events.{kind}"] = partial(events.poll, kind)
            calls[f"events.{kind}"] = partial(self._poll_all, kind)
        for name, call in entity_calls.items():
            calls[f"player.{name}"] = partial(self._call_with_player, call)
            calls[f"entity.{name}"] = partial(self._call_with_entity, call, name.startswith("set"))
        # The client sends no id with this one.
        calls["entity.setting"] = calls["player.setting"]
        return calls

    def _is_restricted(self) -> bool:
        """Whether the script is run by a guest who has not been promoted."""
        if (guest := self.owner.guest) is None:
            return False
        return not (esper.entity_exists(guest) and esper.component_for_entity(guest, Guest).promoted)

    def _player(self) -> int:
        player = first_player() if self.owner.guest is None else self.owner.guest
        if player is None or not esper.entity_exists(player):
            raise GameError("there is no player")
        return player

    def _call_with_player(self, call: Callable[..., Any], *words: str) -> Any:
        return _invoke(call, [self._player(), *words])

    def _call_with_entity(
        self, call: Callable[..., Any], is_setter: bool, stable_id: str, *words: str
    ) -> Any:
        entity = self._entities.find(stable_id)
        if is_setter and self._is_restricted() and self._carries_another_player(entity):
            raise GameError("a guest's script cannot move another player")
        return _invoke(call, [entity, *words])

    def _carries_another_player(self, entity: int) -> bool:
        """Whether an entity is a player other than the script's owner, or is such a player's mount."""
        others = (player for player, _ in esper.get_component(Player) if player != self.owner.guest)
        return any(entity in with_mount(self._world, player) for player in others)

    def _poll_all(self, kind: str) -> str:
        return self.events.poll(kind)

    def _clear_all(self) -> None:
        self.events.clear()

    def _post(self, *words: str) -> None:
        text = ",".join(words)  # The request was split at the text's own commas.
        if self.owner.guest is not None:
            if not self.owner.posts.take():
                raise GameError("it is posting too fast, so some lines are left out")
            text = f"{name_of(self._world, self._player())}'s script: {text}"
        self._world.events.emit(Chatted(text))

    def _set_rule(self, key: str, value: str) -> None:
        names = {"world_immutable": "immutable", "nametags_visible": "name_tags"}
        if key not in names:
            raise unknown("setting", key[:40], names)
        if self._is_restricted():
            raise GameError("only the host can change the world's settings")
        setattr(self._world.rules, names[key], bool(parse_int(value)))

    def _save_checkpoint(self) -> None:
        owner = self.owner
        if owner.guest is None:
            owner.checkpoint = WorldCheckpoint(self._world, owner.editor)
        else:
            owner.checkpoint = GuestCheckpoint(owner.editor)

    def _restore_checkpoint(self) -> Work[None]:
        if self.owner.checkpoint is None:
            raise GameError("no checkpoint has been saved")
        yield from self.owner.checkpoint.restore()


def _invoke(call: Callable[..., Any], arguments: list[Any]) -> Any:
    """Make a call. The wrong number of arguments is the script's mistake, so it becomes a `GameError`."""
    try:
        return call(*arguments)
    except TypeError:
        # The signature is checked only after a failure, because that costs more than most calls do.
        try:
            inspect.signature(call).bind(*arguments)
        except TypeError:
            raise GameError("it has the wrong number of arguments") from None
        raise
