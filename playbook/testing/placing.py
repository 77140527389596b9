"""Where the ball and the players start, and the way between that and a snapshot."""

import math
import numbers
from collections.abc import Mapping
from typing import Any, TypeAlias

import attrs

from playbook.errors import PlaybookError
from playbook.geometry import Point, Vec, wrap
from playbook.modes import LEFT
from playbook.params import Params
from playbook.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN
from playbook.runtime.player import GOALIE
from playbook.snapshot import TEAM_SIZE, BallState, Flag, PlayerState, Snapshot
from playbook.testing.source import as_source

DIGITS = 4  # as in a game log


def is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and math.isfinite(value)


def _is_point(value: object) -> bool:
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(is_number, value))


@attrs.frozen(repr=False)
class At:
    """A place with details: `At(10, 0, vel=(0.3, 0), body=90)`. The ball takes only `vel` and `seen`."""

    x: float
    y: float
    vel: Point = attrs.field(default=(0.0, 0.0), kw_only=True)
    body: float | None = attrs.field(default=None, kw_only=True)  # by default he faces the goal that he attacks
    neck: float = attrs.field(default=0.0, kw_only=True)
    stamina: float | None = attrs.field(default=None, kw_only=True)  # full by default
    type: int = attrs.field(default=0, kw_only=True)  # a row of the parameters' player types
    goalie: bool | None = attrs.field(default=None, kw_only=True)  # by default number 1 is
    kicked: bool = attrs.field(default=False, kw_only=True)  # he has just played the ball
    tackled: bool = attrs.field(default=False, kw_only=True)  # he has just tackled, so he is frozen
    seen: bool = attrs.field(default=True, kw_only=True)  # if not, our players never learn of it
    does: Any = attrs.field(default=None, kw_only=True)  # overrides the scenario's `mates` or `opponents`

    def __attrs_post_init__(self) -> None:
        optional = [value for value in (self.body, self.stamina) if value is not None]
        if not (all(map(is_number, [self.x, self.y, self.neck, *optional])) and _is_point(self.vel)):
            raise PlaybookError(
                f"{self!r}: x, y, body, neck and stamina must be finite numbers, and vel a pair of them"
            )
        if abs(self.x) > HALF_LENGTH + 2 * MARGIN or abs(self.y) > HALF_WIDTH + 2 * MARGIN:
            raise PlaybookError(f"{self!r} is far off the pitch, which is ±{HALF_LENGTH} by ±{HALF_WIDTH} metres")

    @property
    def pos(self) -> Vec:
        return Vec(self.x, self.y)

    def details(self) -> dict[str, Any]:
        """The keywords that differ from their defaults."""
        values = {field: getattr(self, field.name) for field in attrs.fields(At) if field.kw_only}
        return {field.name: value for field, value in values.items() if value != field.default}

    def __repr__(self) -> str:
        details = "".join(f", {name}={as_source(value)}" for name, value in self.details().items())
        return f"{'At' if details else ''}({as_source(self.x)}, {as_source(self.y)}{details})"


Place: TypeAlias = At | Point
Lineup: TypeAlias = Mapping[int, Place]


def as_place(place: Place) -> At:
    if isinstance(place, At):
        return place
    if not _is_point(place):
        raise PlaybookError(f"a place is (x, y) or At(x, y, ...), not {place!r}")
    return At(*place)


def as_ball(place: Place | None) -> At:
    ball = At(0.0, 0.0, seen=False) if place is None else as_place(place)
    if extra := ball.details().keys() - {"vel", "seen"}:
        raise PlaybookError(f"the ball has no {min(extra)}: it takes only vel and seen")
    return ball


def as_lineup(lineup: Lineup) -> dict[int, At]:
    if not isinstance(lineup, Mapping) or not all(number in range(1, TEAM_SIZE + 1) for number in lineup):
        raise PlaybookError(f"players are given as {{shirt number from 1 to {TEAM_SIZE}: place}}, not {lineup!r}")
    return {int(number): as_place(lineup[number]) for number in sorted(lineup)}


def is_goalie(number: int, at: At) -> bool:
    return number == GOALIE if at.goalie is None else at.goalie


def place(state: Snapshot, params: Params, ball: At, players: Mapping[int, At]) -> None:
    """Write the ball and the players, who are given by index, into `state`. All others leave the pitch."""
    state.ball = BallState(x=ball.x, y=ball.y, vx=ball.vel[0], vy=ball.vel[1])
    for index, player in enumerate(state.players):
        if (at := players.get(index)) is None:
            player.flags = 0
            continue
        if at.type not in range(params.player_types):
            raise PlaybookError(f"{at!r}: player types go from 0 to {params.player_types - 1}")
        player.flags = (
            Flag.STANDING
            + Flag.GOALIE * is_goalie(index % TEAM_SIZE + 1, at)
            + Flag.KICK * at.kicked
            + Flag.TACKLE * at.tackled
        )
        player.x, player.y, (player.vx, player.vy), player.neck = at.x, at.y, at.vel, at.neck
        player.body = wrap(at.body) if at.body is not None else 0.0 if index < TEAM_SIZE else 180.0
        player.stamina = params.stamina_max if at.stamina is None else at.stamina
        player.type, player.effort = at.type, params.types[at.type].effort_max


def ball_in(snapshot: Snapshot, side: int) -> At:
    return _moving(snapshot.ball, side)


def lineup_in(snapshot: Snapshot, team: int, side: int, typed: bool) -> dict[int, At]:
    """The players of `team` as `side` sees them. Unless `typed`, all are of the default type."""
    first, lineup = 0 if team == LEFT else TEAM_SIZE, {}
    for number, player in enumerate(snapshot.players[first : first + TEAM_SIZE], 1):
        if player.flags and not player.flags & (Flag.RED_CARD | Flag.DISCARDED):
            goalie = bool(player.flags & Flag.GOALIE)
            lineup[number] = attrs.evolve(
                _moving(player, side),
                body=round(wrap(player.body + (0.0 if side == LEFT else 180.0)), DIGITS),
                neck=round(player.neck),
                stamina=None if player.stamina == PlayerState().stamina else round(player.stamina),
                type=player.type if typed else 0,
                goalie=None if goalie == (number == GOALIE) else goalie,
                kicked=player.flags & (Flag.KICK | Flag.KICK_MISSED) == Flag.KICK,
                tackled=bool(player.flags & (Flag.TACKLE | Flag.TACKLE_MISSED | Flag.FOULED)),
            )
    return lineup


def _moving(thing: BallState | PlayerState, side: int) -> At:
    x, y, vx, vy = (round(side * value, DIGITS) for value in (thing.x, thing.y, thing.vx, thing.vy))
    return At(x, y, vel=(vx, vy))
