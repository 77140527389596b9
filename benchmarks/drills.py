"""Each skill in random situations: `python -m benchmarks.drills [DRILL...] [--count N] [--server]`

Players have random types and the team's habits of looking and talking. They know the truth at the first step of a
situation and have only the server's noisy senses from then on.
"""

import collections
import contextlib
import random
import statistics
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any

import attrs
import typer

from benchmarks.grounds import KEEPER, MATE, ME, RIVAL, Ground, SimulatorGround, server_ground
from benchmarks.optimum import fewest_cycles
from benchmarks.server import PORT
from plans.chase import Chase
from plans.dribble import Dribble
from plans.hold import Hold
from playbook import Context, Intercept, KickTo, Mode, RunTo, Shield, Team, TeamState, Vec, wrap
from playbook.commands import Body
from playbook.kernels.ball_filter import own_push
from playbook.kernels.kicking import tackle_odds
from playbook.kernels.motion import catch_radius, kick_radius, top_speed
from playbook.kernels.warm import warm_up
from playbook.pitch import HALF_LENGTH, THEIR_GOAL
from playbook.runtime.player import Player
from playbook.senses import Call
from playbook.sim.field import number_of, side_of
from playbook.sim.simulator import type_change
from playbook.testing.placing import At
from team_states import team
from team_states.open_play import OpenPlay

Figures = dict[str, float]


class Scripted(TeamState):
    modes = tuple(Mode)


class Dribbling(Scripted):
    ball_handler = [Dribble, Hold]
    others = [Chase]


class Keeping(OpenPlay):
    modes = tuple(Mode)


SCRIPTED, DRIBBLING, KEEPING = (attrs.evolve(team, states=[state]) for state in (Scripted, Dribbling, Keeping))


class Trial:
    """One situation. A player follows the script that `step` gives him, or else the plans of his team."""

    show = False

    def __init__(self, ground: Ground, ball: At, places: Mapping[int, At], mine: Team = SCRIPTED) -> None:
        ground.set_up(ball, places)
        self.ground, self.params, self.state, self.steps = ground, ground.params, ground.state, 0
        self.players = {
            index: Player(mine if index <= ME else SCRIPTED, side_of(index), number_of(index), self.params, strict=True)
            for index in places
        }
        self.me, self.calls = min(places), [Call("play_on")]
        self.body = self.state.players[self.me]
        self.kind, self.ctx = self.params.types[self.body.type], self.players[self.me].ctx
        for player in self.players.values():
            for index, at in places.items():
                player.notify(type_change(index, at.type, player.side))

    @property
    def ball(self) -> Vec:
        return Vec(self.state.ball.x, self.state.ball.y)

    @property
    def velocity(self) -> Vec:
        """That with which the ball has just moved."""
        return Vec(self.state.ball.vx, self.state.ball.vy) / self.params.ball_decay

    @property
    def pos(self) -> Vec:
        return Vec(self.body.x, self.body.y)

    @property
    def has_ball(self) -> bool:
        return self.pos.distance(self.ball) <= kick_radius(self.params, self.kind)

    @property
    def deflected(self) -> bool:
        """The ball has not moved as my own command would have had it."""
        return self.velocity.distance(own_push(self.ctx.belief, self.ctx.act)[:2]) > 0.9

    def did(self, index: int, what: str) -> bool:
        """The server has just carried out such a command of his."""
        now, before = self.ground.senses[index].body.counts, self.players[index].belief.memory.counts
        return getattr(now, what) != getattr(before, what)

    def step(self, scripts: Mapping[int, Callable[[Context], object]] = {}) -> None:
        for index, player in self.players.items():
            for call in self.calls:
                player.notify(call)
            senses = self.ground.senses[index]
            senses.has_truth = self.steps == 0
            player.perceive(senses)
            senses.has_truth = player.belief.memory.perfect = False
            if index in scripts:
                scripts[index](player.ctx)
            player.decide()
        if self.show:
            print(self)
        self.calls = self.ground.step({index: player.ctx.act for index, player in self.players.items()})
        self.steps += 1

    def __str__(self) -> str:
        ctx, act, ball = self.ctx, self.ctx.act, self.state.ball
        text = f"{self.steps:2} body {self.body.body:4.0f} ball {self.pos.distance(self.ball):5.2f} m"
        text += f" at {wrap(self.pos.angle_to(self.ball) - self.body.body):4.0f}, speed {self.velocity.length:.2f}"
        text += f", off by {(ctx.ball.pos - ctx.me.pos).distance(self.ball - self.pos):.2f}"
        text += f" and {ctx.ball.vel.distance((ball.vx, ball.vy)):.2f}, age {ctx.ball.age}"
        if RIVAL in self.players:
            rival = self.state.players[RIVAL]
            text += f", rival {self.ball.distance((rival.x, rival.y)):.2f}"
            text += f" at {wrap(Vec(rival.x, rival.y).angle_to(self.ball) - rival.body):4.0f}"
            text += f" off by {ctx.theirs[2].pos.distance((rival.x, rival.y)):.2f}"
        plan = type(self.players[self.me].mind.running).__name__.replace("NoneType", "")
        text += f": {plan} {Body(act.body).name.lower()} {act.power:.0f} {act.direction:.0f}"
        return text + f" {act.right_power:.0f} {act.right_direction:.0f}" * (act.body == Body.DASH)


