"""The ways to choose a pass that `Options.passing` picks among, beside the search of `agent/search.py`."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import attrs
import numpy as np

from agent.search import judge_kick
from agent.value import Value, place_value
from agent.weighing import Kick, Search
from playbook import AgentPart, Context, PlayerView, Vec, wrap
from playbook.pitch import HALF_LENGTH, HALF_WIDTH

LEAST_CHANCE = 0.3  # as in the search: below this a kick is no pass


class Proposal(NamedTuple):
    target: Vec
    speed: float
    merit: float = 0.0  # on the passer's own scale; among equals, the value on the common scale decides


class Passer(AgentPart):
    """A way to choose a pass. The winner is put on the common scale, where it competes with the other options."""

    def propose(self, ctx: Context, receiver: PlayerView) -> Proposal | None:
        """The pass to a team-mate who is onside, or None to leave him out."""
        raise NotImplementedError


def speed_to(ctx: Context, target: Vec, arrival: float) -> float:
    """The first speed of a ball that still has the speed `arrival` at the target, as far as a kick allows."""
    return min(arrival + (1.0 - ctx.params.ball_decay) * ctx.ball.pos.distance(target), 0.9 * ctx.params.ball_speed_max)


@attrs.define
class DirectPasses(Passer):
    """One pass for each team-mate, to his feet, as before Stone and McAllester's search."""

    arrival: float = 1.3  # metres a cycle as it reaches him

    def propose(self, ctx: Context, receiver: PlayerView) -> Proposal | None:
        return Proposal(receiver.pos, speed_to(ctx, receiver.pos, self.arrival))


@attrs.define
class ReceiverSelection(Passer):
    """Ri-one's: reject a receiver with an opponent in his circle or in the cone to him, and weigh the others."""

    circle: float = 5.0  # metres round the receiver
    cone: float = 30.0  # degrees wide
    cone_length: float = 20.0  # metres; an opponent further down the cone only weighs
    distance_weights: tuple[tuple[float, float], ...] = ((3.0, -35.0), (6.0, -15.0), (9.0, -5.0))  # within metres
    cone_weights: tuple[tuple[float, float], ...] = ((30.0, -60.0), (50.0, -30.0), (80.0, -10.0))  # within degrees
    arrival: float = 1.3

    def propose(self, ctx: Context, receiver: PlayerView) -> Proposal | None:
        ball, target, merit = ctx.ball.pos, receiver.pos, 0.0
        for opponent in ctx.theirs:
            at = opponent.pos
            gap, depth = at.distance(target), at.distance(ball)
            width = 2.0 * abs(wrap(ball.angle_to(at) - ball.angle_to(target)))
            if depth > receiver.ball_distance:  # the cone ends at the receiver
                width = math.inf
            if gap < self.circle or (width < self.cone and depth < self.cone_length):
                return None
            merit += _weight(self.distance_weights, gap) + _weight(self.cone_weights, width)
        return Proposal(target, speed_to(ctx, target, self.arrival), merit)


def _weight(table: tuple[tuple[float, float], ...], value: float) -> float:
    return next((weight for within, weight in sorted(table) if value < within), 0.0)


