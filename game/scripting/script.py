"""The dispatcher for one script: from a request line to a call, and from its result to a reply.

A request such as `player.setPos(1,2,3)` is split into a name and arguments, and the name is looked up in a
dispatch table. This is also where a guest's script is held to what the host allows.
"""

import inspect
import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import esper

from components import Body, Chatted, GameError, Intent, Phrase, Player, Position, Velocity, View
from components.errors import unknown
from components.players.player import Guest
from game.editing.checkpoint import GuestCheckpoint, WorldCheckpoint
from game.editing.editor import Editor
from game.editing.jobs import Work
from game.process.token_bucket import TokenBucket
from game.scripting.block_calls import BlockCalls
from game.scripting.block_numbers import BlockNumbers
from game.scripting.dialects import has_type_first, split_player_name
from game.scripting.entity_calls import EntityCalls, name_of, player_called
from game.scripting.event_calls import EVENT_KINDS, EventCalls
from game.scripting.wire_format import parse_int
from systems import World
from systems.actions.players import first_player
from systems.shared.physics.raycast import with_mount

FAIL = "Fail"
EXPECTS_REPLY = re.compile(r"\.(get|spawn(?!Particle)|remove)|\.(hits|posts|supports|version)$")
"""Matches the calls for which the client waits for a reply.

Any other call must get none, even if it fails, or the client would take it for the next call's reply."""
KNOWN_PREFIXES = ("world.", "player.", "entity.", "camera.", "chat.", "events.")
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
        self.blocks = BlockCalls(world, owner.editor, numbers, owner.guest, self.report_error)
        self.events = EventCalls(world)
        self._entities = EntityCalls(world)
        self._calls = self._dispatch_table()
        self._reported_errors: set[str] = set()
        self._spawns_type_first = False
        """Whether the client is RaspberryJamMod's, as far as its last `spawnEntity` shows."""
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
                # A client may try a call only to learn which server it has met, which is no mistake.
                if EXPECTS_REPLY.search(name):
                    return FAIL
                if not name.startswith(KNOWN_PREFIXES):
                    return None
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
            self._world.events.emit(
                Chatted(Phrase("Script: {problem}", problem=problem), warning=True, to=self.owner.guest)
            )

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
            "world.getBlocksWithData": blocks.get_blocks_with_data,
            "world.getHeight": blocks.get_height,
            "world.getPlayerIds": entities.get_player_ids,
            "world.getPlayerId": self._get_player_id,
            "world.getEntityTypes": entities.get_entity_types,
            "world.getEntities": entities.get_entities,
            "world.spawnEntity": self._spawn_entity,
            "world.removeEntity": self._remove_entity,
            "world.removeEntities": entities.remove_entities,
            "world.checkpoint.save": self._save_checkpoint,
            "world.checkpoint.restore": self._restore_checkpoint,
            "world.setting": self._set_rule,
            "api.supports": self._supports,
            "chat.post": self._post,
            "player.chat.post": lambda name, *words: self._post(*words, to=self._player(name)),
            "entity.chat.post": lambda stable_id, *words: self._post(*words, to=entities.find(stable_id)),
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
            "getNameAndUUID": entities.get_name_and_id,
            "getEntities": entities.get_entities_near,
            "removeEntities": entities.remove_entities_near,
            "setting": entities.setting,
            "events.clear": events.clear,
        }
        for kind in EVENT_KINDS:
            entity_calls[f"events.{kind}"] = partial(events.poll, kind)
            calls[f"events.{kind}"] = partial(self._poll_all, kind)
        for name, call in entity_calls.items():
            calls[f"player.{name}"] = partial(self._call_with_named_player, call, name.startswith("set"))
            calls[f"entity.{name}"] = partial(self._call_with_entity, call, name.startswith("set"))
        # The client sends no id with this one.
        calls["entity.setting"] = calls["player.setting"]
        return calls

    def _is_restricted(self) -> bool:
        """Whether the script is run by a guest who has not been promoted."""
        if (guest := self.owner.guest) is None:
            return False
        return not (esper.entity_exists(guest) and esper.component_for_entity(guest, Guest).promoted)

    def _player(self, name: str = "") -> int:
        """The player with a name, or else the script's own.

        A lesson often has its author's name in it. So a name that nobody has means the script's own player
        too, unless this is the host's script and there are several to choose from.
        """
        if name and (named := player_called(name)) is not None:
            return named
        if name and self.owner.guest is None and len(esper.get_component(Player)) > 1:
            raise GameError(f'there is no player called "{name[:40]}"')
        player = first_player() if self.owner.guest is None else self.owner.guest
        if player is None or not esper.entity_exists(player):
            raise GameError("there is no player")
        return player

    def _call_with_player(self, call: Callable[..., Any], *words: str) -> Any:
        return _invoke(call, [self._player(), *words])

    def _call_with_entity(
        self, call: Callable[..., Any], is_setter: bool, stable_id: str, *words: str
    ) -> Any:
        return self._call_on(self._entities.find(stable_id), call, is_setter, words)

    def _call_with_named_player(self, call: Callable[..., Any], is_setter: bool, *words: str) -> Any:
        name, arguments = split_player_name(call, words, player_called)
        return self._call_on(self._player(name), call, is_setter, arguments)

    def _call_on(self, entity: int, call: Callable[..., Any], is_setter: bool, words: Sequence[str]) -> Any:
        if is_setter:
            self._refuse_to_move_another_player(entity)
            if boundary := self._world.blocks.boundary:
                for each in filter(None, with_mount(self._world, entity)):
                    boundary.watch_entity(each, Position, Velocity, Body, Intent, Player)
        return _invoke(call, [entity, *words])

    def _refuse_to_move_another_player(self, entity: int | None) -> None:
        if entity is not None and self._is_restricted() and self._carries_another_player(entity):
            raise GameError("a guest's script cannot move another player")

    def _get_player_id(self, *words: str) -> str:
        name = ",".join(words)
        player = player_called(name) if name else self._player()
        if player is None:
            raise GameError(f'there is no player called "{name[:40]}"')
        return str(self._world.identify(player))

    def _spawn_entity(self, *words: str) -> Any:
        self._spawns_type_first = has_type_first(words)
        if self._spawns_type_first:
            kind, x, y, z, *_tags = words
            words = x, y, z, kind
        return _invoke(self._entities.spawn_entity, list(words))

    def _remove_entity(self, stable_id: str) -> str | None:
        """RaspberryJamMod's client reads no reply to this, and would take one for the next call's."""
        self._refuse_to_move_another_player(self._world.find(parse_int(stable_id)))
        removed = self._entities.remove_entity(stable_id)
        return None if self._spawns_type_first else removed

    def _supports(self, name: str) -> str:
        return str(int(name in self._calls))

    def _carries_another_player(self, entity: int) -> bool:
        """Whether an entity is a player other than the script's owner, or is such a player's mount."""
        others = (player for player, _ in esper.get_component(Player) if player != self.owner.guest)
        return any(entity in with_mount(self._world, player) for player in others)

    def _poll_all(self, kind: str) -> str:
        return self.events.poll(kind)

    def _clear_all(self) -> None:
        self.events.clear()

    def _post(self, *words: str, to: int | None = None) -> None:
        text = ",".join(words)  # The request was split at the text's own commas.
        if self.owner.guest is not None:
            if not self.owner.posts.take():
                raise GameError("it is posting too fast, so some lines are left out")
            text = f"{name_of(self._world, self._player())}'s script: {text}"
        self._world.events.emit(Chatted(text, to=to))

    def _set_rule(self, key: str, value: str) -> None:
        names = {"world_immutable": "immutable", "nametags_visible": "name_tags"}
        if key == "include_nbt_with_data":
            return  # No block here has such tags, so replies are the same either way.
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
            owner.checkpoint = GuestCheckpoint(owner.editor, owner.guest)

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
