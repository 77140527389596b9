"""What players, coaches and monitors have in common."""

import socket
from typing import TYPE_CHECKING

from playbook.protocol.server_parameters import parameter_messages

if TYPE_CHECKING:
    from playbook.sim.serve.server import Server

Address = tuple[str, int]
VERSIONS = (18, 19)
NAME = r"[-+\w]{1,15}"
NUMBER = r"[-+]?(?:\d{1,20}(?:\.\d{1,30})?|\.\d{1,30})(?:[eE](?:-\d{1,3}|\+?\d\d?))?"


class Refusal(Exception):
    """The server's word for why it turns a message down."""

    def __init__(self, word: str, kind: str = "error") -> None:
        super().__init__(f"({kind} {word})")


class Client:
    """Each has a socket of its own, from which the server answers."""

    label = ""  # in the command log
    overhears = False  # hears every player
    thinks = False  # is waited for in synchronous mode

    def __init__(self, server: "Server", address: Address, version: int) -> None:
        self.server, self.sim, self.address, self.version = server, server.sim, address, version
        self.gone = False
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind((server.host, 0))
        self.socket.connect(address)
        self.socket.setblocking(False)

    def send(self, text: str) -> None:
        try:
            self.socket.send(text.encode("latin-1") + b"\0")
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True

    def send_parameters(self) -> None:
        for message in parameter_messages(self.sim.params, self.server.options.announced, self.version):
            self.send(message)

    def receive(self, datagram: bytes) -> None:
        """Raises a `Refusal` for the sender to hear."""
        raise NotImplementedError

    def report(self) -> None:
        """Tell of the step that has just been made."""
        raise NotImplementedError

    def hear_referee(self, time: int, text: str) -> None:
        self.send(f"(hear {time} referee {text})")

    def hear_of_change(self, index: int, kind: int) -> None:
        """A player has a new type."""

    def close(self) -> None:
        self.socket.close()
