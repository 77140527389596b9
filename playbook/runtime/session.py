"""One agent's side of a match over UDP: when to listen, and when to act."""

import contextlib
import errno
import logging
import os
import select
import socket
import struct
import time

from playbook.modes import LEFT, RIGHT
from playbook.params import Params
from playbook.protocol.messages import Complaint, TimedCall, read_message, read_parameters
from playbook.protocol.text import MAX_DATAGRAM, Text
from playbook.protocol.wire import NEWER, RARE, THINK, Wire, take
from playbook.runtime.echoes import drop_echoes
from playbook.runtime.lifeline import Lifeline
from playbook.runtime.link import Link
from playbook.runtime.pump import receive
from playbook.senses import Notice

log = logging.getLogger(__name__)

SILENCE = 7.0  # seconds without a datagram after which the server is taken to be gone
NUDGE = 0.2  # seconds of silence after which a (think) or a (done) is taken to be lost
OUTWAIT = 7  # such silences last longer than a synchronous server waits for anybody
SEE_WAIT, HEAR_WAIT = 0.3, 0.1  # how far into a real-time step we wait for a see that is due, or else for speech


def params_of(link: Link) -> Params:
    params = Params()
    for text in link.greeting:
        read_parameters(text, params)
    return params


class Session:
    """The receiving loop. A subclass says what to do with a notice and with a step."""

    def __init__(self, link: Link, lifeline: Lifeline) -> None:
        self.link, self.lifeline = link, lifeline
        self.params = params_of(link)
        self.side = LEFT if link.side == "l" else RIGHT
        self.wire = Wire(synch=self.params.synch_mode)
        self.wire.reader.side, self.wire.reader.name = self.side, link.seat.name.encode()
        self.behind = True  # later steps may be waiting in the socket
        self._inbox = bytes_of(self.wire.received)[:MAX_DATAGRAM]
        self._poll = select.poll()
        self._poll.register(link.socket, select.POLLIN)
        self._call_time = 0
        self._complaints: set[Complaint] = set()

    def introduce(self) -> None:
        """Send the commands that set the connection up. They do no harm twice."""
        raise NotImplementedError

    def notify(self, notice: Notice) -> None:
        raise NotImplementedError

    def act(self) -> None:
        """Answer the step that has been gathered, and end it."""
        raise NotImplementedError

    def skip(self) -> None:
        """End the step that has been gathered without an answer, because a later one is here."""
        self.wire.gathering = False

    def patience(self) -> float:
        """The share of a real-time step for which to wait for more of it."""
        return 0.0

    def run(self) -> None:
        """Play until the server is gone."""
        for text in [*self.link.greeting, *self.lifeline.recall()]:
            self._read(text)
        with contextlib.suppress(ConnectionError, TimeoutError):
            drop_echoes(self.link.socket)
            self.introduce()
            if self.params.synch_mode:
                self._run_synchronous()
            else:
                self._run_real_time()

    def _run_synchronous(self) -> None:
        self.link.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", 0, int(NUDGE * 1e6)))
        wire, descriptor, silences, lossy = self.wire, self.link.socket.fileno(), 0, False
        while True:
            kind = receive(wire, descriptor)
            if kind == THINK:
                silences = 0
                if self.behind and self._poll.poll(0):
                    continue
                self.behind = False
                if wire.gathering:
                    self.act()
                else:
                    lossy |= wire.time >= 0
                    self.link.send("(done)")
            elif kind > 0:
                silences = 0
                lossy |= kind == NEWER and not self.behind
                self._handle(kind, wire.size)
            elif kind == -errno.EAGAIN:
                silences += 1
                self._check_silence(silences)
                if wire.gathering:
                    self.act()
                elif lossy or self.behind or silences % OUTWAIT == 0:  # a needless one could count for the next step
                    self.link.send("(done)")
            elif kind != -errno.EINTR:
                raise OSError(-kind, os.strerror(-kind))

    def _run_real_time(self) -> None:
        read, inbox, wire = self.link.socket.recv_into, self._inbox, self.wire
        step, began, silences = self.params.simulator_step / 1000.0, 0.0, 0
        while True:
            wait = max(0.0, began + step * self.patience() - time.monotonic()) if wire.gathering else NUDGE
            if self._poll.poll(wait * 1000.0):
                size, was_gathering, silences = read(inbox), wire.gathering, 0
                kind = take(wire, size)
                if kind == NEWER or not was_gathering:
                    began = time.monotonic()
                self._handle(kind, size)
            elif wire.gathering:
                self.act()
            else:
                silences += 1
                self._check_silence(silences)
                self.link.send("(done)")  # means nothing in real time, but a closed port answers it

    def _check_silence(self, silences: int) -> None:
        if silences * NUDGE > SILENCE:
            raise TimeoutError
        if self.wire.time < 0:  # a coach whose (eye on) was lost would never be sent anything
            self.introduce()

    def _handle(self, kind: int, size: int) -> None:
        if kind == NEWER:
            self.skip()
            take(self.wire, size)
        elif kind == RARE:
            text = bytes(self._inbox[:size]).partition(b"\0")[0].decode("latin-1")
            if self._read(text):
                self.lifeline.note(text)

    def _read(self, text: str) -> bool:
        """Whether the message told the agent something."""
        message = read_message(text, self.link.side)
        if isinstance(message, Complaint):
            if message not in self._complaints and len(self._complaints) < 100:
                self._complaints.add(message)
                log.warning("%s: the server says: %s %s", self.link.seat, message.kind, message.text)
            return False
        if isinstance(message, TimedCall):
            if message.time < self._call_time:  # overtaken by a later call
                return False
            self._call_time, message = message.time, message.call
        if message is not None:
            self.notify(message)
        return message is not None


def bytes_of(text: Text) -> memoryview:
    return memoryview(text).cast("B")[Text.dtype.fields["raw"][1] :]  # type: ignore[index]