def _angle(rng: random.Random) -> float:
    return rng.uniform(-180.0, 180.0)


def _someone(rng: random.Random, spot: Vec, **details: Any) -> At:
    """Of any type, facing anywhere, and running at any speed."""
    body = details.pop("body", _angle(rng))
    moving = {"vel": tuple(Vec.polar(rng.choice([0.0, rng.uniform(0.0, 0.35), 0.35]), body))}
    return At(*spot, body=body, type=rng.randrange(18), **moving | details)


def _ticking(skill: Any) -> Callable[[Context], None]:
    return lambda ctx: skill.tick_once()


def _receive(ctx: Context) -> None:
    (Shield() if ctx.me.can_kick else Intercept()).act(ctx)


def _press(ctx: Context, least_odds: float = 0.8) -> None:
    if ctx.me.can_kick:
        KickTo(THEIR_GOAL, steps=1).act(ctx)
    elif tackle_odds(ctx.belief, False) > least_odds:
        ctx.act.tackle(0.0)
    else:
        Intercept(lambda ctx: ctx.ball.pos).act(ctx)


def _kicker(rng: random.Random, ball: Vec, direction: float) -> At:
    return At(*(ball - Vec.polar(0.5, direction)), body=direction, type=rng.randrange(18))


def intercept(ground: Ground, rng: random.Random) -> Figures:
    """A pass of 5 to 25 m, to feet or up to 5 m beside them. The optimum knows the ball's path, noise and all."""
    direction, way = _angle(rng), rng.uniform(5.0, 25.0)
    ball = Vec.polar(-12.0, direction)
    spot = ball + Vec.polar(way, direction) + Vec.polar(rng.uniform(-0.25, 0.25) * min(way, 20.0), direction + 90.0)
    t = Trial(ground, At(*ball), {ME: _someone(rng, spot), MATE: _kicker(rng, ball, direction)})
    t.step({MATE: KickTo((0.0, 0.0), min(2.5, 0.06 * way + rng.uniform(0.4, 1.3)), steps=1).act})
    del t.players[MATE]
    start, path, foreseen = t.body.copy(), [t.ball], 0.0
    while not t.did(ME, "kick") and t.steps < 50:
        t.step({ME: _first_touch})
        foreseen = t.ctx.me.intercept + 1.0 if t.steps == 3 else foreseen
        path.append(t.ball)
    taken = len(path) - 2
    best = fewest_cycles(t.params, start, path[:-1], kick_radius(t.params, t.kind))
    kept = t.has_ball
    t.step({ME: _receive})
    return {
        "cycles behind the optimum": taken - best,
        "over 2 cycles behind %": taken - best > 2,
        "controlled %": kept and t.has_ball,
        "cycles later than the intercept table said": taken - int(foreseen + 0.999),
    }


def _first_touch(ctx: Context) -> None:
    if ctx.me.can_kick:
        Shield(ctx.me.pos + Vec.polar(10.0, ctx.me.body)).act(ctx)  # with no wish to turn, he kicks
    else:
        Intercept().act(ctx)


