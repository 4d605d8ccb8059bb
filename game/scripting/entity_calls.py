"""The calls about players, creatures and the camera. An entity's id in the protocol is its stable id."""

import esper
from pyglm import glm

from components import Body, CameraSet, Fuse, GameError, Intent, Kind, Player, Position, Velocity, View
from components.voxels.grid import cell_at, middle_of
from game.builds import legacy
from game.scripting.values import Origin, line, number, plain, records, whole
from systems import World, teleport
from systems.actions.launching import loosen

ANY_TYPE, PRIMED_TNT, FIRST_MOD_TYPE = -1, 20, 1000
MAX_ENTITIES = 2000
"""A script may not spawn more once this many are loaded."""


class EntityCalls:
    """A method that takes an `entity` serves both `player.*` and `entity.*`."""

    def __init__(self, world: World) -> None:
        self._world, self._origin = world, Origin(world)

    def find(self, stable_id: str) -> int:
        if (
            (entity := self._world.find(whole(stable_id))) is None
            or not esper.entity_exists(entity)
            or not esper.has_component(entity, Position)
        ):
            raise GameError(f"there is no entity {stable_id[:20]}")
        return entity

    def get_pos(self, entity: int) -> str:
        return line(*self._origin.relative_point(_feet(entity)))

    def get_tile(self, entity: int) -> str:
        return line(*self._origin.relative_cell(cell_at(_feet(entity))))

    def set_pos(self, entity: int, x: str, y: str, z: str) -> None:
        self._move(entity, self._origin.point_of(x, y, z))

    def set_tile(self, entity: int, x: str, y: str, z: str) -> None:
        self._move(entity, middle_of(cell_at(self._origin.point_of(x, y, z)), 0))

    def get_direction(self, entity: int) -> str:
        return line(*_intent(entity).looking)

    def set_direction(self, entity: int, x: str, y: str, z: str) -> None:
        _intent(entity).face(glm.dvec3(number(x), number(y), number(z)))

    def get_rotation(self, entity: int) -> str:
        """The protocol's 0 is south, and its pitch is positive downwards."""
        return str((_intent(entity).yaw - 180) % 360)

    def set_rotation(self, entity: int, yaw: str) -> None:
        _intent(entity).yaw = (number(yaw) + 180) % 360

    def get_pitch(self, entity: int) -> str:
        return str(0 - _intent(entity).pitch)

    def set_pitch(self, entity: int, pitch: str) -> None:
        _intent(entity).pitch = -min(max(number(pitch), -90), 90)

    def get_name(self, entity: int) -> str:
        return plain(name_of(self._world, entity))

    def setting(self, entity: int, key: str, value: str) -> None:
        if key != "autojump" or (player := esper.try_component(entity, Player)) is None:
            raise GameError("the only such setting is a player's autojump")
        player.auto_jump = bool(whole(value))

    def get_entities_near(self, entity: int, distance: str = "10", kind: str = "-1") -> str:
        return self._listing(self._of_type(kind, entity, number(distance)))

    def remove_entities_near(self, entity: int, distance: str = "10", kind: str = "-1") -> str:
        return _remove(self._of_type(kind, entity, number(distance)))

    def get_entities(self, kind: str = "-1") -> str:
        return self._listing(self._of_type(kind))

    def remove_entities(self, kind: str = "-1") -> str:
        return _remove(self._of_type(kind))

    def remove_entity(self, stable_id: str) -> str:
        entity = self._world.find(whole(stable_id))
        return _remove([] if entity is None or esper.has_component(entity, Player) else [entity])

    def get_player_ids(self) -> str:
        if not (players := sorted(entity for entity, _ in esper.get_component(Player))):
            raise GameError("there are no players")
        return records([self._world.identify(player)] for player in players)

    def get_player_id(self, *name: str) -> str:
        wanted = ",".join(name).casefold()
        for entity, player in esper.get_component(Player):
            if player.name.casefold() == wanted:
                return str(self._world.identify(entity))
        raise GameError(f'there is no player called "{wanted[:40]}"')

    def get_entity_types(self) -> str:
        return records((each, name.upper()) for name, each in self._types().items())

    def spawn_entity(self, x: str, y: str, z: str, kind: str) -> str:
        at, name = self._origin.point_of(x, y, z), self._kind_named(kind)
        if len(esper.get_component(Kind)) + len(esper.get_component(Fuse)) >= MAX_ENTITIES:
            raise GameError(f"there are already {MAX_ENTITIES:,} creatures")
        self._world.blocks.load((cell_at(at)[0] >> 4, cell_at(at)[2] >> 4))
        entity = loosen(cell_at(at), "tnt", Fuse()) if name == "primed_tnt" else self._world.spawn(name, at)
        return str(self._world.identify(entity))

    def watch(self, view: View, player: int, *subject: str) -> None:
        followed = self._world.identify(self.find(subject[0])) if any(subject) else None
        self._world.events.emit(CameraSet(player, view, followed))

    def place_camera(self, player: int, x: str, y: str, z: str) -> None:
        self._world.events.emit(CameraSet(player, eye=self._origin.point_of(x, y, z)))

    def _move(self, entity: int, to: glm.dvec3) -> None:
        if esper.has_components(entity, Body, Velocity):
            teleport(entity, to)
        else:
            esper.add_component(entity, Position(to))

    def _types(self) -> dict[str, int]:
        known, kinds = legacy.table()["entities"], self._world.content.entity_kinds
        return {
            name: known[name][0] if name in known else FIRST_MOD_TYPE + index
            for index, name in enumerate(kinds)
        } | {"primed_tnt": PRIMED_TNT}

    def _kind_named(self, word: str) -> str:
        """By our name, by its number, or as the nearest to a number's own."""
        if word.lower() in (types := self._types()):
            return word.lower()
        wanted, near = whole(word), legacy.table()["entities"]
        for name, own in types.items():
            if wanted == own or wanted in near.get(name, ()):
                return name
        raise GameError(f"nothing here is like the entity type {wanted}")

    def _of_type(self, kind: str, centre: int | None = None, distance: float = 0.0) -> list[int]:
        wanted = None if kind.strip() == str(ANY_TYPE) else self._kind_named(kind)
        found = {entity for marker in (Kind, Fuse) for entity, _ in esper.get_components(marker, Position)}
        return [
            entity
            for entity in sorted(found - {centre})
            if wanted in (None, _kind_of(entity))
            and (centre is None or glm.distance(_feet(entity), _feet(centre)) <= distance)
        ]

    def _listing(self, entities: list[int]) -> str:
        types, kinds = self._types(), {entity: _kind_of(entity) for entity in entities}
        return records(
            (
                self._world.identify(entity),
                types.get(kind, 0),
                kind.upper(),
                *self._origin.relative_point(_feet(entity)),
            )
            for entity, kind in kinds.items()
        )


def name_of(world: World, entity: int) -> str:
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


def _remove(entities: list[int]) -> str:
    for entity in entities:
        esper.delete_entity(entity, immediate=True)
    return str(len(entities))
