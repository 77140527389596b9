"""The see message. It is most of what the server writes, so a kernel writes it."""

import math

import numpy as np

from playbook.kernels.jit import Bytes, kernel, routine
from playbook.landmarks import LANDMARKS, LINES
from playbook.protocol.text import CLOSE, QUOTE, Text, keys, write_byte, write_key, write_number
from playbook.senses import MAX_LANDMARKS, OURS, UNKNOWN, PlayerSighting, Senses, Sighting

_NAMES = [*LANDMARKS, *LINES, "B", "b"]
_BALL = len(_NAMES) - 1
_OPENINGS = np.array([list(f" (({name})".encode().ljust(16, b"\0")) for name in _NAMES], np.uint8)
_FELT, _PLAYER, _GOALIE, _TACKLING, _KICKED = (
    int.from_bytes(word) for word in (b" ((P", b' ((p "', b" goalie", b" t", b" k")
)
(_SEE,) = keys("(see")


@routine
def _write_given(t: Text, value: float) -> None:
    if not math.isnan(value):
        write_number(t, value)


@routine
def _write_sighting(t: Text, name: int, seen: Sighting) -> None:
    for at in range(16):
        if _OPENINGS[name, at]:
            write_byte(t, int(_OPENINGS[name, at]))
    for value in (seen.distance, seen.direction, seen.distance_change, seen.direction_change):
        _write_given(t, value)
    write_byte(t, CLOSE)


@routine
def _write_player(t: Text, seen: PlayerSighting, team: Bytes) -> None:
    write_key(t, _FELT if seen.team == UNKNOWN else _PLAYER)
    if seen.team != UNKNOWN:
        for at in range(len(team)):
            write_byte(t, int(team[at]))
        write_byte(t, QUOTE)
    if seen.number:
        write_number(t, float(seen.number))
    write_key(t, _GOALIE * seen.goalie)
    write_byte(t, CLOSE)
    for value in (seen.distance, seen.direction, seen.distance_change, seen.direction_change):
        _write_given(t, value)
    for value in (seen.body, seen.head, seen.pointing):
        _write_given(t, value)
    write_key(t, _TACKLING if seen.tackling else _KICKED * seen.kicked)
    write_byte(t, CLOSE)


@kernel
def write_see(t: Text, s: Senses, ours: Bytes, theirs: Bytes) -> None:
    """`ours` and `theirs` are the teams' names."""
    t.at = 0
    write_key(t, _SEE)
    write_number(t, float(s.body.time))
    for at in range(s.landmark_count):
        _write_sighting(t, s.landmarks[at].id, s.landmarks[at])
    if s.ball_count:
        _write_sighting(t, _BALL + s.ball.id, s.ball)
    for at in range(s.player_count):
        _write_player(t, s.players[at], ours if s.players[at].team == OURS else theirs)
    for at in range(s.line_count):
        _write_sighting(t, MAX_LANDMARKS + s.lines[at].id, s.lines[at])
    write_byte(t, CLOSE)
    write_byte(t, 0)
