"""What a team's own kernels are built from: the belief's records, the geometry, and the races."""

from playbook.kernels.attention import Gaze, attend
from playbook.kernels.belief import HORIZON, Belief
from playbook.kernels.hearing import Topic, ball_next, choose_topic, hear_ball, hear_player, worth_telling
from playbook.kernels.jit import Floats, Ints, Table
from playbook.kernels.kicking import (
    best_catch,
    challenge,
    exposure,
    fastest_after_touch,
    fastest_along,
    safest_spot,
    strongest_push,
    tackle_odds,
    tackle_velocity,
)
from playbook.kernels.maths import bearing, clamp, length, logistic, polar, wrap
from playbook.kernels.motion import coast
from playbook.kernels.racing import Race, lane, race
from playbook.kernels.reach import cycles_to
from playbook.snapshot import PLAYERS, TEAM_SIZE

__all__ = [
    "HORIZON",
    "PLAYERS",
    "TEAM_SIZE",
    "Belief",
    "Floats",
    "Gaze",
    "Ints",
    "Race",
    "Table",
    "Topic",
    "attend",
    "ball_next",
    "bearing",
    "best_catch",
    "challenge",
    "choose_topic",
    "clamp",
    "coast",
    "cycles_to",
    "exposure",
    "fastest_after_touch",
    "fastest_along",
    "hear_ball",
    "hear_player",
    "lane",
    "length",
    "logistic",
    "polar",
    "race",
    "safest_spot",
    "strongest_push",
    "tackle_odds",
    "tackle_velocity",
    "worth_telling",
    "wrap",
]
