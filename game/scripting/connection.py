"""One script's socket: cutting its bytes into request lines, running them, and sending the replies.

Memory is bounded by backpressure. The server reads no more until the lines of the last read have run, and
runs no more until the last reply has been sent. So a script that sends too fast, or never reads, fills its
own socket's buffers and has to wait.
"""

import re
import socket
import time
from collections import deque
from contextlib import suppress

from components import GameError
from game.editing.jobs import Work
from game.process.sockets import receive_from_script, send
from game.scripting.script import Script

MAX_LINE_BYTES = 4096
READ_BYTES = 1 << 16
SET_BLOCK = b"world.setBlock("
FROM_A_BROWSER = re.compile(rb"\s*([\w!#$%&'*+.^`|~-]+ (/|\*|https?:|\S+ HTTP/)|\x16\x03)")
"""The start of a request in HTTP or TLS. Any web page can make a browser send one to this machine."""


class ScriptConnection:
    """Runs a script's lines in order. Lines that have arrived still run after the script disconnects."""

    def __init__(self, peer: socket.socket, script: Script) -> None:
        self.socket = peer
        self.script = script
        self.unsent = bytearray()
        """Reply bytes that the socket has not yet taken."""
        self.hung_up = False
        self._lines: deque[bytes] = deque()
        """Whole lines that are waiting to run."""
        self._partial_line = b""
        self._awaiting_first_line = True
        self._skipping_line = False
        """Whether the rest of a line that was too long is being thrown away."""
        self._work: Work[None] | None = None
        """The request that is part of the way through."""

    @property
    def busy(self) -> bool:
        """Whether any request has yet to finish."""
        return bool(self._lines or self._work)

    def receive(self) -> None:
        """Read what has arrived, and queue the whole lines in it."""
        if (data := receive_from_script(self.socket, READ_BYTES)) is None:
            return
        self.hung_up = not data
        if self._skipping_line:
            _, newline, data = data.partition(b"\n")
            self._skipping_line = not newline
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        if len(self._partial_line) > MAX_LINE_BYTES or self.hung_up:
            # The script's last line needs no newline, and a line that is too long is queued to be refused.
            lines.append(self._partial_line)
            self._partial_line = b""
            self._skipping_line = True
        lines = [line for line in lines if line.strip()]
        if self._awaiting_first_line and lines:
            if FROM_A_BROWSER.match(lines[0]):
                self.script.report_error("a connection that spoke HTTP was closed")
                self.hung_up = True
                return
            self._awaiting_first_line = False
        self._lines.extend(lines)

    def send(self) -> None:
        send(self.socket, self.unsent)

    def stop(self) -> None:
        """Abort the current request, and refuse all later ones.

        The socket stays open, because the `mcpi` client would loop for ever on a closed one.
        """
        self.script.stopped = True
        self.script.blocks.pending.clear()
        if self._work:
            with suppress(StopIteration):
                self._work.throw(GameError("the host stopped this script"))

    def run(self, deadline: float) -> None:
        """Run lines until the time is up, or a reply is waiting for the script to read it."""
        while self.busy and not self.unsent:
            self._work = self._work or self._run_next_lines()
            if next(self._work, None) is None:
                self._work = None
            if self.unsent:
                self.send()
            if time.perf_counter() >= deadline:
                return

    def _run_next_lines(self) -> Work[None]:
        """Run the leading `setBlock`s that can take the fast path, and then one line in the ordinary way."""
        lines, blocks = self._lines, self.script.blocks
        refusal = self.script.refusal()
        while lines and not refusal and lines[0].startswith(SET_BLOCK):
            arguments = lines[0].rstrip()[len(SET_BLOCK) : -1]
            if not blocks.try_fast_set_block(arguments):
                break
            lines.popleft()
        if lines:
            line = lines.popleft()
            if len(line) > MAX_LINE_BYTES:
                refusal = f"a line may be at most {MAX_LINE_BYTES:,} bytes long"
            reply = yield from self.script.handle(line.decode(errors="replace"), refusal)
            if reply is not None:
                self.unsent += reply.encode(errors="replace") + b"\n"
        if not lines:
            try:
                yield from blocks.flush()
            except GameError as error:
                self.script.report_error(str(error))
