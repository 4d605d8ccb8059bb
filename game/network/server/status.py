"""Telling each guest how their own player is."""

from dataclasses import replace
from math import ceil
from operator import attrgetter

import esper
from pyglm import glm

from components import (
    Body,
    Breath,
    Dead,
    Equipment,
    Hand,
    Health,
    Hunger,
    Inventory,
    ItemStack,
    Player,
    Position,
    Riding,
    Velocity,
    Workspace,
)
from components.ecs import components_of
from components.players.survival import Guide, Sleeping
from game.commands.hosting import present
from game.network.protocol.inputs import BODY_FIELDS
from game.network.protocol.messages import (
    Calendar,
    Death,
    Hands,
    Laws,
    Motion,
    Pockets,
    Roster,
    Stack,
    Vitals,
)
from game.network.protocol.send_rate import snapshot_ticks
from game.network.server.remote import Remote
from systems import System

SLOW_TICKS = 30
FURNACE_VALUES = ("fuel", "fuel_at_first", "cooked", "needed")
_body_values = attrgetter(*BODY_FIELDS)


class StatusFeedSystem(System):
    """Reads a guest's own components, the clock and the rules, and sends those that have changed."""

    def process(self, dt: float) -> None:
        world, guests = self.world, esper.get_component(Remote)
        arriving, pace = False, snapshot_ticks(len(guests))
        for player, remote in guests:
            if remote.due(world.clock.ticks, pace):
                arriving |= remote.pockets is None
                remote.link.send(self._motion(player, remote))
                remote.tell(_hands(esper.component_for_entity(player, Hand)))
                remote.tell(_vitals(player))
                self._tell_pockets(player, remote)
        if world.clock.ticks % SLOW_TICKS == 0 or arriving:
            clock = Calendar(max(world.clock.day, 0), world.clock.hour % 24)
            messages = clock, Laws(replace(world.rules)), Roster(list(present())[:256])
            for _, remote in guests:
                for message in messages:
                    remote.tell(message)

    def _motion(self, player: int, remote: Remote) -> Motion:
        position, velocity, body, own = components_of(player, Position, Velocity, Body, Player)
        riding = esper.try_component(player, Riding)
        return Motion(
            remote.last.number,
            self.world.clock.ticks,
            vector(position.value),
            vector(velocity.value),
            _body_values(body),
            own.jump_held,
            min(own.since_jump, 60),
            (riding.mount, riding.seat) if riding else None,
        )

    def _tell_pockets(self, player: int, remote: Remote) -> None:
        pack, equipment, workspace = components_of(player, Inventory, Equipment, Workspace)
        cell, contents, values = workspace.cell, [], {}
        if cell:
            data = self.world.blocks.data(*cell)
            contents = data.inventory.slots if data.inventory else []
            values = {key: data.values[key] for key in FURNACE_VALUES if key in data.values}
            values |= {"text": str(data.values.get("text", ""))[:200]}
        areas = pack.slots, equipment.worn.slots, workspace.grid.slots, workspace.cursor.slots, contents
        if (now := ([*map(tuple, areas)], workspace.screen, cell, values)) != remote.pockets:
            remote.pockets = now
            pack, worn, grid, [cursor], inside = ([*map(stack_of, area)] for area in areas)
            remote.link.send(Pockets(pack, worn, grid, cursor, workspace.screen, cell, inside, values))


def stack_of(stack: ItemStack | None) -> Stack | None:
    """A mod's own data stays with the host."""
    if stack is None:
        return None
    wear = stack.data.get("wear", 0)
    return Stack(stack.item, stack.count, wear if type(wear) is int else 0)


def vector(value: glm.dvec3) -> tuple[float, float, float]:
    x, y, z = glm.clamp(value, -1e9, 1e9)
    return x, y, z


def _hands(hand: Hand) -> Hands:
    digging = hand.target.cell if hand.target and hand.progress else None
    return Hands(digging, hand.progress, hand.engaged, hand.engaged_for)


def _vitals(player: int) -> Vitals:
    own, health, hunger, breath = components_of(player, Player, Health, Hunger, Breath)
    sleeping, dead = esper.try_component(player, Sleeping), esper.try_component(player, Dead)
    return Vitals(
        own.mode,
        own.auto_jump,
        min(health.points, 1e9),
        min(health.maximum, 1e9),
        hunger.points,
        ceil(breath.seconds * 4) / 4,
        sleeping.seconds if sleeping else None,
        Death(vector(dead.at), dead.cause[:200], dead.killer, dead.rival) if dead else None,
        esper.component_for_entity(player, Guide).showing,
    )
