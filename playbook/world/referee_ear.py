"""What the referee's calls and the server's notices do to a belief."""

import logging
import re

from playbook.kernels.belief import Belief
from playbook.modes import LEFT, MODES_BY_NAME, NEUTRAL, RIGHT, Mode
from playbook.params import MAX_TYPES, UNKNOWN_TYPE
from playbook.senses import OURS, TypeChange
from playbook.snapshot import TEAM_SIZE

log = logging.getLogger(__name__)

_SIDED = re.compile(r"(goal|new_goalie|yellow_card|red_card|penalty_onfield)_([lr])(?:_([0-9]{1,6}))?")
_ALIASES = {
    "half_time": "before_kick_off",
    "time_extended": "before_kick_off",
    "time_up": "time_over",
    "time_up_without_a_team": "time_over",
    "penalty_draw": "time_over",
    "penalty_winner_l": "time_over",
    "penalty_winner_r": "time_over",
}
_FOLLOWED_BY_A_MODE = re.compile(r"(penalty_)?foul_[lr]|training .*")


def set_mode(belief: Belief, mode: Mode, side: int) -> None:
    """`side` is LEFT, RIGHT or NEUTRAL."""
    belief.mode, belief.mode_side, belief.mode_age = mode, side * belief.side, -1


def hear_call(belief: Belief, call: str) -> None:
    if sided := _SIDED.fullmatch(call):
        _hear_sided(belief, sided[1], LEFT if sided[2] == "l" else RIGHT, int(sided[3] or 0))
    elif named := MODES_BY_NAME.get(_ALIASES.get(call, call)):
        mode, side = named
        if mode == Mode.DROP_BALL:  # play goes on at once, whether or not the next call arrives
            set_mode(belief, Mode.PLAY_ON, NEUTRAL)
        elif (mode, belief.mode, belief.mode_side) != (Mode.FREE_KICK, Mode.GOALIE_CATCH_BALL, side * belief.side):
            set_mode(belief, mode, side)
    elif not _FOLLOWED_BY_A_MODE.fullmatch(call):
        log.warning("unknown referee call %r; playing on", call)


def _hear_sided(belief: Belief, kind: str, side: int, number: int) -> None:
    ours = side * belief.side == OURS
    if kind == "goal":
        if number:
            setattr(belief, "our_score" if ours else "their_score", number)
        set_mode(belief, Mode.GOAL, side)
    elif kind == "penalty_onfield":
        belief.shoot_out_end = -1 if ours else 1
    elif kind == "new_goalie":
        for shirt, track in enumerate(belief.players[:TEAM_SIZE] if ours else belief.players[TEAM_SIZE:], 1):
            track.goalie = shirt == number
    elif 1 <= number <= TEAM_SIZE:
        track = belief.players[number - 1 + (0 if ours else TEAM_SIZE)]
        track.booked = True
        if kind == "red_card":
            track.sent_off, track.known = True, False


def hear_type_change(belief: Belief, change: TypeChange) -> None:
    if 1 <= change.number <= TEAM_SIZE:
        track = belief.players[change.number - 1 + (0 if change.ours else TEAM_SIZE)]
        track.type = change.type if change.type is not None and 0 <= change.type < MAX_TYPES else UNKNOWN_TYPE
        track.booked = False
