"""What perception carries from step to step, beyond the belief that plans read."""

from typing import Annotated

from playbook.kernels.estimate import Estimate
from playbook.records import Record
from playbook.snapshot import PLAYERS, Counts

SECTORS = 24  # of the horizon, sector i being centred on i * SECTOR degrees
SECTOR = 360.0 / SECTORS
KICK_MEMORY = 3  # for how many steps back the moment of an unseen kick is worked out


class Reading(Record):
    """A sighting in our frame. Each value has an interval's half width and the variance of noise on top of that."""

    x: float
    y: float
    ux: float  # the line of sight
    uy: float
    along_half: float
    along_noise: float
    across_half: float
    across_noise: float
    moving: bool  # a velocity came with it
    vx: float
    vy: float
    speed_along_half: float
    speed_across_half: float
    speed_noise: float


class BallMemory(Record):
    estimate: Estimate  # if nobody has touched it since it was last sensed
    touch: Annotated[list[float], KICK_MEMORY]  # the chance that another player could reach it 1, 2, ... steps ago
    silent_touch: float  # the latest of them, for players who would not tell us
    toucher: int = -1  # who most likely could
    untouched: float = 1.0  # the chance that nobody has played it since it was last sensed
    held: bool  # it has most likely been stopped at (held_x, held_y)
    held_x: float
    held_y: float
    mates_tell: bool  # team-mates are known to announce their kicks
    misses: int  # sees in a row that should have shown it
    news: float  # by how much this step's see changed its velocity


class PlayerMemory(Record):
    estimate: Estimate  # its velocity is his stride: the displacement in the last step
    home_x: float  # his usual place, less the part that follows the ball
    home_y: float
    seen_step: int = -1000  # when we last saw him ourselves
    certain: bool  # that sighting showed his number
    misses: int


class Memory(Record):
    located: bool
    perfect: bool  # this step's senses held the truth
    mode: int = -1  # as of the step before
    mode_side: int
    view_wait: int  # the server's count of steps towards our next see
    counts: Counts
    pose: Estimate
    ball: BallMemory
    reading: Reading
    trial: Estimate
    mixture: Estimate
    looked: Annotated[list[int], SECTORS]  # the step at which each sector was last in view
    players: Annotated[list[PlayerMemory], PLAYERS]
    # Scratch space for matching sightings to tracks:
    match: Annotated[list[int], PLAYERS]
    spots: Annotated[list[float], 2 * PLAYERS]
    costs: Annotated[list[float], PLAYERS + 1]
    taken: Annotated[list[int], PLAYERS]  # per track, a bit for each sighting
