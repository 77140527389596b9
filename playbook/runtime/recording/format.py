"""What the writer and the reader of a recording agree on."""

import enum
import json
import struct
import zlib
from typing import Any

import attrs
import msgspec
import numpy as np

from playbook.commands import Command
from playbook.modes import LEFT
from playbook.params import Params
from playbook.senses import Advice, Call, Senses, TypeChange
from playbook.snapshot import PLAYERS, TEAM_SIZE, Snapshot

Rows = np.ndarray[Any, np.dtype[Any]]

MAGIC = b"playbook-recording "
VERSION = 1
BLOCK = struct.Struct("<BB?xIII")  # channel, owner, starts a run, rows, bytes, CRC-32
MATCH = 0  # the owner of what belongs to no player
RUN_ROWS = 100  # the most rows that share one compressed frame, and so the most that a seek must unpack
MAX_STEPS = 100_000
MAX_FILE_BYTES = 2 << 30
MAX_RUN_BYTES = 64 << 20
MAX_HEADER_BYTES = 1 << 20


class Channel(enum.IntEnum):
    NAMES = 1
    TRUTH = 2
    CAST = 3
    PARAMS = 4
    STEPS = 5
    SENSES = 6
    FULLSTATE = 7
    COMMANDS = 8
    BELIEFS = 9
    TRACES = 10


def owner_of(side: int, number: int) -> int:
    return number if side == LEFT else number + TEAM_SIZE


@attrs.frozen
class StateInfo:
    name: str
    modes: list[str]
    plans: list[str]


@attrs.frozen
class Cast:
    """Who a player is, and what it takes to make him again."""

    side: int
    number: int
    seed: int
    team: str
    folder: str
    settings: dict[str, dict[str, Any]]
    states: list[StateInfo]


class Step(msgspec.Struct, array_like=True, frozen=True, gc=False):
    """One step of a player in brief. Reading all of these is quick, unlike reading all traces."""

    time: int
    state: str
    role: str
    plan: str
    ended: tuple[tuple[str, str], ...]  # as in `Trace`
    faults: tuple[str, ...]  # their sources
    notices: tuple[tuple[str, list[Any]], ...]  # those since the step before: a key of NOTICES, and the fields
    has_truth: bool
    truth_row: int = -1  # the row of the match's truth that he was told, if it is not stored a second time


NOTICES = {kind.__name__: kind for kind in (Call, TypeChange, Advice)}


def _without_truth(dtype: np.dtype[np.void]) -> np.dtype[np.void]:
    assert dtype.names is not None and dtype.names[-1] == "truth"
    return np.dtype([(name, dtype[name]) for name in dtype.names[:-1]], align=True)


RECORDS = {
    Channel.TRUTH: Snapshot,
    Channel.PARAMS: Params,
    Channel.SENSES: Senses,
    Channel.FULLSTATE: Snapshot,
    Channel.COMMANDS: Command,
}
DTYPES = {channel: record.dtype for channel, record in RECORDS.items()} | {Channel.SENSES: _without_truth(Senses.dtype)}

# What is kept of a `Belief`, and in how many parts of a unit. Each value is stored in 16 bits.
OWN_PARTS = {"mode": 1, "mode_side": 1, "our_score": 1, "their_score": 1, "neck": 1, "view": 1, "sight_age": 1}
OWN_PARTS |= {"focus_distance": 10, "focus_direction": 1, "offside_line": 100}
BALL_PARTS = {"known": 1, "x": 400, "y": 400, "vx": 1000, "vy": 1000, "age": 1, "error": 100}
PLAYER_PARTS = {"known": 1, "x": 100, "y": 100, "vx": 50, "vy": 50, "body": 1, "age": 1, "error": 10}
BELIEF_COLUMNS: list[tuple[tuple[str, ...], int, int]] = [  # path, how many values, parts
    *(((name,), 1, parts) for name, parts in OWN_PARTS.items()),
    *((("ball", name), 1, parts) for name, parts in BALL_PARTS.items()),
    *((("players", name), PLAYERS, parts) for name, parts in PLAYER_PARTS.items()),
]
BELIEF_WIDTH = sum(count for _, count, _ in BELIEF_COLUMNS)


def describe(dtype: np.dtype[Any]) -> Any:
    """A dtype as plain JSON, so that a recording outlives changes to the records."""
    if dtype.names is None:
        return dtype.str
    assert dtype.fields is not None
    fields = [[name, at, describe(kind.base), list(kind.shape)] for name, (kind, at, *_) in dtype.fields.items()]
    return {"size": dtype.itemsize, "fields": fields}


def checksum(layouts: Any) -> int:
    """A wrong offset would hand a player's kernels numbers that mean nothing."""
    return zlib.crc32(json.dumps(layouts).encode())


def dtype_from(description: Any) -> np.dtype[Any]:
    if description in ("<f8", "<i8", "|b1", "|u1"):
        return np.dtype(str(description))
    names, offsets, kinds, shapes = zip(*description["fields"], strict=True)
    formats = [np.dtype((dtype_from(kind), tuple(shape))) for kind, shape in zip(kinds, shapes, strict=True)]
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": description["size"]})
