"""Formation `.conf` files: JSON, `Formation Static`, and `Formation DelaunayTriangulation` in versions 1 to 3."""

import bisect
import contextlib
import json
import json.decoder
import json.scanner
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playbook.errors import PlaybookError
from playbook.geometry import Vec
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.files import Flaw, read_text
from playbook.tactics.formation import MOST_SAMPLES, Formation, Role, Sample, spot

LARGEST_FILE = 2_000_000  # bytes
STATIC, DELAUNAY = "Static", "DelaunayTriangulation"
SHIRTS = range(1, TEAM_SIZE + 1)
_COMMENT_LINE = re.compile(r"^[^\S\n]*(#|//).*", re.MULTILINE)
_COMMENT = re.compile(r"(?<!\S)(#|//).*")
_NUMBER = re.compile(r"[-+]?([0-9]{1,20}(\.[0-9]{0,40})?|\.[0-9]{1,40})([eE][-+]?[0-9]{1,3})?")


def _shown(value: object) -> str:
    return repr(value)[:60]


def _number(line: int, value: object) -> float:
    if not _NUMBER.fullmatch(text := str(value).strip()):
        raise Flaw(line, f"expected a number such as -12.5, not {_shown(value)}")
    return float(text)


def _whole(line: int, value: object, what: str, low: int, high: int) -> int:
    if not (low <= (number := _number(line, value)) <= high and number.is_integer()):
        raise Flaw(line, f"{what} must be a whole number from {low} to {high}, not {value}")
    return int(number)


def _point(line: int, x: object, y: object) -> Vec:
    point = _number(line, x), _number(line, y)
    try:
        return spot(point)
    except PlaybookError as error:
        raise Flaw(line, str(error)) from None


class _Draft:
    """What has been read so far, checked as it comes so that a flaw has its line."""

    def __init__(self) -> None:
        self.roles: dict[int, Role] = {}
        self.samples: list[Sample] = []
        self._lines: dict[Vec, int] = {}

    def role(self, line: int, number: object, name: str, pair: object = 0, kind: str = "", side: str = "") -> int:
        if (shirt := _whole(line, number, "a shirt number", 1, TEAM_SIZE)) in self.roles:
            raise Flaw(line, f"player {shirt} is listed twice")
        self.roles[shirt] = Role(name, kind, side, _whole(line, pair, "a player's pair", -1, TEAM_SIZE))
        return shirt

    def sample(self, line: int, ball: Vec, players: Sequence[Vec]) -> None:
        if ball in self._lines:
            raise Flaw(line, f"the sample of line {self._lines[ball]} already has the ball at {tuple(ball)}")
        if len(self.samples) == MOST_SAMPLES:
            raise Flaw(line, f"a formation has at most {MOST_SAMPLES} samples")
        self._lines[ball] = line
        self.samples.append(Sample(ball, tuple(players)))

    def finish(self, line: int) -> Formation:
        if missing := [shirt for shirt in SHIRTS if shirt not in self.roles]:
            raise Flaw(line, f"player {missing[0]} has no role")
        if not self.samples:
            raise Flaw(line, "there is no sample")
        return Formation([self.roles[shirt] for shirt in SHIRTS], self.samples)


class _Lines:
    """The lines that say something, as words. `at` is the number of the one last taken."""

    def __init__(self, text: str) -> None:
        lines = ((at, _COMMENT.sub("", line).split()) for at, line in enumerate(text.split("\n"), 1) if line)
        self._rest: Iterator[tuple[int, list[str]]] = (line for line in lines if line[1])
        self._next, self.at = next(self._rest, None), 1

    def starts(self, word: str) -> bool:
        return self._next is not None and self._next[1][0].lower().startswith(word)

    def take(self, form: str, *counts: int) -> list[str]:
        """The next line, which has one of these numbers of words. `form` shows the user what is meant."""
        if self._next is None:
            raise Flaw(self.at, f"the file ends where {form} should follow")
        (self.at, words), self._next = self._next, next(self._rest, None)
        if len(words) not in counts:
            raise Flaw(self.at, f"expected {form}, not {_shown(' '.join(words))}")
        return words

    def tag(self, tag: str, *counts: int) -> list[str]:
        """The words after a fixed beginning."""
        fixed = [word for word in tag.lower().split() if not word.startswith("<")]
        words = self.take(f"`{tag}`", *counts or [len(tag.split())])
        if [word.lower() for word in words[: len(fixed)]] != fixed:
            raise Flaw(self.at, f"expected `{tag}`, not {_shown(' '.join(words))}")
        return words[len(fixed) :]

    def __bool__(self) -> bool:
        return self._next is not None