@attrs.define
class SafeSpeed(Passer):
    """CSU_Yunlu's: of several paths to a receiver, the best with a speed that nobody cuts and that he can reach."""

    nearest: float = 4.0  # metres to a receiver
    furthest: float = 32.0
    crowd: float = 4.0  # metres round him within which two opponents rule him out
    lead: float = attrs.field(default=3.0, validator=attrs.validators.gt(0))  # metres between the paths' ends
    arrival: float = 1.7  # the fastest ball that he controls
    reaction: float = 1.0  # cycles before anybody runs
    window_weight: float = 0.02  # of a metre a cycle between the two speeds, in expected goals
    stamina_weight: float = 0.02  # of a receiver who is spent, and as much again for each `lead` that he must run

    def propose(self, ctx: Context, receiver: PlayerView) -> Proposal | None:
        crowd = sum(opponent.pos.distance(receiver.pos) < self.crowd for opponent in ctx.theirs)
        if crowd > 1 or not self.nearest < receiver.ball_distance < self.furthest:
            return None
        tired, best = 1.0 - receiver.stamina / ctx.params.stamina_max, None
        targets = list(self._ends(ctx, receiver))
        for target, slowest in zip(targets, self.slowest(ctx, targets), strict=True):
            window = self.fastest(ctx, receiver, target) - slowest
            strain = tired * (1.0 + receiver.pos.distance(target) / self.lead)
            merit = place_value(ctx[Value].places, *target) + self.window_weight * window - self.stamina_weight * strain
            if window > 0.0 and (best is None or merit > best.merit):
                best = Proposal(target, slowest + 0.6 * window, merit)
        return best

    def _ends(self, ctx: Context, receiver: PlayerView) -> Iterator[Vec]:
        at = receiver.pos
        across = Vec.polar(self.lead, ctx.ball.pos.angle_to(at) + 90.0)
        for end in (*(at + across * step for step in range(-2, 3)), at + (self.lead, 0.0), at + (2.5 * self.lead, 0.0)):
            if abs(end.x) < HALF_LENGTH - 2.0 and abs(end.y) < HALF_WIDTH - 2.0:
                yield end

    def slowest(self, ctx: Context, targets: list[Vec]) -> list[float]:
        """For each path, the speed above which the ball is past each of its points before an opponent is there.

        A ball covers v * (1 - decay^n) / (1 - decay) in n cycles: one term fewer than the paper's equation (1).
        """
        decay, runners = ctx.params.ball_decay, ctx.belief.runners
        rows = [(r.x, r.y, r.radius, r.speed, r.delay) for r in (runners[them.index] for them in ctx.theirs)]
        x, y, radius, speed, delay = np.reshape(rows, (-1, 5)).T
        points = (np.reshape(targets, (-1, 2)) - ctx.ball.pos)[:, None] * np.linspace(0.0, 1.0, 21)[1:, None]
        ball_x, ball_y = ctx.ball.pos
        runs = np.hypot(points[..., :1] + ball_x - x, points[..., 1:] + ball_y - y) - radius
        cycles = (np.maximum(runs, 0.0) / speed + delay).min(axis=2, initial=60.0) + max(self.reaction, 1.0)
        needed = np.linalg.norm(points, axis=2) * (1.0 - decay) / (1.0 - decay**cycles)
        return list(map(float, needed.max(axis=1)))

    def fastest(self, ctx: Context, receiver: PlayerView, target: Vec) -> float:
        """The speed above which the ball is past the target before the receiver is there, or is too hard to control."""
        runner, decay = ctx.belief.runners[receiver.index], ctx.params.ball_decay
        run = max(0.0, receiver.pos.distance(target) - runner.radius) / runner.speed
        cycles = max(self.reaction, 1.0) + runner.delay + run + min(run, 1.0 + runner.lag)
        in_time = ctx.ball.pos.distance(target) * (1.0 - decay) / (1.0 - decay**cycles)
        return min(in_time, speed_to(ctx, target, self.arrival))


PasserName = Literal["search", "direct", "safe_speed", "receiver_selection"]
PASSERS: dict[str, type[Passer]] = {
    "direct": DirectPasses,
    "safe_speed": SafeSpeed,
    "receiver_selection": ReceiverSelection,
}


def choose_passes(ctx: Context, name: PasserName, search: Search) -> None:
    """Put that passer's choice in the place of the passes that the search found."""
    passer, ball = ctx[PASSERS[name]], ctx.ball.pos
    search.best_pass.found, best = False, (-math.inf, 0.0)
    for index, onside in enumerate(search.race.receivers):
        kick: Kick = search.passes[index]
        kick.found = False
        if onside and ctx.players[index].ball_distance > 3.5 and (proposal := passer.propose(ctx, ctx.players[index])):
            judge_kick(ctx.belief, search, ball.angle_to(proposal.target), proposal.speed, kick)
            kick.found = kick.found and kick.success > LEAST_CHANCE
            if kick.found and (proposal.merit, kick.value) > best:
                search.best_pass, best = kick, (proposal.merit, kick.value)
