"""Scripted guests, who walk, jump, build and dig. They read all that they are sent, but keep no world.

Its arguments are an address and a count. For each line of input, it prints the bytes that each bot has
received since the last line, with and without columns.
"""

import json
import select
import sys
import time
from random import Random

from components.rules import TICK, TICKS_PER_SECOND
from game.network.client.joining import join
from game.network.client.request import JoinRequest
from game.network.protocol.link import Link
from game.network.protocol.messages import ButtonBits, ColumnBlocks, Step
from game.network.protocol.send_rate import steps_per_packet

VIEW_DISTANCE = 8
READ_BYTES = 1 << 16


class Bot:
    """One guest, who wanders. Once a second it places a block behind itself, and once it digs ahead."""

    def __init__(self, link: Link, number: int) -> None:
        self.link = link
        self.steps = 0
        self.terrain_bytes = 0
        """Received since the last report."""
        self.reported_bytes = 0
        self.random = Random(number)
        self.yaw = self.random.uniform(0, 360)
        self.tick_offset = self.random.randrange(TICKS_PER_SECOND)

    def tick(self, players: int) -> None:
        self.steps += 1
        for message in self.link.receive(READ_BYTES):
            if isinstance(message, ColumnBlocks):
                self.terrain_bytes += len(message.ids)
        self.yaw = (self.yaw + self.random.uniform(-0.5, 0.6)) % 360
        self.link.send(self._next_step())
        self.link.keep_alive()
        if self.steps % steps_per_packet(players) == 0:
            self.link.flush()

    def report(self) -> tuple[int, int]:
        """The bytes received since the last report: in all, and without columns."""
        total = self.link.received - self.reported_bytes
        without_terrain = total - self.terrain_bytes
        self.reported_bytes = self.link.received
        self.terrain_bytes = 0
        return total, without_terrain

    def _next_step(self) -> Step:
        tick_in_second = (self.steps + self.tick_offset) % TICKS_PER_SECOND
        buttons = ButtonBits.JUMP
        if tick_in_second == 0:
            behind = (self.yaw + 180) % 360
            return Step(self.steps, forward=-1, yaw=behind, pitch=-40, buttons=buttons | ButtonBits.USE)
        if tick_in_second == TICKS_PER_SECOND // 2:
            buttons |= ButtonBits.ATTACK
        return Step(self.steps, forward=1, yaw=self.yaw, pitch=-20, buttons=buttons)


def main() -> None:
    address = sys.argv[1]
    count = int(sys.argv[2])
    bots: list[Bot] = []
    next_tick = time.perf_counter()
    while True:
        if len(bots) < count:
            joined = join(JoinRequest(address, f"Bot{len(bots)}"), VIEW_DISTANCE)
            bots.append(Bot(joined.link, len(bots)))
            next_tick = time.perf_counter()
        for bot in bots:
            bot.tick(len(bots))
        next_tick += TICK
        has_input, _, _ = select.select([sys.stdin], [], [], max(next_tick - time.perf_counter(), 0))
        if has_input:
            if not sys.stdin.readline():
                return
            print(json.dumps([bot.report() for bot in bots]), flush=True)


if __name__ == "__main__":
    main()