def _static(lines: _Lines, draft: _Draft) -> None:
    places = {}
    for _ in SHIRTS:
        number, name, x, y = lines.take("`<number> <role> <x> <y>`", 4)
        places[draft.role(lines.at, number, name)] = _point(lines.at, x, y)
    draft.sample(lines.at, Vec(0.0, 0.0), [places[shirt] for shirt in SHIRTS])


def _version_1(lines: _Lines, draft: _Draft) -> None:
    words = lines.take("11 times `<role> <pair>`", 2 * TEAM_SIZE)
    for shirt, name, pair in zip(SHIRTS, words[::2], words[1::2], strict=True):
        draft.role(lines.at, shirt, name, pair)
    while lines and not lines.starts("end"):
        words = lines.take("x and y of the ball and of 11 players", 2 * TEAM_SIZE + 2)
        ball, *players = (_point(lines.at, x, y) for x, y in zip(words[::2], words[1::2], strict=True))
        draft.sample(lines.at, ball, players)


def _versions_2_and_3(lines: _Lines, draft: _Draft, version: int) -> None:
    lines.tag("Begin Roles")
    for _ in SHIRTS:
        if version == 2:
            number, name, pair = lines.take("`<number> <role> <pair>`", 3)
            draft.role(lines.at, number, name, pair)
        else:
            number, kind, name, pair, *_flags = lines.take("`<number> <type> <role> <pair> <marker> <marker>`", 4, 5, 6)
            draft.role(lines.at, number, name, pair, kind.upper())
    lines.tag("End Roles")
    count = lines.tag("Begin Samples <version> <count>")[1]
    promised, promised_at = _whole(lines.at, count, "the number of samples", 1, MOST_SAMPLES), lines.at
    while lines and not lines.starts("end"):
        if lines.starts("--"):
            lines.take("`----- <index> -----`", 1, 2, 3)
        x, y = lines.tag("Ball <x> <y>")
        line, ball, players = lines.at, _point(lines.at, x, y), []
        for shirt in SHIRTS:
            x, y = lines.tag(f"{shirt} <x> <y>")
            players.append(_point(lines.at, x, y))
        draft.sample(line, ball, players)
    if len(draft.samples) != promised:
        raise Flaw(lines.at, f"there are {len(draft.samples)} samples, but line {promised_at} promises {promised}")
    if lines:
        lines.tag("End Samples")
    if lines.starts("begin"):  # an editor's constraints, which do not bear on the places
        lines.tag("Begin Constraints", 2, 3)
        while not lines.starts("end"):
            lines.take("a constraint or `End Constraints`", 2)
        lines.tag("End Constraints")


def _is_static(line: int, method: str) -> bool:
    if method.lower() not in (STATIC.lower(), DELAUNAY.lower()):
        raise Flaw(line, f"the method must be {STATIC} or {DELAUNAY}, not {_shown(method)}")
    return method.lower() == STATIC.lower()


def _from_text(text: str) -> Formation:
    lines, draft = _Lines(text), _Draft()
    method, *rest = lines.tag("Formation <method> <version>", 2, 3)
    if _is_static(lines.at, method):
        _static(lines, draft)
    else:  # files without a version are of version 2, or so old that there was only one
        version = _whole(lines.at, rest[0], "the version", 1, 3) if rest else 2 if lines.starts("begin") else 1
        _version_1(lines, draft) if version == 1 else _versions_2_and_3(lines, draft, version)
    if lines:
        lines.tag("End")
    if lines:
        lines.take("nothing after `End`")
    return draft.finish(lines.at)


