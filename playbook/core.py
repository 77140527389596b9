"""What a team's own kernels are built from: the belief's records, the geometry, and the races."""

from playbook.kernels.belief import HORIZON, NEVER, Belief, Runner, Track
from playbook.kernels.jit import Floats, Ints, Table
from playbook.kernels.kicking import (
    best_catch,
    exposure,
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
    "NEVER",
    "PLAYERS",
    "TEAM_SIZE",
    "Belief",
    "Floats",
    "Ints",
    "Race",
    "Runner",
    "Table",
    "Track",
    "bearing",
    "best_catch",
    "clamp",
    "coast",
    "cycles_to",
    "exposure",
    "fastest_along",
    "lane",
    "length",
    "logistic",
    "polar",
    "race",
    "safest_spot",
    "strongest_push",
    "tackle_odds",
    "tackle_velocity",
    "wrap",
]
