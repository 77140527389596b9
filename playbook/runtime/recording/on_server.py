"""Recording a team that plays on a server: each player from his own process, the truth as a monitor."""

import contextlib
import functools
import logging
import socket
from collections.abc import Iterator
from multiprocessing.connection import Connection, wait
from pathlib import Path

from playbook.commands import Command
from playbook.kernels.warm import warm_up
from playbook.protocol.monitor import BYE, HELLO, MonitorEar
from playbook.protocol.text import MAX_DATAGRAM
from playbook.runtime.link import ATTEMPTS, RESEND
from playbook.runtime.player import Player
from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder
from playbook.runtime.sidecar import sidecar
from playbook.senses import Notice, Senses

log = logging.getLogger(__name__)


class RecordingObserver:
    """For `play_team(observe=functools.partial(RecordingObserver, path), tracing=True)`."""

    def __init__(self, path: Path, player: Player) -> None:
        self._recorder = PlayerRecorder(path, player)

    def notice(self, notice: Notice) -> None:
        """A traced player keeps his notices himself."""

    def step(self, senses: Senses, command: Command | None) -> None:
        self._recorder.record()

    def close(self) -> None:
        self._recorder.close()


def _connect(link: socket.socket, server: tuple[str, int]) -> bool:
    with contextlib.suppress(OSError, UnicodeError):  # the team's own attempt to join names the cause
        for _ in range(ATTEMPTS):
            link.sendto(HELLO, server)
            if wait([link], RESEND):
                link.connect(link.recvfrom(MAX_DATAGRAM)[1])  # the server answers from a port that is ours alone
                return True
    return False


def _monitor(path: Path, link: socket.socket, line: Connection) -> None:
    ear = MonitorEar()
    with TruthRecorder(path) as recorder, contextlib.suppress(ConnectionError):
        try:
            while (ready := wait([link, line], RESEND)) != [line]:
                if not ready:
                    recorder.flush()
                elif ear.hear(link.recv(MAX_DATAGRAM)):
                    recorder.record(ear.truth, ear.names)
        finally:
            link.send(BYE)


@contextlib.contextmanager
def recording_truth(path: Path, host: str, port: int) -> Iterator[None]:
    """Append what a monitor of the server sees to the recording, for as long as the `with` block lasts."""
    warm_up()
    with contextlib.ExitStack() as stack:
        link = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)  # a synchronous server waits for no monitor
        if _connect(link, (host, port)):
            stack.enter_context(sidecar(functools.partial(_monitor, path, link)))
        else:
            log.warning("no server at %s:%d lets a monitor in, so the truth is not recorded", host, port)
        yield
