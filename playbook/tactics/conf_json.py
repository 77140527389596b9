"""Formation files in JSON, as helios-base, Cyrus2DBase and the lab write them."""

import bisect
import contextlib
import json
import json.decoder
import json.scanner
import re
from typing import Any

from playbook.files import Flaw
from playbook.geometry import Vec
from playbook.tactics.draft import DELAUNAY, SHIRTS, STATIC, Draft, is_static, point, shown
from playbook.tactics.formation import Formation


class _Object(dict[str, Any]):
    """A JSON object that knows the line on which it opens."""

    line = 1

    def field(self, key: str, kind: type | tuple[type, ...] = (str, float), default: Any = None) -> Any:
        if not isinstance(value := self.get(key, default), kind):
            raise Flaw(self.line, f'"{key}" cannot be {shown(value)}' if key in self else f'"{key}" is missing here')
        return value

    def objects(self, key: str) -> "list[_Object]":
        if not all(isinstance(item, _Object) for item in self.field(key, list)):
            raise Flaw(self.line, f'"{key}" must be a list of objects')
        return list(self[key])

    def point(self, key: str) -> Vec:
        inner = self.field(key, _Object)
        return point(inner.line, inner.field("x"), inner.field("y"))


def _object(pairs: list[tuple[str, Any]], line: int = 1) -> _Object:
    found = _Object((key.lower(), value) for key, value in pairs)
    found.line = line
    if len(found) < len(pairs):
        raise Flaw(line, "the object that opens here has one key twice")
    return found


def _noting_lines(text: str) -> json.JSONDecoder:
    """The standard library's own scanner in Python, which can be told to note each object's line."""
    breaks = [match.start() for match in re.finditer("\n", text)]
    decoder = json.JSONDecoder(parse_int=float, object_pairs_hook=list)

    def parse_object(start: tuple[str, int], *args: Any) -> tuple[_Object, int]:
        pairs, end = json.decoder.JSONObject(start, *args)  # type: ignore[attr-defined]
        return _object(pairs, bisect.bisect_left(breaks, start[1]) + 1), end

    decoder.parse_object = parse_object  # type: ignore[attr-defined]
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder


def _decode(text: str, decoder: json.JSONDecoder) -> Any:
    try:
        with contextlib.suppress(RecursionError):
            return decoder.decode(text)
    except json.JSONDecodeError as error:
        raise Flaw(error.lineno, f"broken JSON: {error.msg}") from None
    raise Flaw(1, "the JSON is nested too deeply")


def from_json(text: str) -> Formation:
    """Only a file with a flaw is read the slow way, to find its line."""
    with contextlib.suppress(Flaw):
        return _formation(_decode(text, json.JSONDecoder(parse_int=float, object_pairs_hook=_object)))
    return _formation(_decode(text, _noting_lines(text)))


def _formation(root: _Object) -> Formation:
    draft = Draft()
    static = is_static(root.line, root.field("method", str))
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


def as_json(formation: Formation) -> str:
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
