"""Applying guests' input on the host: one `Step` on each tick becomes their player's `Intent`.

Steps arrive unevenly, so each guest's wait in an adaptive jitter buffer. When a step is late the last one is
held, which leaves one more waiting from then on. So the queue grows until it covers the network's jitter.
If it never runs low it is only adding delay, and it is trimmed.
"""

import esper

from components import Intent
from components.checked import set_unchecked
from components.players.player import Away
from game.network.protocol.inputs import MAX_ACTIONS_PER_STEP, apply_keys, bounded_look
from game.network.protocol.messages import ButtonBits, OverrideInput, Step
from game.network.server.remote import MAX_QUEUED_STEPS, Remote
from systems import System

HOLD_KEYS_TICKS = 20
"""How long keys stay down when no step has come."""
TRIM_INTERVAL_TICKS = 60
TAPPED_BUTTONS = ButtonBits.JUMP | ButtonBits.ATTACK | ButtonBits.USE
"""These may be down for only one step, so a step that is skipped passes them on to the next."""


class GuestInputSystem(System):
    """Reads each `Remote`'s steps. Writes `Intent`, and removes `Away`. Sends `OverrideInput`.

    It applies one step a tick however many are sent, so that a guest cannot move faster by sending more.
    """

    def process(self, dt: float) -> None:
        ticks = self.world.clock.ticks
        for player, (remote, intent) in esper.get_components(Remote, Intent):
            if (intent.yaw, intent.pitch) != remote.look or intent.slot != remote.slot:
                _send_overrides(remote, intent)
            if len(remote.steps) > MAX_QUEUED_STEPS or remote.is_due(ticks, TRIM_INTERVAL_TICKS):
                _trim_queue(remote)
            if len(remote.steps) < remote.fewest_queued:
                remote.fewest_queued = len(remote.steps)
            if remote.steps:
                # Until their first step they were loading, and nothing could hurt them.
                if not remote.last_step.number:
                    esper.try_remove_component(player, Away)
                _apply_step(remote, intent, remote.steps.popleft())
            else:
                remote.ticks_without_step += 1
                if remote.ticks_without_step == HOLD_KEYS_TICKS:
                    apply_keys(intent, Step(0))  # An empty step lets go of every key.
            if remote.actions:
                _apply_actions(remote, intent)


def _trim_queue(remote: Remote) -> None:
    """Skip the steps that are over the limit, or else half of those that were never needed as a reserve."""
    steps = remote.steps
    if len(steps) > MAX_QUEUED_STEPS:
        surplus = len(steps) - MAX_QUEUED_STEPS
    else:
        surplus = min(remote.fewest_queued, len(steps)) // 2
    for _ in range(surplus):
        skipped = steps.popleft()
        steps[0].buttons |= skipped.buttons & TAPPED_BUTTONS.value
    remote.fewest_queued = MAX_QUEUED_STEPS


def _apply_step(remote: Remote, intent: Intent, step: Step) -> None:
    """A look or a slot that the guest has not changed is left as a script or a mod may have set it."""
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


def _apply_actions(remote: Remote, intent: Intent) -> None:
    """Pass on a few of the one-shot actions whose steps have been reached."""
    for _ in range(min(MAX_ACTIONS_PER_STEP, len(remote.actions))):
        step_number, action = remote.actions[0]
        if step_number > remote.last_step.number:
            return
        remote.actions.popleft()
        intent.actions.append(action)


def _send_overrides(remote: Remote, intent: Intent) -> None:
    """Tell a guest that something on the host has turned their player, or chosen their slot."""
    look = bounded_look(intent)
    new_look = look if look != remote.look else None
    new_slot = intent.slot if intent.slot != remote.slot else None
    if new_look is not None or new_slot is not None:
        remote.link.send(OverrideInput(new_look, new_slot))
        remote.look = look
        remote.slot = intent.slot
