"""Applying guests' input on the host: each `Step` is played exactly once, and in order.

Steps arrive unevenly. On a tick with none, the guest's body is paused: to guess at their keys would move them
where they never went. The steps that then arrive together are made up for in one of two ways:

- Those that only move the body are played a few to a tick, but only as many as the ticks that were missed,
  so no guest ever gets ahead of the clock.
- Any other needs every system, and so a tick of its own. The guest is told of the backlog, and slows their
  own clock until it has gone (time dilation).
"""

import esper
from pyglm import glm

from components import Body, CloseScreen, Dead, Hand, Intent, Player, Position, Riding, Velocity
from components.checked import set_unchecked
from components.ecs import components_by_type, components_of
from components.players.player import Away
from game.network.protocol.inputs import apply_keys, bounded_look, decode_sighting
from game.network.protocol.messages import ButtonBits, OverrideInput, Step
from game.network.protocol.wire_types import MAX_NUMBER
from game.network.server.remote import Remote
from systems import System
from systems.shared.physics.locomotion import end_fall
from systems.shared.physics.movement_steps import MovementState, advance
from systems.shared.rails.carts import is_in_a_cart

HOLD_KEYS_TICKS = 20
"""With no step, mods go on seeing the buttons as they were for this long."""
RESERVE_STEPS = 4
"""This many may wait with no catching up. They cover the network's jitter."""
MAX_EXTRA_STEPS_PER_TICK = 2
RESTING_SPEED = 1e-3
"""Blocks a second."""
HAND_BUTTONS = (ButtonBits.ATTACK | ButtonBits.USE).value
PASSENGER_BUTTONS = HAND_BUTTONS | ButtonBits.SNEAK.value


class GuestInputSystem(System):
    """Reads each `Remote`'s steps. Writes `Intent` and `Body.paused`, and removes `Away`.

    While a guest catches up it also moves their body, and emits `Landed`. Sends `OverrideInput`.
    """

    def process(self, dt: float) -> None:
        boundary = self.world.blocks.boundary
        for player, (remote, intent, body) in esper.get_components(Remote, Intent, Body):
            if boundary and not _only_steps(remote, body):
                boundary.watch_entity(player, Body, Position, Velocity, Player)
            if body.paused:
                _keep_strongest_push(player, remote)
            if remote.has_left and not remote.steps:
                let_go(player)
                continue
            if (intent.yaw, intent.pitch) != remote.look or intent.slot != remote.slot:
                _send_overrides(remote, intent)
            if not remote.steps:
                _wait(player, remote, intent, body)
                continue
            # Until their first step they were loading, and nothing could hurt them.
            if not (remote.last_step.number or remote.has_left):
                esper.try_remove_component(player, Away)
            set_unchecked(body, "paused", False)
            waiting = len(remote.steps)
            if waiting > RESERVE_STEPS and is_in_a_cart(self.world, player):
                _skip_idle_steps(remote, intent)
            elif waiting > RESERVE_STEPS:
                self._catch_up(player, remote, intent, body)
            remote.backlog = waiting if len(remote.steps) == waiting else 0
            _apply_next_step(remote, intent)

    def _catch_up(self, player: int, remote: Remote, intent: Intent, body: Body) -> None:
        """Play extra steps, for as long as they would involve no system but those of movement."""
        parts = components_by_type(player)
        hand, velocity = parts[Hand], parts[Velocity]
        if Riding in parts or hand.melee_cooldown > 0:
            return
        for _ in range(min(len(remote.steps) - RESERVE_STEPS, MAX_EXTRA_STEPS_PER_TICK)):
            step, action = remote.steps[0]
            previous = remote.last_step
            uses_hands = (step.buttons | previous.buttons) & HAND_BUTTONS
            if action or uses_hands or step.held or previous.held or body.submerged:
                return
            # Standing still gains nothing, so it is free. That makes up for a guest's clock that runs fast.
            presses_nothing = not (step.forward or step.strafe or step.buttons)
            if not (presses_nothing and body.on_ground and glm.length(velocity.value) < RESTING_SPEED):
                if remote.credit < 1:
                    return
                remote.credit -= 1
            _apply_next_step(remote, intent)
            if Dead not in parts:
                state = MovementState(parts[Position].value, velocity.value, body, parts[Player])
                advance(state, self.world, intent, current_dt=0.0, max_speed=MAX_NUMBER)
                velocity.value = state.velocity
                if body.fallen and body.on_ground:
                    end_fall(self.world, player, velocity.value, body)


