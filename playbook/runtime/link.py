"""Joining a server over UDP. It imports nothing heavy, so that a bundle's agent can send its init at once."""

import contextlib
import re
import socket
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from playbook.errors import PlaybookError

VERSIONS = (18, 19)
GOALIE, COACH = 1, 12  # an agent's number is his shirt, or 12 for the coach
RESEND = 1.5  # seconds
GREETING = 0.5  # seconds after its first word by which all of the greeting has come
ATTEMPTS = 3

_NAME = re.compile(r"[A-Za-z0-9+_-]{1,15}")
_WELCOME = re.compile(r"\((?:init|reconnect) ([lr]) (?:(\d\d?) )?(\w+)\)")
_PARAMETERS = re.compile(r"\((server_param|player_param|player_type \(id \d+\))")
_TYPE_COUNT = re.compile(r"\(player_types (\d\d?)\)")
_REFUSAL = re.compile(r"\(error (?!only_init_allowed)(.*)\)")
_REASONS = {
    "no_more_team": "two other teams are already playing",
    "no_more_player_or_goalie_or_illegal_client_version": "the team is full, already has a goalie, or the server is "
    "too old for this protocol; to play the same team twice, give one of them another --name",
    "already_have_coach": "the team already has a coach",
    "no_such_team": "no player of this team is connected",
    "conflict_with_fixed_teamname": "the server expects other team names",
}


class Refused(PlaybookError):
    def __init__(self, seat: "Seat", code: str) -> None:
        super().__init__(f"the server refused {seat}: {_REASONS.get(code, code.replace('_', ' '))} ({code})")
        self.code = code


class Seat(NamedTuple):
    """Where and as whom one agent asks to play."""

    host: str
    port: int
    name: str
    number: int
    version: int = 19

    def __str__(self) -> str:
        return f"{self.name} {'coach' if self.number == COACH else self.number}"


class Link(NamedTuple):
    """An accepted agent. The socket is connected, so the kernel drops datagrams from any other address."""

    socket: socket.socket
    seat: Seat  # with the number that the server gave
    side: str  # "l" or "r"
    mode: str  # the play mode on joining
    greeting: list[str]  # the parameter messages, and whatever notices came with them

    def send(self, text: str) -> None:
        self.socket.send(text.encode() + b"\0")

    def leave(self) -> None:
        _leave(self.socket)


def check_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise PlaybookError(f"bad team name {name!r}: it takes 1 to 15 letters, digits, '+', '-' or '_'")
    return name


def _leave(sock: socket.socket) -> None:
    with sock, contextlib.suppress(OSError):
        sock.send(b"(bye)\0")


def _resolve(seat: Seat) -> tuple[str, int]:
    try:
        return socket.gethostbyname(seat.host), seat.port
    except (OSError, UnicodeError) as error:
        raise PlaybookError(f"cannot find the host {seat.host!r}: {error}") from error


def _arrivals(sock: socket.socket, seconds: float) -> Iterator[tuple[str, tuple[str, int]]]:
    deadline = time.monotonic() + seconds
    with contextlib.suppress(TimeoutError):
        while (left := deadline - time.monotonic()) > 0.0:
            sock.settimeout(left)
            data, sender = sock.recvfrom(8192)
            yield data.rstrip(b"\0").decode("latin-1"), sender


def _ask(sock: socket.socket, seat: Seat, request: str) -> str:
    """Send the request until the server answers, connect to the port it answers from, and give its first word."""
    server = _resolve(seat)
    for _ in range(ATTEMPTS):
        sock.sendto(request.encode() + b"\0", server)
        for text, sender in _arrivals(sock, RESEND):
            if sender[0] == server[0] or (sender[0].startswith("127.") and server[0].startswith("127.")):
                if refusal := _REFUSAL.match(text):
                    raise Refused(seat, refusal[1])
                if _WELCOME.match(text) or _PARAMETERS.match(text):
                    sock.connect(sender)
                    return text
    raise PlaybookError(f"no server answers at {seat.host}:{seat.port}; start rcssserver or `playbook serve` first")


class _Greeting:
    """What the server says to a newcomer, gathered over as many attempts as it takes."""

    def __init__(self) -> None:
        self.welcome: re.Match[str] | None = None
        self.parameters: dict[str, str] = {}
        self.notices: list[str] = []

    @property
    def complete(self) -> bool:
        types = _TYPE_COUNT.search(self.parameters.get("player_param", ""))
        return bool(self.welcome and types and len(self.parameters) >= 2 + int(types[1]))

    def add(self, text: str) -> None:
        if welcome := _WELCOME.match(text):
            self.welcome = welcome
        elif found := _PARAMETERS.match(text):
            self.parameters[found[1]] = text
        elif text.startswith(("(change_player_type", "(hear")):
            self.notices.append(text)

    def gather(self, seat: Seat, request: str) -> socket.socket:
        sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self.welcome = None
            self.add(_ask(sock, seat, request))
            for text, _ in _arrivals(sock, GREETING):
                self.add(text)
                if self.complete or text.startswith("(think"):
                    break
        except BaseException as error:
            _leave(sock)
            if isinstance(error, OSError):
                raise PlaybookError(f"cannot reach {seat.host}:{seat.port}: {error.strerror}") from error
            raise
        sock.settimeout(None)
        return sock


def join(seat: Seat, reconnect: bool = False, known: Iterable[str] = ()) -> Link:
    """Enter the match as a new agent, or with `reconnect` as a player who has dropped out.

    If part of the greeting is lost, a player leaves and comes back to hear it again. A coach cannot come back, so
    he falls back on `known`, the greeting that one of his players got.
    """
    init = f"(init {check_name(seat.name)} (version {seat.version}){' (goalie)' * (seat.number == GOALIE)})"
    greeting = _Greeting()
    for text in filter(_PARAMETERS.match, known):
        greeting.add(text)
    for attempts_left in reversed(range(1 if seat.number == COACH else 2 * ATTEMPTS)):
        sock = greeting.gather(seat, f"(reconnect {seat.name} {seat.number})" if reconnect else init)
        if welcome := greeting.welcome:
            seat = seat._replace(number=int(welcome[2] or seat.number))
            if greeting.complete or not attempts_left or welcome[3] == "play_on":
                return Link(sock, seat, welcome[1], welcome[3], [*greeting.parameters.values(), *greeting.notices])
        with contextlib.suppress(OSError):
            sock.send(b"(bye)\0")  # twice over, on a network that has just lost something
        _leave(sock)
        time.sleep(0.2)
        reconnect = True
    raise PlaybookError(f"the server at {seat.host}:{seat.port} never told {seat} his side")


def rejoin(seat: Seat) -> Link:
    """Reconnect at the next stoppage."""
    while True:
        try:
            return join(seat, reconnect=True)
        except Refused as refusal:
            if refusal.code != "cannot_reconnect_while_playon":
                raise
        time.sleep(0.2)
