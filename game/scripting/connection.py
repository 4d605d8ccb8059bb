"""One script's socket: lines in, replies out, and a bound on both."""

import re
import socket
import time
from collections import deque
from contextlib import suppress

from components import GameError
from game.editing.editor import Work
from game.process.sockets import receive_from_script, send
from game.scripting.script import Script

MAX_LINE = 4096
READ_SIZE = 1 << 16
"""Nothing more is read until the lines of the last read are done, so a script that runs ahead just waits."""
SET_BLOCK = b"world.setBlock("
FROM_A_BROWSER = re.compile(rb"\s*([\w!#$%&'*+.^`|~-]+ (/|\*|https?:|\S+ HTTP/)|\x16\x03)")
"""The start of a request in HTTP or TLS. Any web page can make a browser send one to this machine."""


class Connection:
    """Its lines are carried out in order, and the last of them even after the script has gone."""

    def __init__(self, peer: socket.socket, script: Script) -> None:
        self.socket, self.script = peer, script
        self.unsent = bytearray()
        self.hung_up = False
        self._lines: deque[bytes] = deque()
        self._partial, self._first, self._skipping = b"", True, False
        self._work: Work[None] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._lines or self._work)

    def receive(self) -> None:
        if (data := receive_from_script(self.socket, READ_SIZE)) is None:
            return
        self.hung_up = not data
        if self._skipping:
            _, newline, data = data.partition(b"\n")
            self._skipping = not newline
        *lines, self._partial = (self._partial + data).split(b"\n")
        if len(self._partial) > MAX_LINE or self.hung_up:
            lines.append(self._partial)
            self._partial, self._skipping = b"", True
        lines = [line for line in lines if line.strip()]
        if self._first and lines and FROM_A_BROWSER.match(lines[0]):
            self.script.complain("a connection that spoke HTTP was closed")
            self.hung_up = True
            return
        self._first &= not lines
        self._lines.extend(lines)

    def send(self) -> None:
        send(self.socket, self.unsent)

    def stop(self) -> None:
        """Refuse all that it asks from now on. Hanging up would leave its client spinning for ever."""
        self.script.stopped = True
        self.script.blocks.pending.clear()
        if self._work:
            with suppress(StopIteration):
                self._work.throw(GameError("the host stopped this script"))

    def work(self, deadline: float) -> None:
        """Carry out lines until the time is up, or a reply is waiting for the script to read it."""
        while self.busy and not self.unsent:
            self._work = self._work or self._next_lines()
            if next(self._work, None) is None:
                self._work = None
            if self.unsent:
                self.send()
            if time.perf_counter() >= deadline:
                return

    def _next_lines(self) -> Work[None]:
        lines, blocks, barred = self._lines, self.script.blocks, self.script.barred()
        while (
            lines
            and not barred
            and lines[0].startswith(SET_BLOCK)
            and blocks.set_quickly(lines[0].rstrip()[len(SET_BLOCK) : -1])
        ):
            lines.popleft()
        if lines:
            line = lines.popleft()
            refusal = f"a line may be at most {MAX_LINE:,} bytes long" if len(line) > MAX_LINE else barred
            if (reply := (yield from self.script.answer(line.decode(errors="replace"), refusal))) is not None:
                self.unsent += reply.encode(errors="replace") + b"\n"
        if not lines:
            try:
                yield from blocks.flush()
            except GameError as error:
                self.script.complain(str(error))
