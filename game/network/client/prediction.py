"""Moving the guest's own body at once, without waiting to hear that it has moved."""

from collections import deque
from dataclasses import dataclass, replace
from math import exp
from typing import Self

import esper
from pyglm import glm

from components import Body, Dead, Intent, Player, Position, Riding, Velocity
from components.checked import assign
from components.ecs import components_of
from components.rules import TICK
from components.voxels.grid import column_at
from game.network.client.replica import Host, Mirror
from game.network.protocol.inputs import BODY_FIELDS, press, step_of
from game.network.protocol.messages import Motion, Step
from game.network.protocol.send_rate import steps_a_packet
from systems import World
from systems.shared.physics.locomotion import fall, steer, switch_flight
from systems.shared.physics.swept_aabb import move

EASING = 12.0
"""E-foldings a second, of the gap between where the body is drawn and where it has turned out to be."""
LEAP = 6.0
"""Blocks. A correction that is larger is a teleport, and is not smoothed."""
MAX_REPLAYED = 120
TOLERANCE, DOUBT, MAX_DOUBT = 0.01, 2, 4
LARGEST, FASTEST = 16.0, 1000.0
"""They bound the work of one move."""


@dataclass(slots=True)
class Mover:
    """All that a tick of movement reads and writes."""

    feet: glm.dvec3
    velocity: glm.dvec3
    body: Body
    player: Player

    @classmethod
    def of(cls, motion: Motion, player: Player) -> Self:
        body = Body(**dict(zip(BODY_FIELDS, motion.body, strict=True)))  # type: ignore[arg-type]
        body.width, body.height = (min(max(side, 0.01), LARGEST) for side in (body.width, body.height))
        body.step_height = min(max(body.step_height, 0), LARGEST)
        own = replace(player, jump_held=motion.jump_held, since_jump=motion.since_jump)
        return cls(glm.dvec3(*motion.feet), glm.dvec3(*motion.velocity), body, own)

    def advance(self, world: World, intent: Intent | None) -> None:
        """What the movement, gravity and collision systems do to it. With no intent, it only coasts."""
        if intent:
            switch_flight(self.player, self.body, intent, TICK)
            steer(self.velocity, self.body, intent, world.rules, TICK)
            if self.body.on_ground or column_at(self.feet) in world.blocks.chunks:
                fall(self.velocity, self.body, world.rules, TICK)
        self.velocity = glm.clamp(self.velocity, -FASTEST, FASTEST)
        if not move(self.feet, self.velocity, self.body, world.blocks, TICK):
            self.velocity = glm.dvec3()


class PredictionSystem(Mirror):
    """Sends the `Intent` as a `Step`, and acts on it. Reads `Motion`. Writes `Position` and `Body`.

    Each `Motion` is the truth as of some step, so the steps since are played again from it. If those before
    it would not have led there, something else is moving the body, and this just follows until they do.
    """

    def __init__(self, host: Host) -> None:
        self.host, self.motions = host, self.world.events.reader(Motion)
        position, body, player = components_of(host.player, Position, Body, Player)
        self.mover = Mover(+position.value, glm.dvec3(), replace(body), replace(player))
        self.sent: deque[tuple[int, Intent]] = deque(maxlen=MAX_REPLAYED)
        self.steps = 0
        self.last: Motion | None = None
        self.doubt, self.following = 0, False
        self.gap = glm.dvec3()

    def follow(self, dt: float) -> None:
        entity = self.host.player
        intent, position, player = components_of(entity, Intent, Position, Player)
        if motions := list(self.motions):
            for motion in motions[-MAX_DOUBT:]:
                self._judge(motion, player)
            self._correct(motions[-1], player)

        self.steps += 1
        if esper.has_component(entity, Dead):
            press(intent, Step(0))
        self.host.link.send(step := step_of(self.steps, intent))
        if self.steps % steps_a_packet(len(self.host.roster)) == 0:
            self.host.link.flush()
        press(wish := Intent(yaw=step.yaw, pitch=step.pitch), step)
        self.sent.append((self.steps, wish))

        self.mover.advance(self.world, None if self.following else wish)
        self.gap *= exp(-EASING * dt)
        if esper.has_component(entity, Riding):
            self.gap = position.value - self.mover.feet
        else:
            now = self.mover.feet + self.gap
            position.previous = position.value if glm.distance(position.value, now) < 4 * LEAP else now
            position.value = now
        body = esper.component_for_entity(entity, Body)
        for name in BODY_FIELDS:
            assign(body, name, getattr(self.mover.body, name))
        esper.component_for_entity(entity, Velocity).value = self.mover.velocity

    def _judge(self, motion: Motion, player: Player) -> None:
        before, self.last = self.last, motion
        steps = [intent for number, intent in self.sent if before and before.step < number <= motion.step]
        # Where the host held or skipped a step, a difference proves nothing.
        if before and steps and len(steps) == motion.tick - before.tick == motion.step - before.step:
            mover = Mover.of(before, player)
            for intent in steps:
                mover.advance(self.world, intent)
            strayed = glm.distance(mover.feet, glm.dvec3(*motion.feet)) > TOLERANCE
            self.doubt = min(self.doubt + 1, MAX_DOUBT) if strayed else max(self.doubt - 1, 0)
            self.following = self.doubt >= (1 if self.following else DOUBT)

    def _correct(self, motion: Motion, player: Player) -> None:
        drawn, self.mover = self.mover.feet + self.gap, Mover.of(motion, player)
        for number, intent in () if self.following else self.sent:
            if number > motion.step:
                self.mover.advance(self.world, intent)
        self.gap = drawn - self.mover.feet if glm.distance(drawn, self.mover.feet) < LEAP else glm.dvec3()
        riding = Riding(*motion.mount) if motion.mount else None
        if riding != esper.try_component(self.host.player, Riding):
            esper.try_remove_component(self.host.player, Riding)
            if riding:
                esper.add_component(self.host.player, riding)
