"""Set plays in TOML files. A place that the rules forbid, wherever the ball may lie, is refused."""

import math
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from playbook import pitch
from playbook.errors import PlaybookError
from playbook.files import Flaw, read_text
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.set_play import Coordinate, PlannedPass, SetPlay, Span, Spot

VERSION = 1
LARGEST_FILE = 20_000  # bytes
MOST_PASSES = 6
ELBOW_ROOM = 1.0  # metres between two places
LENGTH, LEFT_HALF = (-pitch.HALF_LENGTH, pitch.HALF_LENGTH), (-pitch.HALF_WIDTH, 0.0)
RESTARTS: dict[str, tuple[Span, Span]] = {  # where the ball can lie when the restart is ours
    "kick_off": ((0.0, 0.0), (0.0, 0.0)),
    "goal_kick": ((-pitch.GOAL_AREA_X, -pitch.GOAL_AREA_X), (-pitch.GOAL_AREA_Y, -pitch.GOAL_AREA_Y)),
    "kick_in": (LENGTH, (-pitch.HALF_WIDTH, -pitch.HALF_WIDTH)),
    "corner_kick": ((pitch.HALF_LENGTH - 1, pitch.HALF_LENGTH - 1), (1 - pitch.HALF_WIDTH, 1 - pitch.HALF_WIDTH)),
    "free_kick": (LENGTH, LEFT_HALF),
}
_BALL = Spot(Coordinate(0.0, 1.0), Coordinate(0.0, 1.0))
_FROM_BALL = re.compile(r"ball(?:([-+][0-9]{1,3}(?:\.[0-9]{1,9})?))?")


class _Table:
    """A table of the file, which can say on what line a key stands."""

    def __init__(self, values: Any, lines: list[str], start: int, keys: Iterable[str] = ()) -> None:
        self.lines, self.start = lines, start
        if not isinstance(values, dict):
            raise Flaw(start + 1, f"expected a table, not {values!r}")
        self.values: dict[str, Any] = values
        if keys and (unknown := [key for key in values if key not in keys]):
            raise self.flaw(unknown[0], f"there is no key {unknown[0]!r} here, only {', '.join(keys)}")

    def _find(self, key: str) -> list[int]:
        pattern = re.compile(rf"""[\[{{,."']\s*{re.escape(key)}["']?\s*[=\]]""")
        rest = enumerate(self.lines[self.start :], self.start)
        return [at for at, line in rest if pattern.search("," + line.partition("#")[0])] or [self.start]

    def flaw(self, key: str, problem: str) -> Flaw:
        return Flaw(self._find(key)[0] + 1, problem)

    def get(self, key: str, what: str, *kinds: type, default: Any = None) -> Any:
        if type(value := self.values.get(key, default)) not in kinds:
            raise self.flaw(key, f"{key} must be {what}" + (f", not {value!r}" if key in self.values else ""))
        return value

    def table(self, key: str) -> "_Table":
        return _Table(self.values.get(key, {}), self.lines, self._find(key)[0])

    def tables(self, key: str, *keys: str) -> list["_Table"]:
        starts, items = self._find(key), self.get(key, f"written [[{key}]]", list, default=[])
        return [_Table(item, self.lines, starts[min(n, len(starts) - 1)], keys) for n, item in enumerate(items)]

    def shirt(self, key: str, value: Any) -> int:
        if str(value) not in map(str, range(1, TEAM_SIZE + 1)):
            raise self.flaw(key, f"expected a shirt number from 1 to {TEAM_SIZE} for {key}, not {value!r}")
        return int(value)

    def pair(self, key: str) -> tuple[Coordinate, Coordinate]:
        found = []
        for value in self.get(key, "a list of two", list):
            if type(value) in (int, float) and abs(value) < 1000:
                found.append(Coordinate(float(value)))
            elif isinstance(value, str) and (match := _FROM_BALL.fullmatch(value.lower().replace(" ", ""))):
                found.append(Coordinate(float(match[1] or 0), 1.0))
            else:
                raise self.flaw(key, f'a coordinate is a number, "ball" or like "ball + 5", not {value!r}')
        if len(found) != 2:
            raise self.flaw(key, f"{key} must be a list of two")
        return found[0], found[1]

    def span(self, key: str, widest: Span) -> Span:
        if key not in self.values:
            return widest
        low, high = self.pair(key)
        span = max(low.base, widest[0]), min(high.base, widest[1])
        if low.share or high.share or span[0] > span[1]:
            raise self.flaw(key, f"{key} must be [from, to] in numbers; this ball lies in [{widest[0]}, {widest[1]}]")
        return span