def let_go(player: int) -> None:
    """Untie a player from a guest who has left, and let go of their keys."""
    esper.remove_component(player, Remote)
    intent, body = components_of(player, Intent, Body)
    apply_keys(intent, Step(0))
    intent.sighting = None
    intent.actions.append(CloseScreen())
    body.paused = False


def _only_steps(remote: Remote, body: Body) -> bool:
    """Whether this tick just plays a guest's next step, which changes nothing but their `Intent`."""
    return 0 < len(remote.steps) <= RESERVE_STEPS and not body.paused and remote.last_step.number > 0


def _skip_idle_steps(remote: Remote, intent: Intent) -> None:
    """A cart has rolled on without its passenger's steps, so those that do nothing need not be made up."""
    while len(remote.steps) > RESERVE_STEPS:
        step, action = remote.steps[0]
        previous = remote.last_step
        if action or step.held or previous.held or (step.buttons | previous.buttons) & PASSENGER_BUTTONS:
            return
        _apply_next_step(remote, intent)


def _wait(player: int, remote: Remote, intent: Intent, body: Body) -> None:
    """A tick with no step."""
    if not remote.last_step.number:
        return
    if not body.paused:
        body.paused = True
        remote.paused_velocity = glm.dvec3(esper.component_for_entity(player, Velocity).value)
        remote.push = glm.dvec3()
    remote.backlog = 0
    remote.ticks_without_step += 1
    remote.add_credit(1)
    # A rider's keys stay down, or their mount would have lost its speed when it goes on.
    if remote.ticks_without_step == HOLD_KEYS_TICKS and not esper.has_component(player, Riding):
        apply_keys(intent, Step(0))  # An empty step lets go of every key.


def _keep_strongest_push(player: int, remote: Remote) -> None:
    """Of the changes to a paused body's velocity, keep only the largest that was made in one tick.

    So a blow or a blast still counts, but a mod's steady thrust does not pile up while gravity waits.
    """
    velocity = esper.component_for_entity(player, Velocity)
    push = velocity.value - remote.paused_velocity - remote.push
    remote.push = max(remote.push, push, key=glm.length)
    velocity.value = remote.paused_velocity + remote.push


def _apply_next_step(remote: Remote, intent: Intent) -> None:
    """A look or a slot that the guest has not changed is left as a script or a mod may have set it."""
    step, action = remote.steps.popleft()
    previous = remote.last_step
    remote.last_step = step
    remote.ticks_without_step = 0
    apply_keys(intent, step)
    if step.yaw != previous.yaw or step.pitch != previous.pitch:
        yaw = step.yaw % 360
        remote.look = yaw, step.pitch
        set_unchecked(intent, "yaw", yaw)
        set_unchecked(intent, "pitch", step.pitch)
    if step.slot != previous.slot:
        intent.slot = remote.slot = step.slot
    if action:
        intent.actions.append(action)
    set_unchecked(intent, "sighting", decode_sighting(step.seen, action) if step.seen else None)


def _send_overrides(remote: Remote, intent: Intent) -> None:
    """Tell a guest that something on the host has turned their player, or chosen their slot."""
    if remote.steps and remote.steps[0][0].slot == intent.slot:
        remote.slot = intent.slot  # They predicted it, and may have chosen another since.
    look = bounded_look(intent)
    new_look = look if look != remote.look else None
    new_slot = intent.slot if intent.slot != remote.slot else None
    if new_look is not None or new_slot is not None:
        remote.link.send(OverrideInput(new_look, new_slot))
        remote.look = look
        remote.slot = intent.slot