def go_to(ground: Ground, rng: random.Random) -> Figures:
    """To within 0.5 m of a point 2 to 15 m away."""
    target = Vec.polar(rng.uniform(2.0, 15.0), _angle(rng))
    t = Trial(ground, At(0.0, 25.0), {ME: _someone(rng, Vec(0.0, 0.0))})
    start, run, turns = t.body.copy(), _ticking(RunTo(target, tolerance=0.5, facing=THEIR_GOAL)), 0
    while t.pos.distance(target) > 0.5 and t.steps < 40:
        t.step({ME: run})
        turns += t.ctx.act.body == Body.TURN and t.pos.distance(target) > 1.5
    best = fewest_cycles(t.params, start, [target] * (t.steps + 1), 0.5)
    return {"cycles behind the optimum": t.steps - best, "turns": turns, "over 2 cycles behind %": t.steps - best > 2}


def _kick(ground: Ground, rng: random.Random, asked: float, steps: int) -> Figures:
    direction, speed = _angle(rng), rng.uniform(0.3, 2.4)
    ball = Vec.polar(-1.0 - 2.5 * speed, direction) + Vec.polar(rng.uniform(-1.5, 1.5), direction + 90.0)
    t = Trial(ground, At(*ball, vel=tuple(Vec.polar(speed, direction))), {ME: _someone(rng, Vec(0.0, 0.0))})
    target = Vec.polar(25.0, _angle(rng))
    skill, kicks, aim = KickTo(target, asked, steps), 0, 0.0

    def play(ctx: Context) -> None:
        skill.tick_once() if kicks or ctx.me.can_kick else Intercept().act(ctx)

    while not skill.released and kicks < 4 and t.steps < 30:
        aim = t.ball.angle_to(target)
        t.step({ME: play})
        kicks += kicks > 0 or t.ctx.me.can_kick
    error = abs(wrap(t.velocity.angle - aim))
    speed = t.velocity.length if skill.released and error < 15.0 else 0.0
    return {"2.7 or more %": speed >= 2.7, "2.5 or more %": speed >= 2.5, "kicks": kicks, "degrees off": error}


def kick(ground: Ground, rng: random.Random) -> Figures:
    """Up to three kicks in any direction, from a ball that arrives at up to 2 m a cycle. For the noise he asks 2.9."""
    return _kick(ground, rng, 2.9, 3)


def quick_kick(ground: Ground, rng: random.Random) -> Figures:
    """The same with two kicks at most."""
    return _kick(ground, rng, 2.9, 2)


def dribble(ground: Ground, rng: random.Random) -> Figures:
    """40 cycles of the team's plans on an empty pitch, from a ball at his feet."""
    spot = Vec(-25.0, rng.uniform(-20.0, 20.0))
    ball = spot + Vec.polar(rng.uniform(0.4, 0.9), _angle(rng))
    t = Trial(ground, At(*ball), {ME: _someone(rng, spot, vel=(0.0, 0.0))}, DRIBBLING)
    collisions, places = 0, [spot]
    for _ in range(40):
        t.step()
        collisions += bool(t.ground.senses[ME].body.hit_ball)
        places.append(t.pos)
    speed = t.pos.distance(places[10]) / 30.0
    return {
        "metres a cycle from a standing start": t.pos.distance(spot) / 40.0,
        "metres a cycle after the first 10": speed,
        "that of his top speed %": speed / top_speed(t.params, t.kind, t.kind.effort_max),
        "collisions with the ball": collisions,
    }


def _keep(ground: Ground, rng: random.Random, mine: Team, scripts: dict[int, Any]) -> Figures:
    spot, away = Vec(-10.0, 0.0), _angle(rng)
    rival = _someone(rng, spot + Vec.polar(rng.uniform(3.0, 6.0), away), body=away + 180.0)
    ball = spot + Vec.polar(rng.uniform(0.4, 0.9), _angle(rng))
    t = Trial(ground, At(*ball), {ME: _someone(rng, spot, vel=(0.0, 0.0)), RIVAL: rival}, mine)
    taken = tackled = False
    while t.steps < 20 and not (taken or tackled):
        t.step({RIVAL: _press} | scripts)
        taken, tackled = t.did(RIVAL, "kick"), t.did(RIVAL, "tackle") and t.deflected
    return {"kept %": not (taken or tackled), "taken %": taken, "tackled %": tackled}


