"""All that a player believes, in our own frame: we attack towards +x."""

from typing import Annotated

from playbook.kernels.memory import Memory
from playbook.params import UNKNOWN_TYPE, Params
from playbook.records import Record
from playbook.snapshot import PLAYERS

NEVER = 1000  # the age of something never seen, and the cycles to a ball that cannot be reached
HORIZON = 50  # cycles for which the ball's path is laid out


class BallTrack(Record):
    known: bool
    x: float
    y: float
    vx: float
    vy: float
    age: int = NEVER  # cycles since the position was seen, felt or heard
    velocity_age: int = NEVER
    error: float  # one standard deviation of the position, metres
    velocity_error: float


class Track(Record):
    known: bool  # there is a position to go by
    goalie: bool
    sent_off: bool
    booked: bool
    x: float
    y: float
    vx: float
    vy: float
    body: float
    age: int = NEVER  # cycles since he was seen or heard of
    body_age: int = NEVER  # cycles since his body angle and velocity were seen
    error: float  # one standard deviation of the position, metres
    type: int = UNKNOWN_TYPE
    frozen: int  # cycles until he can act again
    stamina: float = 8000.0  # known only for oneself, unless sensing is perfect
    effort: float = 1.0
    # The intercept table:
    ball_distance: float = NEVER
    can_kick: bool
    intercept: float = NEVER  # cycles until he can play the ball; the fraction tells close races apart


class Runner(Record):
    """A player as a race sees him, worked out once a cycle."""

    x: float  # where he comes to rest if he does nothing
    y: float
    facing_x: float
    facing_y: float
    facing_known: float  # 1 when his body angle is fresh, falling to 0
    speed: float  # top speed
    lag: float  # cycles lost to speeding up from rest
    quick_turn: float  # cosine of the widest angle that he turns in one cycle
    radius: float
    catch_radius: float  # 0 for a field player
    goal_sign: float  # the sign of x at his own goal
    delay: float  # cycles for which he is frozen
    error: float


class Belief(Record):
    me: int  # index into `players`
    side: int
    cycle: int  # the server's clock
    step: int  # counts on while the clock is stopped
    mode: int  # a `Mode`
    mode_side: int  # OURS, THEIRS or 0: who kicks in a restart, scored a goal, or committed an offence
    mode_age: int  # steps since the mode began
    our_score: int
    their_score: int
    shoot_out_end: int  # the sign of x at the goal of the shoot-out, or 0 before it
    last_touch: int = -1  # index of the player who last played the ball, as far as we know
    last_touch_age: int = NEVER
    # Our own body, beyond our track:
    neck: float
    view: int = 2
    sight_age: int  # steps since the last see
    focus_distance: float
    focus_direction: float
    attention: int  # the team-mate we listen to, or 0
    capacity: float
    recovery: float = 1.0
    catch_ban: int  # cycles until a catch is possible again
    took_restart: bool  # nobody has touched the ball since our own restart kick, so we must leave it alone
    # Derived each step:
    offside_line: float  # our players beyond this x are offside
    their_offside_line: float
    first_ours: int = -1  # index of our quickest player to the ball, ourselves included
    first_mate: int = -1  # the same without ourselves
    first_theirs: int = -1
    opponent_distance: float = NEVER  # from us to the nearest opponent
    we_have_ball: bool
    path_length: int  # entries of the path that lie on the pitch
    path_x: Annotated[list[float], HORIZON]  # where the ball will be in so many cycles if nobody touches it
    path_y: Annotated[list[float], HORIZON]
    runners: Annotated[list[Runner], PLAYERS]
    ball: BallTrack
    players: Annotated[list[Track], PLAYERS]  # ours 1-11, then theirs 1-11
    memory: Memory  # perception's own
    params: Params
