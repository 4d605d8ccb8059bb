"""From a guest's steps to their player's intent."""

import esper

from components import Intent
from components.checked import assign
from components.players.player import Away
from game.network.protocol.inputs import ACTIONS_A_STEP, look_of, press
from game.network.protocol.messages import Button, Step, Turn
from game.network.server.remote import MAX_STEPS, Remote
from systems import System

PATIENCE = 20
"""Ticks for which keys stay down when no step has come."""
REVIEW_TICKS = 60
TAPS = Button.JUMP | Button.ATTACK | Button.USE


class GuestInputSystem(System):
    """Reads each `Remote`'s steps, one a tick however many are sent, so nobody can hurry. Writes `Intent`.

    When a step is late the last one is held, which leaves one more waiting from then on. So the queue
    grows until it covers the network's jitter, and it is shortened again if it never runs low.
    """

    def process(self, dt: float) -> None:
        ticks = self.world.clock.ticks
        for player, (remote, intent) in esper.get_components(Remote, Intent):
            if (intent.yaw, intent.pitch) != remote.look or intent.slot != remote.slot:
                self._report_turns(remote, intent)
            if len(remote.steps) > MAX_STEPS or remote.due(ticks, REVIEW_TICKS):
                self._shorten(remote)
            if len(remote.steps) < remote.spare:
                remote.spare = len(remote.steps)
            if remote.steps:
                # Until their first step they were loading, and nothing could hurt them.
                if not remote.last.number:
                    esper.try_remove_component(player, Away)
                self._act(remote, intent, remote.steps.popleft())
            else:
                remote.starved += 1
                if remote.starved == PATIENCE:
                    press(intent, Step(0))
            for _ in range(min(ACTIONS_A_STEP, len(remote.actions))) if remote.actions else ():
                if remote.actions[0][0] <= remote.last.number:
                    intent.actions.append(remote.actions.popleft()[1])

    def _shorten(self, remote: Remote) -> None:
        steps = remote.steps
        surplus = len(steps) - MAX_STEPS if len(steps) > MAX_STEPS else min(remote.spare, len(steps)) // 2
        for _ in range(surplus):
            skipped = steps.popleft()
            steps[0].buttons |= skipped.buttons & TAPS.value
        remote.spare = MAX_STEPS

    def _act(self, remote: Remote, intent: Intent, step: Step) -> None:
        """A look or a slot that the guest has not changed is left as a script or a mod may have set it."""
        before, remote.last, remote.starved = remote.last, step, 0
        press(intent, step)
        if step.yaw != before.yaw or step.pitch != before.pitch:
            remote.look = step.yaw % 360, step.pitch
            assign(intent, "yaw", remote.look[0])
            assign(intent, "pitch", step.pitch)
        if step.slot != before.slot:
            intent.slot = remote.slot = step.slot

    def _report_turns(self, remote: Remote, intent: Intent) -> None:
        look, slot = look_of(intent), intent.slot
        if (look, slot) != (remote.look, remote.slot):
            remote.link.send(
                Turn(None if look == remote.look else look, None if slot == remote.slot else slot)
            )
            remote.look, remote.slot = look, slot
