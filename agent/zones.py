"""Defence by zone and role (CSU_Yunlu): where the ball is says what each role does."""

import attrs

from agent.formation import BACKS
from agent.layout import Layout
from agent.men import Duty, Scheme, goal_side, pair_off, receivers
from agent.shape import reading
from playbook import Context, Mode, Point, Vec, clamp
from playbook.pitch import OUR_GOAL

BANDS, LANES = (-36.0, -17.5, 10.0), (-14.0, 14.0)  # the borders of the 4 x 3 zones
# l: hold the line   m: mark   c: cover the blocker   s: stay in place.   The quickest with a capital letter blocks.
# In the order of the shirts: centre backs, full backs, holding midfielder, midfielders, wingers, striker.
JOBS = (  # the ball on the left, in the centre, on the right
    ("Mm Mm C Mm Ss s", "MM MM C MM ss s", "mM mM C mM sS s"),  # at our box
    ("Ll Ll C Mm Ms s", "LL ll C MM ss S", "lL lL C mM sM s"),  # before it
    ("ll Ll C Mm Mm S", "ll ll C MM MM S", "ll lL C mM mM S"),  # in midfield
    ("ll ll m Cm Mm M", "ll ll c MM MM M", "ll ll m mC mM M"),  # deep in their half
)


def _part(value: float, borders: tuple[float, ...], before: int | None) -> int:
    """A ball must be well across a border to count as having left its zone."""
    shifts = (0.0 if before is None else 1.5 if index >= before else -1.5 for index in range(len(borders)))
    return sum(value > border + shift for border, shift in zip(borders, shifts, strict=True))


@attrs.define
class Zones(Scheme):
    """One blocks, one covers him, the backs keep a level line, and the others mark or stay."""

    reach: float = 10.0  # metres from his place within which a player marks
    gap: float = 1.2  # metres from his man
    cover: float = 5.0  # metres behind the blocker
    depth: float = 5.0  # metres that the line keeps behind the ball, at the least
    zone: tuple[int, int] | None = attrs.field(init=False, default=None)  # (band, lane)
    blocker: int = attrs.field(init=False, default=0)  # an index; 0 for nobody

    def duty(self, ctx: Context, block: Vec | None) -> Duty:
        play, me = reading(ctx), ctx.me.index
        ball, (band, lane) = Vec(play.x, play.y), self.zone or (None, None)
        band, lane = self.zone = _part(ball.x, BANDS, band), _part(ball.y, LANES, lane)
        holders = ctx[Layout].casting.holders
        jobs = dict(zip(holders[1:], JOBS[band][lane].replace(" ", ""), strict=True))
        self._send_blocker(ctx, ball, jobs)
        if me == self.blocker:
            return Duty(block or _in_the_way(ball, ctx.me.pos), blocking=True)
        home, job = Vec(play.home_x[me], play.home_y[me]), jobs.get(me, "s").lower()
        if job == "c" and self.blocker:
            behind = _in_the_way(ball, ctx.players[self.blocker].pos).towards(OUR_GOAL, self.cover)
            return Duty(Vec(max(behind.x, -48.0), behind.y))
        if job == "s":
            return Duty(home)
        men, guards = receivers(ctx), "lm" if self.blocker else "lmc"
        places = {i: (play.home_x[i], play.home_y[i]) for i in jobs if jobs[i].lower() in guards and i != self.blocker}
        man = pair_off(places, men, self.reach).get(me, 0)
        if job == "l":
            line = max(min(*(play.home_x[index] for index in holders[1:BACKS]), ball.x - self.depth), -46.0)
            return Duty(Vec(line, men[man].y if man else home.y), man)
        return Duty(goal_side(ctx, men[man], self.gap), man) if man else Duty(home)

    def _send_blocker(self, ctx: Context, ball: Vec, jobs: dict[int, str]) -> None:
        """If he is the one who should cover, the next quickest takes that job over."""
        costs = {}
        for index, job in jobs.items():
            if ctx.mode is Mode.PLAY_ON and (job.isupper() or index == self.blocker) and ctx.players[index].known:
                at = ctx.players[index].pos
                costs[index] = at.distance(_in_the_way(ball, at)) - (2.0 if index == self.blocker else 0.0)
        self.blocker, second, *_ = [*sorted(costs, key=costs.__getitem__), 0, 0]
        if second and jobs[self.blocker].lower() == "c" and jobs[second] != "L":
            jobs[second] = "c"


def _in_the_way(ball: Vec, player: Point) -> Vec:
    """On the ball's way to our goal: the further off the player is, the further back."""
    return ball.towards(OUR_GOAL, min(clamp(0.7 * ball.distance(player) - 0.8, 0.6, 12.0), ball.distance(OUR_GOAL)))
