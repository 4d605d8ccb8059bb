"""From a guest's steps to their player's intent."""

import esper

from components import Away, Intent
from game.network.host.remote import MOST_STEPS, Remote
from game.network.messages import Button, Step, Turn
from game.network.steps import ACTIONS_A_STEP, look_of, press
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
        for player, (remote, intent) in esper.get_components(Remote, Intent):
            self._report_turns(remote, intent)
            steps = remote.steps
            remote.spare = min(remote.spare, len(steps))
            surplus = len(steps) - MOST_STEPS
            if remote.due(self.world.clock.ticks, REVIEW_TICKS):
                surplus, remote.spare = max(surplus, remote.spare // 2), MOST_STEPS
            for _ in range(min(surplus, len(steps) - 1)):
                skipped = steps.popleft()
                steps[0].buttons |= skipped.buttons & TAPS.value
            remote.starved = 0 if steps else remote.starved + 1
            if steps:
                self._act(remote, intent, steps.popleft())
                # Until their first step they were loading, and nothing could hurt them.
                if esper.has_component(player, Away):
                    esper.remove_component(player, Away)
            elif remote.starved == PATIENCE:
                press(intent, Step(0))
            for _ in range(ACTIONS_A_STEP):
                if remote.actions and remote.actions[0][0] <= remote.last.number:
                    intent.actions.append(remote.actions.popleft()[1])

    def _act(self, remote: Remote, intent: Intent, step: Step) -> None:
        """A look or a slot that the guest has not changed is left as a script or a mod may have set it."""
        before, remote.last = remote.last, step
        press(intent, step)
        if (step.yaw, step.pitch) != (before.yaw, before.pitch):
            intent.yaw, intent.pitch = step.yaw, step.pitch
            remote.look = look_of(intent)
        if step.slot != before.slot:
            intent.slot = remote.slot = step.slot

    def _report_turns(self, remote: Remote, intent: Intent) -> None:
        look, slot = look_of(intent), intent.slot
        if (look, slot) != (remote.look, remote.slot):
            remote.link.send(
                Turn(None if look == remote.look else look, None if slot == remote.slot else slot)
            )
            remote.look, remote.slot = look, slot
