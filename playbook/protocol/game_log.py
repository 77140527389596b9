"""Reading a game log (`.rcg`): text versions 4 to 6 or JSON, plain or gzipped, whole or cut short."""

import contextlib
import itertools
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from playbook.errors import PlaybookError
from playbook.modes import MODES_BY_NAME, Mode
from playbook.params import Params
from playbook.protocol.log_file import log_lines
from playbook.protocol.logged_game import GameLog as GameLog
from playbook.protocol.messages import read_parameters
from playbook.protocol.show_scan import ShowScanner
from playbook.snapshot import Snapshot

MAX_FRAMES = 50_000  # a cup match with a shoot-out has about 12,000
MAX_LINES = 250_000
_JSON_SHOW = re.compile(rb',?\s*\{\s*(?:"type"\s*:\s*)?"show"')
_BETWEEN_ENTRIES = re.compile(r"[\s,\[]*")


class _Reader:
    def __init__(self, is_json: bool) -> None:
        self.teams, self.params, self.frames = ["", ""], Params(), bytearray()
        self.now = Snapshot(time=-1)
        self.scanner = ShowScanner(self.now, is_json)

    def show(self, entry: bytes) -> None:
        now = self.now
        if (time := self.scanner.scan(entry)) < 0:
            raise ValueError
        now.time, now.stoppage = time, now.stoppage + 1 if time == now.time else 0
        self.frames += now

    def mode(self, name: str) -> None:
        self.now.mode, self.now.mode_side = MODES_BY_NAME.get(name) or (self.now.mode, self.now.mode_side)

    def team(self, index: int, name: str | None, score: Any, scored: Any = 0, missed: Any = 0) -> None:
        self.teams[index] = "" if name in (None, "null") else str(name)
        now = self.now
        now.score[index], now.penalty_score[index], now.penalty_miss[index] = int(score), int(scored), int(missed)

    def text(self, line: bytes) -> None:
        if line.startswith(b"(show "):
            return self.show(line)
        if not (line.startswith(b"(") and line.endswith(b")")) and not line.startswith(b"(msg "):
            raise ValueError
        kind, _, rest = line[1:-1].decode(errors="replace").partition(" ")
        if kind == "playmode":
            self.mode(rest.split()[1])
        elif kind == "team":
            words = rest.split()[1:]
            for i in (0, 1):
                self.team(i, words[i].strip('"'), words[2 + i], *words[4 + 2 * i : 6 + 2 * i])
        else:
            read_parameters(f"({kind} {rest})", self.params)

    def json(self, line: bytes) -> None:
        if _JSON_SHOW.match(line):
            return self.show(line)
        if not (line := line.strip(b"[], ")):
            return
        entry = json.loads(line.decode(errors="replace"))
        kind, body = (entry["type"], entry) if "type" in entry else next(iter(entry.items()))  # as servers 17 and 18
        if kind == "show":
            self.show(line)
        elif kind == "playmode":
            self.mode(body["mode"])
        elif kind == "team":
            for i, team in enumerate(body.get("teams") or (body["l"], body["r"])):
                self.team(i, team["name"], team["score"], team.get("pen_score", 0), team.get("pen_miss", 0))
        elif isinstance(body, dict):
            values = body | body.get("params", {})
            pairs = (f"({name} {+value})" for name, value in values.items() if isinstance(value, int | float))
            read_parameters(f"({kind} {''.join(pairs)})", self.params)


def _json_entries(text: str) -> Iterator[bytes]:
    """For a log that some tool has laid out anew, with other than one entry to a line."""
    decoder, at = json.JSONDecoder(), 0
    with contextlib.suppress(ValueError, RecursionError):
        for _ in range(MAX_LINES):
            entry, at = decoder.raw_decode(text, _BETWEEN_ENTRIES.match(text, at).end())  # type: ignore[union-attr]
            yield json.dumps(entry).encode()


def _entries(path: Path) -> tuple[bool, Iterator[bytes]]:
    """Whether the log is JSON, and its entries."""
    lines = log_lines(path, MAX_LINES)
    head = list(itertools.islice(lines, 3))
    first = head[0] if head else b""
    if first in (b"ULG4", b"ULG5", b"ULG6", b"JSON"):
        del head[0]
        if not head or not head[0].startswith(b"["):
            return False, itertools.chain(head, lines)
    elif first.startswith((b"ULG\x02", b"ULG\x03", b"\0")):
        raise PlaybookError(f"{path}: a binary game log (version 1 to 3); convert it to version 4 or later first")
    elif not first.startswith(b"["):
        raise PlaybookError(f"{path}: " + ("not a game log: it starts with neither ULG4-6 nor [" if head else "empty"))
    if head[0] == b"[" and len(head) > 1 and head[1].rstrip(b",").endswith(b"}"):
        return True, itertools.chain(head, lines)
    lines.close()
    return True, _json_entries(b"".join(log_lines(path, 40 * MAX_LINES)).lstrip(b"ULG456JSON").decode(errors="replace"))


def read_game_log(path: Path | str) -> GameLog:
    """Only the last entry may be broken, as it is when the server was killed."""
    is_json, entries = _entries(Path(path))
    reader = _Reader(is_json)
    read = reader.json if is_json else reader.text
    for entry in entries:
        try:
            read(entry)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError, StopIteration):
            if next(entries, None) is not None:
                where = f"after cycle {max(reader.now.time, 0)}: {entry[:40].decode(errors='replace')!r}"
                raise PlaybookError(f"{path}: a damaged entry {where}") from None
        if len(reader.frames) > MAX_FRAMES * Snapshot.dtype.itemsize:
            raise PlaybookError(f"{path}: a game log may hold {MAX_FRAMES:,} frames at most")
    if not reader.frames:
        raise PlaybookError(f"{path}: the log ends before its first frame")
    frames = np.frombuffer(reader.frames, Snapshot.dtype)
    for field in ("score", "penalty_score", "penalty_miss"):  # the result follows the last frame
        frames[field][-1] = list(getattr(reader.now, field))
    return GameLog((reader.teams[0], reader.teams[1]), reader.params, frames, reader.now.mode == Mode.TIME_OVER)