class _Object(dict[str, Any]):
    """A JSON object that knows the line on which it opens."""

    line = 1

    def field(self, key: str, kind: type | tuple[type, ...] = (str, float), default: Any = None) -> Any:
        if not isinstance(value := self.get(key, default), kind):
            raise Flaw(self.line, f'"{key}" cannot be {_shown(value)}' if key in self else f'"{key}" is missing here')
        return value

    def objects(self, key: str) -> "list[_Object]":
        if not all(isinstance(item, _Object) for item in self.field(key, list)):
            raise Flaw(self.line, f'"{key}" must be a list of objects')
        return list(self[key])

    def point(self, key: str) -> Vec:
        inner = self.field(key, _Object)
        return _point(inner.line, inner.field("x"), inner.field("y"))


def _decode(text: str) -> Any:
    """The standard library's own scanner in Python, which can be told to note each object's line."""
    breaks = [match.start() for match in re.finditer("\n", text)]
    decoder: Any = json.JSONDecoder(parse_int=float, object_pairs_hook=list)

    def parse_object(start: tuple[str, int], *args: Any) -> tuple[_Object, int]:
        pairs, end = json.decoder.JSONObject(start, *args)  # type: ignore[attr-defined]
        found = _Object((key.lower(), value) for key, value in pairs)
        found.line = bisect.bisect_left(breaks, start[1]) + 1
        if len(found) < len(pairs):
            raise Flaw(found.line, "the object that opens here has one key twice")
        return found, end

    decoder.parse_object = parse_object
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        with contextlib.suppress(RecursionError):
            return decoder.decode(text)
    except json.JSONDecodeError as error:
        raise Flaw(error.lineno, f"broken JSON: {error.msg}") from None
    raise Flaw(1, "the JSON is nested too deeply")


def _from_json(text: str) -> Formation:
    root, draft = _decode(text), _Draft()
    static = _is_static(root.line, root.field("method", str))
    for role in root.objects("role"):
        kind, side = (role.field(key, str, "") for key in ("type", "side"))
        draft.role(
            role.line, role.field("number"), role.field("name", str), role.field("pair", default=0.0), kind, side
        )
    for entry in root.objects("data"):
        if static and draft.samples:
            raise Flaw(entry.line, "a static formation has one sample")
        ball = Vec(0.0, 0.0) if static and "ball" not in entry else entry.point("ball")
        draft.sample(entry.line, ball, [entry.point(str(shirt)) for shirt in SHIRTS])
    return draft.finish(root.line)


def is_json(text: str) -> bool:
    return _COMMENT_LINE.sub("", text).lstrip().startswith("{")


def read_formation(path: str | os.PathLike[str]) -> Formation:
    """The formation in a `.conf` file of any kind. A broken file is refused with its line."""
    text = read_text(path, LARGEST_FILE)
    try:
        return _from_json(_COMMENT_LINE.sub("", text)) if is_json(text) else _from_text(text)
    except Flaw as flaw:
        raise PlaybookError(f"{path}, {flaw}") from None


def write_formation(path: str | os.PathLike[str], formation: Formation) -> None:
    """As JSON, with every field that the C++ teams ask for. The file is replaced whole or not at all."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.part")
    try:
        draft.write_text(_as_json(formation), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise PlaybookError(f"cannot write the formation to {path}: {error.strerror}") from None


def _as_json(formation: Formation) -> str:
    roles = []
    for shirt, role in enumerate(formation.roles, 1):
        usual_line = "G" if shirt == 1 else "DF" if shirt <= 5 else "MF" if shirt <= 8 else "FW"
        line = role.line if role.line in ("G", "DF", "MF", "FW") else usual_line
        side = role.side or ("C" if role.pair == 0 else "L" if role.pair < 0 else "R")
        roles.append({"number": shirt, "name": role.name, "type": line, "side": side, "pair": role.pair})
    samples = [
        {"index": index, "ball": ball._asdict(), **{str(n): place._asdict() for n, place in enumerate(players, 1)}}
        for index, (ball, players) in enumerate(formation.samples)
    ]
    role_rows, sample_rows = (",\n".join(f"    {json.dumps(row)}" for row in rows) for rows in (roles, samples))
    head = f'  "version": "1",\n  "method": "{STATIC if len(samples) == 1 else DELAUNAY}"'
    return f'{{\n{head},\n  "role": [\n{role_rows}\n  ],\n  "data": [\n{sample_rows}\n  ]\n}}\n'
