"""What the server tells a player: his senses each step, and the occasional notice."""

from typing import Annotated, TypeAlias

import attrs

from playbook.landmarks import LANDMARKS
from playbook.records import Chars, Record
from playbook.snapshot import PLAYERS, Counts, Snapshot

OURS, UNKNOWN, THEIRS = 1, 0, -1
MAX_LANDMARKS = len(LANDMARKS)
MAX_SAY = 16


class Sighting(Record):
    """A landmark, a line or the ball. Angles are relative to the face; a value that was not sent is NaN."""

    id: int  # index into `pitch.LANDMARKS` or `pitch.LINES`; for the ball 0, or -1 when only felt behind the player
    distance: float
    direction: float
    distance_change: float
    direction_change: float


class PlayerSighting(Record):
    """Angles are relative to the observer's face; a value that was not sent is NaN."""

    team: int  # OURS, THEIRS, or UNKNOWN for one who is only felt
    number: int  # 0 when too far to read
    distance: float
    direction: float
    distance_change: float
    direction_change: float
    body: float
    head: float
    pointing: float
    goalie: bool
    kicked: bool
    tackling: bool


class BodySense(Record):
    time: int
    view: int = 2  # 1 narrow, 2 normal, 3 wide: the cone is 60 times this, and a see comes every this many steps
    stamina: float
    effort: float
    capacity: float
    speed: float
    speed_direction: float  # relative to the face, truncated towards zero
    neck: float  # truncated towards zero
    focus_distance: float
    focus_direction: float
    attention: int  # the team-mate we listen to, or 0
    arm_movable: int
    tackle_expires: int
    foul_charged: int
    card: int  # 0 none, 1 yellow, 2 red
    hit_ball: bool
    hit_player: bool
    hit_post: bool
    counts: Counts


class Senses(Record):
    """One step. Only the first `*_count` entries of an array mean anything, and the counts are 0 unless `saw`."""

    body: BodySense
    saw: bool
    has_truth: bool  # fullstate, or the simulator's perfect sensing
    speaker: int  # the team-mate heard this step, or 0
    speaker_direction: float  # relative to the body
    heard: Annotated[Chars, MAX_SAY]
    ball_count: int
    landmark_count: int  # landmarks that are only felt are left out
    line_count: int
    player_count: int
    ball: Sighting
    lines: Annotated[list[Sighting], 4]
    landmarks: Annotated[list[Sighting], MAX_LANDMARKS]
    players: Annotated[list[PlayerSighting], PLAYERS]  # in the server's order: left 1-11, right 1-11
    truth: Snapshot


@attrs.frozen
class Call:
    """A word from the referee, such as `kick_in_l` or `goal_r_2`. A coach's new goalie comes as `new_goalie_l_5`."""

    text: str


@attrs.frozen
class TypeChange:
    """A player has a new type. The server hides an opponent's, which is then None."""

    ours: bool
    number: int
    type: int | None


@attrs.frozen
class Advice:
    """A freeform message from our own coach."""

    text: str


Notice: TypeAlias = Call | TypeChange | Advice
