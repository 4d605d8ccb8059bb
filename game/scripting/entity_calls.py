"""The scripting calls about players, creatures and the camera, such as `player.setPos`.

Each call's arguments arrive as text, in the scripts' coordinates. A getter returns the text of its reply.
A script knows an entity by its stable id (see `World.identify`), and a kind of entity by a type number.
"""

import esper
from pyglm import glm

from components import Body, CameraSet, Fuse, GameError, Intent, Kind, Player, Position, Velocity, View
from components.voxels.grid import cell_at, middle_of
from game.builds.tables import table
from game.scripting.dialects import entity_type_number
from game.scripting.origin import Origin
from game.scripting.wire_format import format_fields, format_records, parse_float, parse_int, sanitize
from game.world_file.records import name_key
from systems import World, teleport
from systems.actions.launching import make_loose_block
from systems.actions.players import dismount

# Type numbers. A kind that the protocol has no number for is given one from FIRST_MOD_TYPE up.
ANY_TYPE = -1
PRIMED_TNT = 20
FIRST_MOD_TYPE = 1000
MAX_ENTITIES = 2000
"""A script may not spawn more once this many are loaded."""


class EntityCalls:
    """One script's entity calls. A method that takes an `entity` serves both `player.*` and `entity.*`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._origin = Origin(world)

    def find(self, stable_id: str) -> int:
        """The entity that a script means by an id, or a `GameError`."""
        entity = self._world.find(parse_int(stable_id))
        if entity is None or not esper.entity_exists(entity) or not esper.has_component(entity, Position):
            raise GameError(f"there is no entity {stable_id[:20]}")
        return entity

    def get_pos(self, entity: int) -> str:
        return format_fields(*self._origin.relative_point(_feet(entity)))

    def get_tile(self, entity: int) -> str:
        return format_fields(*self._origin.relative_cell(cell_at(_feet(entity))))

    def set_pos(self, entity: int, x: str, y: str, z: str) -> None:
        self._move(entity, self._origin.point_of(x, y, z))

    def set_tile(self, entity: int, x: str, y: str, z: str) -> None:
        self._move(entity, middle_of(cell_at(self._origin.point_of(x, y, z)), 0))

    def get_direction(self, entity: int) -> str:
        return format_fields(*_intent(entity).looking)

    def set_direction(self, entity: int, x: str, y: str, z: str) -> None:
        _intent(entity).face(glm.dvec3(parse_float(x), parse_float(y), parse_float(z)))

    def get_rotation(self, entity: int) -> str:
        """The yaw in degrees. The protocol's 0 is south, and the game's is north."""
        return str((_intent(entity).yaw - 180) % 360)

    def set_rotation(self, entity: int, yaw: str) -> None:
        _intent(entity).yaw = (parse_float(yaw) + 180) % 360

    def get_pitch(self, entity: int) -> str:
        """The pitch in degrees. The protocol's is positive downwards, and the game's upwards."""
        # Subtracting from 0 avoids the reply "-0.0".
        return str(0 - _intent(entity).pitch)

    def set_pitch(self, entity: int, pitch: str) -> None:
        _intent(entity).pitch = -min(max(parse_float(pitch), -90), 90)

    def get_name(self, entity: int) -> str:
        return sanitize(name_of(self._world, entity))

    def setting(self, entity: int, key: str, value: str) -> None:
        player = esper.try_component(entity, Player)
        if key != "autojump" or player is None:
            raise GameError("the only such setting is a player's autojump")
        player.auto_jump = bool(parse_int(value))

    def get_entities_near(self, entity: int, distance: str = "10", kind: str = "-1") -> str:
        return self._describe(self._matching(kind, entity, parse_float(distance)))

    def remove_entities_near(self, entity: int, distance: str = "10", kind: str = "-1") -> str:
        return self._remove(self._matching(kind, entity, parse_float(distance)))

    def get_entities(self, kind: str = "-1") -> str:
        return self._describe(self._matching(kind))

    def remove_entities(self, kind: str = "-1") -> str:
        return self._remove(self._matching(kind))

    def remove_entity(self, stable_id: str) -> str:
        entity = self._world.find(parse_int(stable_id))
        return self._remove([] if entity is None or esper.has_component(entity, Player) else [entity])

    def get_player_ids(self) -> str:
        if not (players := sorted(entity for entity, _ in esper.get_component(Player))):
            raise GameError("there are no players")
        return format_records([self._world.identify(player)] for player in players)

    def get_name_and_id(self, entity: int) -> str:
        return format_fields(self.get_name(entity), self._world.identify(entity))

    def get_entity_types(self) -> str:
        return format_records((each, name.upper()) for name, each in self._type_numbers().items())

    def spawn_entity(self, x: str, y: str, z: str, kind: str) -> str:
        at = self._origin.point_of(x, y, z)
        name = self._parse_kind(kind)
        if len(esper.get_component(Kind)) + len(esper.get_component(Fuse)) >= MAX_ENTITIES:
            raise GameError(f"there are already {MAX_ENTITIES:,} creatures")
        if boundary := self._world.blocks.boundary:
            boundary.watch_world()  # A mod's kind may take from `world.random`.
        cell = cell_at(at)
        self._world.blocks.load((cell[0] >> 4, cell[2] >> 4))
        entity = (
            make_loose_block(cell, "tnt", Fuse()) if name == "primed_tnt" else self._world.spawn(name, at)
        )
        return str(self._world.identify(entity))

    def set_camera_view(self, view: View, player: int, *subject: str) -> None:
        """Change a player's view. `subject` is the id of the entity to follow, if the script sent one."""
        followed = self._world.identify(self.find(subject[0])) if any(subject) else None
        self._world.events.emit(CameraSet(player, view, followed))

    def set_camera_position(self, player: int, x: str, y: str, z: str) -> None:
        self._world.events.emit(CameraSet(player, eye=self._origin.point_of(x, y, z)))

    def _move(self, entity: int, to: glm.dvec3) -> None:
        if esper.has_components(entity, Body, Velocity):
            dismount(self._world, entity)
            teleport(entity, to)
        else:
            esper.add_component(entity, Position(to))

    def _remove(self, entities: list[int]) -> str:
        """Delete entities. The reply is how many there were."""
        for entity in entities:
            if boundary := self._world.blocks.boundary:
                boundary.watch_entity(entity, Kind)
            esper.delete_entity(entity, immediate=True)
        return str(len(entities))

    def _type_numbers(self) -> dict[str, int]:
        """The type number that each kind of entity is reported as."""
        known = table("scripting")["entities"]
        numbers = {}
        for index, name in enumerate(self._world.content.entity_kinds):
            numbers[name] = known[name][0] if name in known else FIRST_MOD_TYPE + index
        numbers["primed_tnt"] = PRIMED_TNT
        return numbers

    def _parse_kind(self, word: str) -> str:
        """The kind of entity that a word means: its name, its type number, or a similar creature's number."""
        types = self._type_numbers()
        if word.lower() in types:
            return word.lower()
        wanted = entity_type_number(word) or parse_int(word)
        similar = table("scripting")["entities"]
        for name, number in types.items():
            if wanted == number or wanted in similar.get(name, ()):
                return name
        raise GameError(f"nothing here is like the entity type {wanted}")

    def _matching(self, kind: str, centre: int | None = None, distance: float = 0.0) -> list[int]:
        """The creatures and lit TNT of a type: everywhere, or within `distance` of the entity `centre`."""
        wanted = None if kind.strip() == str(ANY_TYPE) else self._parse_kind(kind)
        found = {entity for marker in (Kind, Fuse) for entity, _ in esper.get_components(marker, Position)}
        return [
            entity
            for entity in sorted(found - {centre})
            if wanted in (None, _kind_of(entity))
            and (centre is None or glm.distance(_feet(entity), _feet(centre)) <= distance)
        ]

    def _describe(self, entities: list[int]) -> str:
        """A reply that lists each entity's id, type number, type name and position."""
        types = self._type_numbers()
        rows = []
        for entity in entities:
            kind = _kind_of(entity)
            position = self._origin.relative_point(_feet(entity))
            rows.append((self._world.identify(entity), types.get(kind, 0), kind.upper(), *position))
        return format_records(rows)


def player_called(name: str) -> int | None:
    """Letter case does not matter."""
    players = esper.get_component(Player)
    return next((entity for entity, player in players if name_key(player.name) == name_key(name)), None)


def name_of(world: World, entity: int) -> str:
    """A player's name, or the title of any other entity's kind."""
    player = esper.try_component(entity, Player)
    return player.name if player else world.content.title(_kind_of(entity))


def _kind_of(entity: int) -> str:
    if kind := esper.try_component(entity, Kind):
        return kind.name
    return "primed_tnt" if esper.has_component(entity, Fuse) else "thing"


def _feet(entity: int) -> glm.dvec3:
    return esper.component_for_entity(entity, Position).value


def _intent(entity: int) -> Intent:
    if (intent := esper.try_component(entity, Intent)) is None:
        raise GameError("that entity does not face any way")
    return intent
