"""Generated situations for `check`: open play, every play mode, and the cases that a plan's author forgets."""

import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from playbook import pitch
from playbook.decision.team import Team
from playbook.geometry import Point, Vec, clamp
from playbook.modes import SHOOT_OUT, Mode, sides_of
from playbook.runtime.player import GOALIE
from playbook.snapshot import TEAM_SIZE
from playbook.testing.placing import At
from playbook.testing.scenario import Scenario

X, Y = pitch.HALF_LENGTH, pitch.HALF_WIDTH
LINES = {-12.0: (2, 3, 4, 5), -2.0: (6, 7, 8), 9.0: (9, 10, 11)}  # metres ahead of the team's middle -> who
Squad = dict[int, At]


def _at(point: Point, **details: Any) -> At:
    return At(round(clamp(point[0], -X, X), 1), round(clamp(point[1], -Y, Y), 1), **details)


def _velocity(rng: random.Random, fastest: float) -> Point:
    x, y = Vec.polar(rng.uniform(0.0, fastest), rng.uniform(-180.0, 180.0))
    return round(x, 2), round(y, 2)


def _squad(rng: random.Random, ball: Vec, attack: int) -> Squad:
    """A goalie and three lines that follow the ball, more or less in order."""
    scatter = rng.choice([2.0, 5.0, 15.0])
    spots = {GOALIE: Vec(-attack * rng.uniform(45.0, 51.0), rng.uniform(-5.0, 5.0))}
    for depth, numbers in LINES.items():
        for place, number in enumerate(numbers):
            x, y = 0.7 * ball.x + attack * depth, 0.3 * ball.y + 13.0 * (place - (len(numbers) - 1) / 2)
            spots[number] = Vec(rng.gauss(x, scatter), rng.gauss(y, scatter))
    return {n: _at(spot, vel=_velocity(rng, 0.4), body=rng.randrange(-180, 180, 15)) for n, spot in spots.items()}


def _moved(squad: Squad, number: int, point: Point) -> Squad:
    spot = _at(point)
    return squad | {number: attrs.evolve(squad[number], x=spot.x, y=spot.y)}


def _spot(rng: random.Random, mode: Mode, side: int) -> Vec:
    """Where the ball lies in that mode."""
    flank, anywhere = rng.choice([-1, 1]), Vec(rng.uniform(-X, X), rng.uniform(-Y, Y))
    if mode in SHOOT_OUT:
        return Vec(flank * 10.0, 0.0)
    return {
        Mode.BEFORE_KICK_OFF: Vec(0.0, 0.0),
        Mode.KICK_OFF: Vec(0.0, 0.0),
        Mode.KICK_IN: Vec(anywhere.x, flank * Y),
        Mode.CORNER_KICK: Vec(side * (X - 1.0), flank * (Y - 1.0)),
        Mode.GOAL_KICK: Vec(-side * pitch.GOAL_AREA_X, flank * pitch.GOAL_AREA_Y),
        Mode.GOALIE_CATCH_BALL: Vec(-side * 48.0, flank * 3.0),
        Mode.PLAY_ON: rng.choice([anywhere, anywhere, Vec(flank * rng.uniform(34.0, 51.0), anywhere.y / 2)]),
    }.get(mode, anywhere)


def _ordinary(rng: random.Random, team: Team, mode: Mode, side: int) -> Scenario:
    ball = _spot(rng, mode, side)
    squads = {attack: _squad(rng, ball, attack) for attack in (1, -1)}
    for attack, squad in squads.items():
        nearest = min(squad, key=lambda number: squad[number].pos.distance(ball))
        if mode == Mode.GOALIE_CATCH_BALL and attack == side:
            squads[attack] = _moved(squad, GOALIE, ball - (0.4 * side, 0.0))
        elif side in (0, attack) and (gap := rng.choice([0.6, 0.6, 1.5, 3.0, None])):
            squads[attack] = _moved(squad, nearest, ball + Vec.polar(gap, rng.uniform(-180.0, 180.0)))
    velocity = _velocity(rng, rng.choice([0.0, 0.5, 3.0])) if mode == Mode.PLAY_ON else (0.0, 0.0)
    if any(velocity):
        squad, number = squads[rng.choice([1, -1])], rng.randint(1, TEAM_SIZE)
        squad[number] = attrs.evolve(squad[number], kicked=True)
    return Scenario(
        ball=_at(ball, vel=velocity),
        ours=squads[1],
        theirs=squads[-1],
        mode=mode,
        mode_is_ours=side >= 0,
        mode_age=0 if mode == Mode.PLAY_ON else rng.choice([0, 10, 30, 90]),
        cycle=rng.choice([0, 1500, 5900]),
        score=rng.choice([(0, 0), (0, 0), (2, 0), (0, 1)]),
        team=team,
    )


def _all(squad: Squad, **details: Any) -> Squad:
    return {number: attrs.evolve(at, **details) for number, at in squad.items()}


def _without(squad: Squad, number: int) -> Squad:
    return {other: at for other, at in squad.items() if other != number}


def _holding(s: Scenario, number: int, spot: Point) -> Scenario:
    """That player stands exactly on the ball, so that the distance and the direction to it are degenerate."""
    return s.but(me=number, ball=_at(spot), ours=_moved(s.ours, number, spot))


ODDITIES: dict[str, Callable[[Scenario, random.Random], Scenario]] = {
    "a ball never seen": lambda s, rng: s.but(ball=attrs.evolve(s.ball, seen=False)),
    "no opponent in sight": lambda s, rng: s.but(theirs=_all(s.theirs, seen=False)),
    "nobody else on the pitch": lambda s, rng: s.but(ours={s.me: s.ours[s.me]}, theirs={}),
    "ten players": lambda s, rng: s.but(me=0, ours=_without(s.ours, rng.randint(2, TEAM_SIZE))),
    "no goalies": lambda s, rng: s.but(me=0, ours=_without(s.ours, GOALIE), theirs=_without(s.theirs, GOALIE)),
    "tired legs": lambda s, rng: s.but(ours=_all(s.ours, stamina=rng.choice([0, 2400]))),
    "a first look round": lambda s, rng: s.but(sensing="cold"),
    "noisy senses": lambda s, rng: s.but(sensing="real"),
    "the goalie on the ball": lambda s, rng: _holding(s, GOALIE, s.ours[GOALIE].pos),
    "the ball on a line": lambda s, rng: _holding(s, s.me, (rng.choice([-X, 0.0, X]), rng.choice([-Y, 0.0, Y]))),
}


def situations(team: Team, seed: int) -> Iterator[tuple[str, Scenario]]:
    """Named situations without end. Half are open play, and half of all have an oddity. 120 hold every mode."""
    rng = random.Random(seed)
    modes = itertools.cycle([(mode, side) for mode in Mode for side in sides_of(mode)])
    while True:
        for oddity in ODDITIES:
            for odd, open_play in itertools.product((False, True), (True, False)):
                mode, side = (Mode.PLAY_ON, 0) if open_play else next(modes)
                scenario, name = _ordinary(rng, team, mode, side), mode.name.lower()
                yield (f"{name}, {oddity}", ODDITIES[oddity](scenario, rng)) if odd else (name, scenario)
