"""Scripted guests, who walk, jump, build and dig. They read all that they are sent, but keep no world.

Its arguments are an address and a count. For each line of input, it prints the bytes that each has had
since the last, with and without columns.
"""

import json
import select
import sys
import time
from random import Random

from components.rules import TICK
from game.network.client.joining import Invitation, join
from game.network.protocol.link import Link
from game.network.protocol.messages import Button, Column, Step
from game.network.protocol.send_rate import steps_a_packet


class Bot:
    def __init__(self, link: Link, number: int) -> None:
        self.link, self.steps, self.terrain, self.counted = link, 0, 0, 0
        self.dice = Random(number)
        self.yaw, self.phase = self.dice.uniform(0, 360), self.dice.randrange(60)

    def tick(self, players: int) -> None:
        self.steps += 1
        self.terrain += sum(len(each.ids) for each in self.link.receive(1 << 16) if isinstance(each, Column))
        self.yaw = (self.yaw + self.dice.uniform(-0.5, 0.6)) % 360
        # Once a second it places a block behind itself, and once it breaks what is in its way.
        moment = (self.steps + self.phase) % 60
        if moment == 0:
            step = Step(self.steps, -1, 0, (self.yaw + 180) % 360, -40, buttons=Button.USE | Button.JUMP)
        else:
            step = Step(self.steps, 1, 0, self.yaw, -20, buttons=Button.JUMP | Button.ATTACK * (moment == 30))
        self.link.send(step)
        self.link.keep_alive()
        if self.steps % steps_a_packet(players) == 0:
            self.link.flush()

    def report(self) -> tuple[int, int]:
        total, terrain = self.link.received - self.counted, self.terrain
        self.counted, self.terrain = self.link.received, 0
        return total, total - terrain


def main() -> None:
    bots: list[Bot] = []
    due = time.perf_counter()
    while True:
        if len(bots) < int(sys.argv[2]):
            bots.append(Bot(join(Invitation(sys.argv[1], f"Bot{len(bots)}"), 8).link, len(bots)))
            due = time.perf_counter()
        for bot in bots:
            bot.tick(len(bots))
        due += TICK
        if select.select([sys.stdin], [], [], max(due - time.perf_counter(), 0))[0]:
            if not sys.stdin.readline():
                return
            print(json.dumps([bot.report() for bot in bots]), flush=True)


if __name__ == "__main__":
    main()
