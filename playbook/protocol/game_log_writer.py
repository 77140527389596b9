"""Writing a game log (`.rcg`, text versions 5 and 6), and the frames that a monitor is sent."""

from collections.abc import Callable, Mapping

import numpy as np

from playbook.errors import PlaybookError
from playbook.kernels.jit import kernel, routine
from playbook.modes import Mode, mode_name
from playbook.params import Params
from playbook.protocol.server_parameters import parameter_messages
from playbook.protocol.text import CLOSE, MAX_DATAGRAM, Text, write_byte, write_decimal, write_key, write_number
from playbook.snapshot import PLAYERS, TEAM_SIZE, PlayerState, Snapshot

VERSIONS = (5, 6)
_BALL, _LEFT, _RIGHT, _HEX, _VIEW, _FOCUS, _STAMINA, _COUNTS = (
    int.from_bytes(word) for word in (b"((b)", b" ((l", b" ((r", b" 0x", b" (v h", b") (fp", b") (s", b") (c")
)
_DIGITS = np.frombuffer(b"0123456789abcdef", np.uint8)
_LONGEST_PLAYER = 500  # bytes


@routine
def _write_player(t: Text, p: PlayerState, version: int) -> None:
    write_decimal(t, float(p.type), 1)
    write_key(t, _HEX)
    for shift in range(28, -4, -4):
        if p.flags >> shift or shift == 0:
            write_byte(t, int(_DIGITS[p.flags >> shift & 15]))
    for value in (p.x, p.y, p.vx, p.vy):
        write_decimal(t, value, 10_000)
    write_number(t, p.body)
    write_number(t, p.neck)
    write_key(t, _VIEW)
    write_number(t, p.view_width)
    if version >= 6:
        write_key(t, _FOCUS)
        write_number(t, p.focus_distance)
        write_number(t, p.focus_direction)
    write_key(t, _STAMINA)
    write_decimal(t, p.stamina, 100)
    write_decimal(t, p.effort, 1_000_000)
    write_decimal(t, p.recovery, 1_000_000)
    write_decimal(t, p.capacity, 10)
    write_key(t, _COUNTS)
    n = p.counts
    for count in (n.kick, n.dash, n.turn, n.catch, n.move, n.turn_neck, n.change_view, n.say, n.tackle, n.pointto):
        write_decimal(t, float(count), 1)
    write_decimal(t, float(n.attentionto), 1)
    if version >= 6:
        write_decimal(t, float(n.change_focus), 1)
    write_key(t, CLOSE << 8 | CLOSE)


@kernel
def _write_show(t: Text, snapshot: Snapshot, version: int) -> None:
    t.at, ball = 0, snapshot.ball
    write_key(t, _BALL)
    for value in (ball.x, ball.y, ball.vx, ball.vy):
        write_decimal(t, value, 10_000)
    write_byte(t, CLOSE)
    for index in range(PLAYERS):
        if t.at + _LONGEST_PLAYER < MAX_DATAGRAM:
            write_key(t, _LEFT if index < TEAM_SIZE else _RIGHT)
            write_number(t, float(index % TEAM_SIZE + 1))
            write_byte(t, CLOSE)
            _write_player(t, snapshot.players[index], version)
    write_byte(t, 0)


class ShowWriter:
    """The ball and the players of a snapshot, as text."""

    def __init__(self, version: int) -> None:
        self._page, self._version = Text(), version

    def __call__(self, snapshot: Snapshot) -> str:
        _write_show(self._page, snapshot, self._version)
        return str(self._page.raw, "ascii")


def standing(names: tuple[str, str], snapshot: Snapshot) -> str:
    """The teams and the score, as in a log's `team` line."""
    text = f"{names[0] or 'null'} {names[1] or 'null'} {snapshot.score[0]} {snapshot.score[1]}"
    (left, right), (left_misses, right_misses) = snapshot.penalty_score[:], snapshot.penalty_miss[:]
    return f"{text} {left} {left_misses} {right} {right_misses}" if left + right + left_misses + right_misses else text


class GameLogWriter:
    """Give it every step's snapshot. As on the server, the waits before a half and after the end are left out."""

    def __init__(
        self, write: Callable[[str], object], params: Params, version: int = 6, others: Mapping[str, str] | None = None
    ) -> None:
        if version not in VERSIONS:
            raise PlaybookError(f"game logs are written in version 5 or 6, not {version}")
        self._write, self._show = write, ShowWriter(version)
        self._mode, self._standing = (-1, 0), ""
        messages = parameter_messages(params, {**(others or {}), "game_log_version": str(version)})
        write("\n".join([f"ULG{version}", *messages, ""]))

    def add(self, snapshot: Snapshot, names: tuple[str, str]) -> None:
        time, mode = snapshot.time, (snapshot.mode, snapshot.mode_side)
        if mode[0] == Mode.BEFORE_KICK_OFF or mode[0] == self._mode[0] == Mode.TIME_OVER:
            return
        if mode != self._mode:
            self._mode = mode
            self._write(f"(playmode {time} {mode_name(*mode)})\n")
        if (teams := standing(names, snapshot)) != self._standing:
            self._standing = teams
            self._write(f"(team {time} {teams})\n")
        self._write(f"(show {time} {self._show(snapshot)})\n")
