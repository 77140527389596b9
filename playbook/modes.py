"""Play modes, and the referee's words for them."""

import enum

LEFT, NEUTRAL, RIGHT = 1, 0, -1  # a side is the sign of the x direction in which it attacks
SIDE_LETTERS = {LEFT: "l", RIGHT: "r"}


class Mode(enum.IntEnum):
    """A play mode without its side. In a restart the side takes the kick, in an offence it is the offender."""

    BEFORE_KICK_OFF = 0
    TIME_OVER = enum.auto()
    PLAY_ON = enum.auto()
    DROP_BALL = enum.auto()
    FIRST_HALF_OVER = enum.auto()
    PAUSE = enum.auto()
    HUMAN_JUDGE = enum.auto()
    KICK_OFF = enum.auto()
    KICK_IN = enum.auto()
    FREE_KICK = enum.auto()
    INDIRECT_FREE_KICK = enum.auto()
    CORNER_KICK = enum.auto()
    GOAL_KICK = enum.auto()
    PENALTY_KICK = enum.auto()
    GOALIE_CATCH_BALL = enum.auto()  # for players, the free kick that follows a catch
    GOAL = enum.auto()
    OFFSIDE = enum.auto()
    FOUL_CHARGE = enum.auto()
    FOUL_PUSH = enum.auto()
    FOUL_MULTIPLE_ATTACK = enum.auto()
    FOUL_BALLOUT = enum.auto()
    BACK_PASS = enum.auto()
    FREE_KICK_FAULT = enum.auto()
    CATCH_FAULT = enum.auto()
    ILLEGAL_DEFENSE = enum.auto()
    PENALTY_SETUP = enum.auto()
    PENALTY_READY = enum.auto()
    PENALTY_TAKEN = enum.auto()
    PENALTY_MISS = enum.auto()
    PENALTY_SCORE = enum.auto()


RESTARTS = frozenset(mode for mode in Mode if Mode.KICK_OFF <= mode <= Mode.GOALIE_CATCH_BALL)
OFFENCES = frozenset(mode for mode in Mode if Mode.OFFSIDE <= mode <= Mode.ILLEGAL_DEFENSE)
SHOOT_OUT = frozenset(mode for mode in Mode if mode >= Mode.PENALTY_SETUP)


def sides_of(mode: Mode) -> tuple[int, ...]:
    return (LEFT, RIGHT) if mode >= Mode.KICK_OFF else (NEUTRAL,)


def mode_name(mode: int, side: int) -> str:
    """The server's word, such as `kick_in_l`."""
    name = Mode(mode).name.lower()
    return f"{name}_{SIDE_LETTERS[side]}" if mode >= Mode.KICK_OFF else name


MODES_BY_NAME = {mode_name(mode, side): (mode, side) for mode in Mode for side in sides_of(mode)}
