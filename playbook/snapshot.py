"""The truth at one step, in the server's frame: a log's frame, a fullstate, a coach's view, the simulator's state."""

import enum
from typing import Annotated

from playbook.records import Record

TEAM_SIZE = 11
PLAYERS = 2 * TEAM_SIZE


class Flag(enum.IntEnum):
    """The bits of `PlayerState.flags`, as in a game log."""

    STANDING = 0x1
    KICK = 0x2
    KICK_MISSED = 0x4
    GOALIE = 0x8
    CATCH = 0x10
    CATCH_MISSED = 0x20
    DISCARDED = 0x100
    BALL_COLLISION = 0x400
    PLAYER_COLLISION = 0x800
    TACKLE = 0x1000
    TACKLE_MISSED = 0x2000
    BACK_PASS = 0x4000
    FREE_KICK_FAULT = 0x8000
    POST_COLLISION = 0x10000
    FOULED = 0x20000
    YELLOW_CARD = 0x40000
    RED_CARD = 0x80000
    ILLEGAL_DEFENSE = 0x100000


class Counts(Record):
    """How many commands of each kind the server has carried out."""

    kick: int
    dash: int
    turn: int
    catch: int
    move: int
    turn_neck: int
    change_view: int
    say: int
    tackle: int
    pointto: int
    attentionto: int
    change_focus: int


class BallState(Record):
    x: float
    y: float
    vx: float
    vy: float


class PlayerState(Record):
    flags: int  # 0: not on the pitch
    type: int
    x: float
    y: float
    vx: float
    vy: float
    body: float
    neck: float  # relative to the body
    view_width: float = 120.0
    focus_distance: float
    focus_direction: float  # relative to the face
    stamina: float = 8000.0
    effort: float = 1.0
    recovery: float = 1.0
    capacity: float = 130600.0
    counts: Counts


class Snapshot(Record):
    time: int
    stoppage: int  # steps for which the clock has stood at `time`
    mode: int  # a `Mode`
    mode_side: int
    score: Annotated[list[int], 2]  # left, right
    penalty_score: Annotated[list[int], 2]
    penalty_miss: Annotated[list[int], 2]
    ball: BallState
    players: Annotated[list[PlayerState], PLAYERS]  # left 1-11, then right 1-11
