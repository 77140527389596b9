"""Everything that the simulator's kernels read and write, and their dice."""

import math
from typing import Annotated

import numpy as np

from playbook.commands import Command
from playbook.kernels.jit import routine
from playbook.kernels.maths import polar
from playbook.params import Params
from playbook.records import Chars, Record
from playbook.senses import MAX_SAY, Senses
from playbook.snapshot import PLAYERS, Flag, Snapshot

NOBODY = -1
STANDING = Flag.STANDING.value


class Dice(Record):
    state: int


class Voice(Record):
    """The one message that a player hears from a team in a step."""

    speaker: int = NOBODY  # index
    direction: float
    text: Annotated[Chars, MAX_SAY]


class Athlete(Record):
    """What the server knows of a player beyond the snapshot. Times are in steps."""

    frozen: bool  # his body command is ignored in this step
    dashed: bool  # in the step before
    gaussian: bool  # has asked for Gaussian noise on distances
    tackle_expires: int
    foul_expires: int
    catch_ban: int
    moves: int  # since his last catch
    since_see: int
    attention: int = NOBODY  # index
    arm_movable: int
    arm_expires: int
    arm_x: float
    arm_y: float
    ours: Voice
    theirs: Voice


class Contact(Record):
    """Where the collisions of one round would put an object, summed."""

    x: float
    y: float
    count: int
    hit: bool


class Game(Record):
    params: Params
    state: Snapshot
    motion_dice: Dice
    sensor_dice: Dice  # apart, so that looking does not change what happens
    ball_ax: float
    ball_ay: float
    holder: int = NOBODY  # the goalie who holds the ball
    collision_round: int
    contacts: Annotated[list[Contact], PLAYERS + 1]  # the ball is last
    athletes: Annotated[list[Athlete], PLAYERS]
    commands: Annotated[list[Command], PLAYERS]
    senses: Annotated[list[Senses], PLAYERS]


@routine
def roll(dice: Dice) -> float:
    """Uniform in [0, 1), by SplitMix64."""
    bits = np.uint64(dice.state) + np.uint64(0x9E3779B97F4A7C15)
    dice.state = np.int64(bits)  # type: ignore[assignment]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@routine
def scatter(dice: Dice, most: float) -> tuple[float, float]:
    """A vector of uniform length up to `most`, in any direction."""
    return polar(most * roll(dice), 360.0 * roll(dice))


@routine
def normal(dice: Dice) -> float:
    return math.sqrt(-2.0 * math.log(1.0 - roll(dice))) * math.cos(math.tau * roll(dice))