class _Rules:
    """The laws of the game for one restart, over all the places that its ball may have."""

    def __init__(self, restart: str, ours: bool, ball_x: Span, ball_y: Span) -> None:
        self.restart, self.ours, self.balls = restart, ours, (ball_x, ball_y)
        self.places: dict[int, Spot] = {}

    def _spans(self, spot: Iterable[Coordinate]) -> list[Span]:
        return [coordinate.over(balls) for coordinate, balls in zip(spot, self.balls, strict=True)]

    def gap(self, one: Spot, other: Spot) -> float:
        """The least distance between them."""
        return math.hypot(*(max(low, -high, 0.0) for low, high in self._spans(map(Coordinate.minus, one, other))))

    def in_box(self, spot: Spot, end: int) -> bool:
        xs, (left, right) = self._spans(spot)
        return max(end * x for x in xs) >= pitch.PENALTY_AREA_X and max(left, -right) <= pitch.PENALTY_AREA_Y

    def on_pitch(self, table: _Table, key: str, spot: Spot, who: str) -> Spot:
        for axis, span, limit in zip("xy", self._spans(spot), (pitch.HALF_LENGTH, pitch.HALF_WIDTH), strict=True):
            if abs(furthest := max(span, key=abs)) > limit:
                raise table.flaw(key, f"{who} can be off the pitch, at {axis} = {furthest:g}")
        return spot

    def place(self, table: _Table, key: str, shirt: int, spot: Spot) -> None:
        self.on_pitch(table, key, spot, f"player {shirt}")
        problem = ""
        if shirt in self.places:
            problem = "has two places"
        elif self.restart == "kick_off" and spot.x.base > 0.0:
            problem = "must be in our half at a kick-off"
        elif not self.ours and (gap := self.gap(spot, _BALL)) < pitch.CENTRE_CIRCLE:
            problem = f"can be {gap:.1f} m from the ball, and must keep {pitch.CENTRE_CIRCLE} m from their restart"
        elif not self.ours and self.restart == "goal_kick" and self.in_box(spot, 1):
            problem = "must stay out of their penalty area at their goal kick"
        elif near := [other for other, his in self.places.items() if self.gap(spot, his) < ELBOW_ROOM]:
            problem = f"can be within {ELBOW_ROOM:g} m of player {near[0]}"
        if problem:
            raise table.flaw(key, f"player {shirt} {problem}")
        self.places[shirt] = spot


def _spread(area: _Table, rules: _Rules) -> None:
    """Evenly across the area in the order of the list, and by turns in its nearer and further half."""
    players, (near, far), (left, right) = area.get("players", "a list", list), area.pair("x"), area.pair("y")
    for n, player in enumerate(players):
        spot = Spot(near.between(far, 0.75 if n % 2 else 0.25), left.between(right, (n + 0.5) / len(players)))
        rules.place(area, "players", area.shirt("players", player), spot)


def _passes(root: _Table, rules: _Rules, taker: int) -> tuple[PlannedPass, ...]:
    passes: list[PlannedPass] = []
    passer, latest = taker, dict(rules.places)
    for table in root.tables("pass", "to", "at", "runs"):
        receiver = table.shirt("to", table.values.get("to"))
        if receiver == passer:
            raise table.flaw("to", f"player {receiver} cannot pass to himself")
        if len(passes) == MOST_PASSES:
            raise table.flaw("to", f"a play has at most {MOST_PASSES} passes")
        if "at" in table.values:
            latest[receiver] = rules.on_pitch(table, "at", Spot(*table.pair("at")), "the pass")
        elif receiver not in latest:
            raise table.flaw("to", f"player {receiver} has no place, so the pass needs `at`")
        if not passes and rules.restart == "goal_kick" and rules.in_box(latest[receiver], -1):
            raise table.flaw("to", "a goal kick must leave the penalty area")
        listed, runs = table.table("runs"), {}
        for key in listed.values:
            if (runner := listed.shirt(key, key)) == receiver:
                raise listed.flaw(key, f"player {runner} receives this pass, so his run is its `at`")
            runs[runner] = rules.on_pitch(listed, key, Spot(*listed.pair(key)), f"player {runner}")
        passes.append(PlannedPass(receiver, latest[receiver], runs))
        passer, latest = receiver, latest | runs
    return tuple(passes)


def _play(name: str, values: Mapping[str, Any], lines: list[str]) -> SetPlay:
    if (version := values.get("version")) != VERSION:
        found = "no `version`" if version is None else f"version {version!r}"
        raise _Table(values, lines, 0).flaw("version", f"the play has {found}; this Playbook reads version {VERSION}")
    keys = "version", "restart", "ours", "weight", "ball_x", "ball_y", "taker", "places", "area", "pass"
    root = _Table(values, lines, 0, keys)
    restart = re.sub("[- ]", "_", root.get("restart", "text", str).lower())
    if restart not in RESTARTS:
        raise root.flaw("restart", f"restart must be one of {', '.join(RESTARTS)}, not {values['restart']!r}")
    ours, weight = root.get("ours", "true or false", bool), root.get("weight", "a number", int, float, default=1)
    if not 0 <= weight <= 1000:
        raise root.flaw("weight", "weight must be from 0 to 1000")
    (low, high), across = RESTARTS[restart]
    ball_x, ball_y = root.span("ball_x", (low, high) if ours else (-high, -low)), root.span("ball_y", across)
    rules, places = _Rules(restart, ours, ball_x, ball_y), root.table("places")
    for key in places.values:
        rules.place(places, key, places.shirt(key, key), Spot(*places.pair(key)))
    for area in root.tables("area", "players", "x", "y"):
        _spread(area, rules)
    if not ours and (wrong := [key for key in ("taker", "pass") if key in values]):
        raise root.flaw(wrong[0], f"their restart has no {wrong[0]} of ours")
    taker = root.shirt("taker", values.get("taker")) if ours else 0
    passes = _passes(root, rules, taker)
    if ours and not passes:
        raise root.flaw("taker", "our restart needs a [[pass]]")
    common = {"name": name, "restart": restart, "ours": ours, "weight": float(weight), "taker": taker}
    return SetPlay(**common, ball_x=ball_x, ball_y=ball_y, places=rules.places, passes=passes)


def read_set_play(path: str | os.PathLike[str]) -> SetPlay:
    """The play in a TOML file, named after it. A broken or illegal play is refused with its line."""
    text = read_text(path, LARGEST_FILE)
    try:
        return _play(Path(path).stem, tomllib.loads(text), text.split("\n"))
    except (ValueError, RecursionError) as error:
        raise PlaybookError(f"{path} is not TOML: {error}") from None
    except Flaw as flaw:
        raise PlaybookError(f"{path}, {flaw}") from None
