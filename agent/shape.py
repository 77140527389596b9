"""The reading of play that every plan without the ball starts from."""

from typing import Annotated

import attrs

from agent.formation import MIDFIELD, ROLES, home
from agent.layout import Layout
from playbook import AgentPart, Context, Mode, Record, Vec, kernel, per_cycle, routine
from playbook.core import HORIZON, TEAM_SIZE, Belief, clamp, length
from playbook.pitch import CENTRE_CIRCLE, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_X


class Reading(Record):
    offside_margin: float
    reserve: float
    ours: bool  # the ball is ours, or the restart is
    contested: bool  # nobody has the ball, and the race for it is close
    attack: float = 0.5  # `ours`, smoothed
    x: float  # where the ball will next be played
    y: float
    cycles: float  # and when
    lead: float  # cycles by which I beat their first man to the ball
    first: bool  # I am the one of us to go for it
    offside: bool  # I was offside when a team-mate last played the ball
    power: float  # for running that is not urgent
    spent: bool  # the half's supply of stamina is running out early: no sprints without the ball
    shape_x: float  # the ball that the formation is drawn up for
    shape_y: float
    line: float  # the x of the back line
    home_x: Annotated[list[float], TEAM_SIZE]
    home_y: Annotated[list[float], TEAM_SIZE]


@kernel
def legal(b: Belief, r: Reading, x: float, y: float) -> tuple[float, float]:
    """The nearest place that is onside, on the pitch, and clear of their restart."""
    x = min(x, b.offside_line - r.offside_margin)
    if b.mode != Mode.PLAY_ON and not r.ours:
        if b.mode == Mode.GOAL_KICK or b.mode == Mode.GOALIE_CATCH_BALL:
            x = min(x, PENALTY_AREA_X - 1.5)
        gap = length(x - b.ball.x, y - b.ball.y) + 1e-6
        if gap < CENTRE_CIRCLE + 0.7:
            scale = (CENTRE_CIRCLE + 0.7) / gap
            x, y = b.ball.x + (x - b.ball.x) * scale, b.ball.y + (y - b.ball.y) * scale
    return clamp(x, 0.5 - HALF_LENGTH, HALF_LENGTH - 1.5), clamp(y, 1.0 - HALF_WIDTH, HALF_WIDTH - 1.0)


@routine
def _cruising_power(b: Belief, r: Reading) -> float:
    """Full power on stamina above the reserve, else less than he regains.

    Less too when the half's supply runs short, and far from the ball, where following each pass would be a waste.
    """
    p, me = b.params, b.players[b.me]
    regained = p.types[me.type].stamina_inc_max * b.recovery
    power = clamp(regained + (me.stamina - r.reserve) / 25.0, 0.55 * regained, p.max_dash_power)
    half = p.half_time * 1000 // p.simulator_step
    if half > 0 and p.stamina_capacity > 0.0:
        budget = (b.capacity + me.stamina - 2500.0) / (half - b.cycle % half)
        power = min(power, max(30.0, 75.0 + 9.0 * (budget - 44.0)))
        r.spent = b.capacity < 38.0 * (half - b.cycle % half - 200)
    astray = length(r.home_x[b.me] - me.x, r.home_y[b.me] - me.y)
    return min(power, max(35.0, 130.0 - 3.5 * length(r.x - me.x, r.y - me.y), 8.0 * astray))


@kernel
def read_play(b: Belief, r: Reading) -> None:
    me = b.players[b.me]
    mate = theirs = 999.0
    for index in range(1, TEAM_SIZE):
        track = b.players[index]
        if index != b.me and track.known and b.shoot_out_end == 0:
            mate = min(mate, track.intercept + 0.3 * track.error)
    if b.first_theirs >= 0:
        theirs = b.players[b.first_theirs].intercept
    if b.mode == Mode.PLAY_ON or b.mode == Mode.PENALTY_TAKEN:
        ours = min(mate, me.intercept)
        r.ours = ours < theirs + (1.0 if r.ours else -1.0) or ours == 0.0 < theirs
        r.cycles = min(ours, theirs, b.path_length - 1.0, HORIZON - 1.0)
        r.contested = r.cycles > 1.0 and abs(ours - theirs) < 1.5
        if mate == 0.0 and not me.can_kick:
            r.offside = me.x > b.offside_line + 0.2
        elif theirs == 0.0 or me.can_kick or b.last_touch >= TEAM_SIZE:
            r.offside = False
    else:
        offence = Mode.OFFSIDE.value <= b.mode <= Mode.ILLEGAL_DEFENSE.value
        r.ours, r.cycles, r.offside = (b.mode_side > 0) != offence, 0.0, False
    r.attack += clamp((1.0 if r.ours else 0.0) - r.attack, -0.15, 0.1)
    r.x, r.y = b.path_x[int(r.cycles + 0.99)], b.path_y[int(r.cycles + 0.99)]
    r.lead, r.first = theirs - me.intercept, me.intercept <= mate + 0.2 and mate > 0.0 and not r.offside
    r.power = _cruising_power(b, r)
    x, y = r.x, r.y
    if b.mode == Mode.GOAL_KICK or b.mode == Mode.GOALIE_CATCH_BALL:  # spread towards midfield
        x, y = -22.0 if r.ours else 15.0, 0.3 * y
    for index in range(1, TEAM_SIZE):
        home_x, home_y = home(index, x, y, r.attack)
        if index >= MIDFIELD and r.ours and x > -25.0:  # forwards wait on the line, ready to run
            home_x = max(home_x, min(b.offside_line, home_x + 8.0))
        r.home_x[index], r.home_y[index] = legal(b, r, home_x, home_y)
    r.shape_x, r.shape_y, r.line = x, y, r.home_x[1]


@attrs.define
class Shape(AgentPart):
    """Keeping the formation."""

    offside_margin: float = 0.9  # metres behind the offside line
    reserve: float = 5200.0  # stamina that is kept for sprints
    reading: Reading = attrs.field(init=False, factory=Reading)

    def __attrs_post_init__(self) -> None:
        self.reading.offside_margin, self.reading.reserve = self.offside_margin, self.reserve


@per_cycle
def reading(ctx: Context) -> Reading:
    result = ctx[Shape].reading
    read_play(ctx.belief, result)
    ctx.role = ROLES[ctx.me.index]
    if ctx[Layout].active:
        _rearrange(ctx, result, ctx[Layout])
    return result


def _rearrange(ctx: Context, r: Reading, layout: Layout) -> None:
    targets = layout.arrange(ctx, list(map(Vec, r.home_x, r.home_y)), (r.shape_x, r.shape_y), r.attack, r.ours)
    for index, target in zip(layout.casting.holders[1:], targets[1:], strict=True):
        r.home_x[index], r.home_y[index] = legal(ctx.belief, r, *target)
    r.line = r.home_x[layout.casting.holders[1]]


def home_position(ctx: Context) -> Vec:
    play, index = reading(ctx), ctx.me.index
    return Vec(play.home_x[index], play.home_y[index])


def cruising_power(ctx: Context) -> float:
    return reading(ctx).power


def ball_position(ctx: Context) -> Vec:
    return ctx.ball.pos