def shield(ground: Ground, rng: random.Random) -> Figures:
    """20 cycles of `Shield` against one presser, who tackles when his chance is over 80%."""
    return _keep(ground, rng, SCRIPTED, {ME: _receive})


def shield_no_tackles(ground: Ground, rng: random.Random) -> Figures:
    """The same against a presser who stays on his feet."""
    return _keep(ground, rng, SCRIPTED, {ME: _receive, RIVAL: lambda ctx: _press(ctx, 1.0)})


def duel(ground: Ground, rng: random.Random) -> Figures:
    """The same presser against the team's plans for holding and dribbling."""
    return _keep(ground, rng, DRIBBLING, {})


def goalie(ground: Ground, rng: random.Random) -> Figures:
    """A shot from 8 to 22 m. It is catchable if the optimum, which starts when the ball has left, gets to it."""
    goal = Vec(-HALF_LENGTH, 0.0)
    ball, aim = goal + Vec.polar(rng.uniform(8.0, 22.0), rng.uniform(-55.0, 55.0)), goal + (0.0, rng.uniform(-6.5, 6.5))
    keeper = _someone(rng, goal.towards(ball, 3.0), vel=(0.0, 0.0), body=goal.angle_to(ball))
    t = Trial(ground, At(*ball), {KEEPER: keeper, RIVAL: _kicker(rng, ball, ball.angle_to(aim))}, KEEPING)
    for _ in range(rng.randint(5, 7)):
        t.step()
    t.step({RIVAL: KickTo(-aim, rng.uniform(1.8, 2.7), steps=1).act})
    del t.players[RIVAL]
    start, path, reached, touched = t.body.copy(), [], False, False
    while not t.calls and not touched and t.steps < 45:
        path.append(t.ball)
        reached |= t.pos.distance(t.ball) < catch_radius(t.params, t.kind) - 0.05
        t.step()
        touched = t.did(KEEPER, "kick")
    calls = " ".join(call.text for call in t.calls if isinstance(call, Call))
    saved = not calls.startswith("goal_r")
    figures = {"saved %": saved, "faults": "fault" in calls or "back_pass" in calls}
    if saved or fewest_cycles(t.params, start, [*path, goal], catch_radius(t.params, t.kind)) < len(path):
        figures["saved of the catchable %"] = saved
    return figures | ({"saved of those that came within reach %": saved} if reached else {})


DRILLS = {
    drill.__name__: drill
    for drill in (intercept, go_to, kick, quick_kick, dribble, shield, shield_no_tackles, duel, goalie)
}


def measure(name: str, ground: Ground, seeds: range) -> Iterator[Figures]:
    for seed in seeds:
        yield DRILLS[name](ground, random.Random(f"{name} {seed}"))


def main(
    drills: Annotated[list[str] | None, typer.Argument(help=", ".join(DRILLS))] = None,
    count: int = 2000,
    server: Annotated[bool, typer.Option(help="Play on rcssserver, from PATH or RCSSSERVER.")] = False,
    port: int = PORT,
    show: Annotated[bool, typer.Option(help="Print what the player did in each cycle.")] = False,
) -> None:
    if unknown := set(drills or ()) - set(DRILLS):
        raise typer.BadParameter(f"there is no drill {min(unknown)}; there are {', '.join(DRILLS)}")
    warm_up()
    Trial.show = show
    with server_ground(port) if server else contextlib.nullcontext() as real:
        for name in drills or DRILLS:
            results = collections.defaultdict(list)
            for figures in measure(name, real or SimulatorGround(), range(count)):
                if show:
                    print(figures)
                for what, value in figures.items():
                    results[what].append(float(value))
            print(f"{name}, {count} situations:", flush=True)
            for what, values in results.items():
                scale = 100.0 if what.endswith("%") else 1.0
                mean, error = statistics.fmean(values), statistics.pstdev(values) / len(values) ** 0.5
                print(f"    {what}: {scale * mean:.2f} ± {scale * error:.2f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
