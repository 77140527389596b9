"""What a player can do with the ball, each kind of kick on the same scale."""

import attrs

from agent.dribbles import value_of_carrying_on
from agent.evaluators import Evaluator
from agent.keeping import Keeping
from agent.passing import PasserName, choose_passes
from agent.search import judge_kick, search_kicks, search_tackles
from agent.shots import rolling_goal_chance
from agent.value import Value
from agent.weighing import Kick, Search
from playbook import AgentPart, Context, Mode, Vec, per_cycle


@attrs.frozen
class Option:
    kind: str
    value: float  # expected goals for, less goals against
    success: float
    target: Vec  # where the ball is taken, or crosses the goal line
    aim: Vec  # a point on the line of the kick
    speed: float
    steps: int
    cycles: int
    receiver: int
    grounds: tuple[float, ...] = ()  # what `success` was worked out from: the chances raced, contested and tackled

    @property
    def score(self) -> float:
        return score_for(self.value)


def score_for(value: float) -> float:
    """A value as a plan's score. It stays above 0, because the least bad option must still be taken."""
    return max(0.01, 0.5 + 0.45 * value)


@attrs.define
class Options(AgentPart):
    """How kicks are weighed."""

    passing: PasserName = "search"  # or, in open play, one from agent/passing.py
    caution: float = 1.0  # weight of what they gain from a lost ball
    patience: float = 0.997  # what each cycle of a kick leaves of its value
    chain: float = 0.6  # share of a second pass's gain that counts for the first
    their_reaction: float = 1.0  # cycles before an opponent moves for a kicked ball
    our_reaction: float = 1.3
    # From `playbook calibrate`: a slope and a bias for the race's logit, the top chance, and the shares lost when an
    # opponent kicks and when he tackles in the same cycle.
    pass_fit: tuple[float, float, float, float, float] = (0.66, 0.843, 0.989, 0.298, 0.729)
    shot_fit: tuple[float, float, float, float, float] = (0.643, 0.178, 0.929, 0.942, 0.34)
    sure_goal: float = 0.75  # the chance above which a team-mate's shot is left alone
    forecasts: bool = False  # log the chance of each pass and shot as it is kicked, for `playbook calibrate`
    search: Search = attrs.field(init=False, factory=Search)
    got_ball: int = attrs.field(init=False, default=0)
    had_ball: int = attrs.field(init=False, default=-9)

    def __attrs_post_init__(self) -> None:
        search = self.search
        search.caution, search.patience, search.chain = self.caution, self.patience, self.chain
        for fit, values in (search.pass_fit, self.pass_fit), (search.shot_fit, self.shot_fit):
            fit.slope, fit.bias, fit.top = values[:3]
        search.race.their_reaction, search.race.our_reaction = self.their_reaction, self.our_reaction


def _primed(ctx: Context) -> Search:
    search = ctx[Options].search
    search.places, search.circles, search.keeping = ctx[Value].places, ctx[Evaluator].record, ctx[Keeping].risks
    return search


@per_cycle
def _search(ctx: Context) -> Search:
    options = ctx[Options]
    if ctx.step > options.had_ball + 1:
        options.got_ball = ctx.step
    options.had_ball = ctx.step
    search = _primed(ctx)
    search_kicks(ctx.belief, search, min(ctx.step - options.got_ball, ctx.mode_age))
    if options.passing != "search" and ctx.mode is Mode.PLAY_ON:
        choose_passes(ctx, options.passing, search)
    if ctx.draw:
        for kind, kick in ("shot", search.shot), ("dribble", search.dribble), *(("pass", k) for k in search.passes):
            if kick.found:
                ctx.draw.option(kind, (kick.x, kick.y), kick.value, kick.success)
    return search


def _option(ctx: Context, kind: str) -> Option | None:
    if not ctx.me.can_kick:
        return None
    return _as_option(ctx, kind, getattr(_search(ctx), "best_pass" if kind == "pass" else kind))


def _as_option(ctx: Context, kind: str, kick: Kick) -> Option | None:
    if not kick.found:
        return None
    target, ball, cycles = Vec(kick.x, kick.y), ctx.ball.pos, round(kick.cycles)
    aim = ball + Vec.polar(max(5.0, ball.distance(target)), kick.direction)
    options, search = ctx[Options], _search(ctx)
    kick_loss, tackle_loss = (options.shot_fit if kind == "shot" else options.pass_fit)[3:]
    spoilt = kick_loss * search.contested + tackle_loss * search.tackled  # as any option would be, so it is in no value
    success, grounds = kick.success * (1.0 - spoilt), (kick.raced, search.contested, search.tackled)
    return Option(kind, kick.value, success, target, aim, kick.speed, kick.steps, cycles, kick.receiver, grounds)


@per_cycle
def best_shot(ctx: Context) -> Option | None:
    return _option(ctx, "shot")


@per_cycle
def best_pass(ctx: Context) -> Option | None:
    return _option(ctx, "pass")


@per_cycle
def best_dribble(ctx: Context) -> Option | None:
    return _option(ctx, "dribble")


@per_cycle
def best_clearance(ctx: Context) -> Option | None:
    return _option(ctx, "clearance")


@per_cycle
def holding(ctx: Context) -> Option | None:
    return _option(ctx, "hold")


def pass_to(ctx: Context, number: int) -> Option | None:
    """The best pass to one team-mate."""
    return _as_option(ctx, "pass", _search(ctx).passes[number - 1]) if ctx.me.can_kick else None


def judged(ctx: Context, kind: str, target: Vec, speed: float) -> Option | None:
    """A kick of the ball at my feet that I have in mind, on the same scale. None if nobody of ours would get it."""
    kick = Kick()
    judge_kick(ctx.belief, _search(ctx), ctx.ball.pos.angle_to(target), speed, kick)
    return _as_option(ctx, kind, kick)


def held(ctx: Context) -> int:
    """Cycles for which the ball has been at my feet."""
    return ctx.step - ctx[Options].got_ball if holding(ctx) else 0


def carrying_on(ctx: Context, cycles: int) -> tuple[float, float]:
    """(value, chance) of leaving a rolling ball alone and meeting it in `cycles`."""
    search = _primed(ctx)
    return value_of_carrying_on(ctx.belief, search, cycles), search.race.kept


def going_in(ctx: Context) -> bool:
    """Whether a ball which someone else has played is likely to roll into their goal if we leave it."""
    ball = ctx.belief.ball
    if ball.vx < 0.5 or ball.x < 25.0 or ctx.last_touch is ctx.me:
        return False
    return rolling_goal_chance(ctx.belief, ctx[Options].search) > ctx[Options].sure_goal


@per_cycle
def best_tackle(ctx: Context) -> tuple[float, float]:
    """(direction from the body, value if the tackle reaches the ball)."""
    search = _primed(ctx)
    search_tackles(ctx.belief, search)
    return search.tackle.direction, search.tackle.value
