"""Writing a recording. Any number of processes may append to one file, each in whole blocks."""

import json
import logging
import os
import time
import zlib
from pathlib import Path
from typing import Any, Self

import attrs
import msgspec
import numpy as np
import zstandard

from playbook.decision.team import Team
from playbook.decision.values import plain
from playbook.errors import PlaybookError
from playbook.kernels.belief import Belief
from playbook.runtime.player import Player
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.format import Cast, Channel, Rows, StateInfo
from playbook.snapshot import Snapshot

log = logging.getLogger(__name__)

FLUSH_SECONDS = 0.4  # the most that a crash loses, and how far a live view lags
_SENSES_BYTES = fmt.DTYPES[Channel.SENSES].itemsize
_compress_whole = zstandard.ZstdCompressor(level=1).compress
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode


def create_recording(path: Path) -> None:
    """Start an empty recording. An older recording at `path` is replaced; any other file is left alone."""
    layouts = {channel.name.lower(): fmt.describe(dtype) for channel, dtype in fmt.DTYPES.items()}
    try:
        if path.exists():
            if not path.is_file():
                raise PlaybookError(f"cannot record to {path}: it is not a file")
            with path.open("rb") as file:
                if file.read(len(fmt.MAGIC)) not in (fmt.MAGIC, b""):
                    raise PlaybookError(f"{path} exists and is not a recording, so it is not overwritten")
            path.unlink()  # a viewer that has it open keeps the old one
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"%s%d\n%s\n" % (fmt.MAGIC, fmt.VERSION, json.dumps({"layouts": layouts}).encode()))
    except OSError as error:
        raise PlaybookError(f"cannot record to {path}: {error.strerror}") from error


class _Stream:
    """One channel of one owner: rows are gathered, then compressed onto the end of the current run."""

    def __init__(self, channel: Channel, owner: int) -> None:
        self.channel, self.owner = channel, owner
        self.rows: list[Any] = []
        self._run: zstandard.ZstdCompressionObj | None = None

    def pack(self) -> bytes:
        return b"".join(self.rows)

    def block(self, ends_run: bool) -> bytes:
        block = b""
        if self.rows:
            raw, starts = self.pack(), self._run is None
            if starts and ends_run:  # the usual case in a fast match, and much quicker
                data = _compress_whole(raw)
            else:
                run = self._run = self._run or zstandard.ZstdCompressor(level=1).compressobj()
                data = run.compress(raw) + run.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
            block = fmt.BLOCK.pack(self.channel, self.owner, starts, len(self.rows), len(data), zlib.crc32(data)) + data
            self.rows.clear()
        if ends_run:
            self._run = None
        return block


def _belief_cells() -> list[tuple[int, str, int]]:
    """Each stored value's offset in a `Belief`, its numpy kind and its parts of a unit."""
    belief, cells = np.zeros(1, Belief.dtype), []
    for path, count, parts in fmt.BELIEF_COLUMNS:
        view: Rows = belief[path[0]] if len(path) == 1 else belief[path[0]][path[1]]
        start = view.ctypes.data - belief.ctypes.data
        cells += [(start + index * view.strides[-1], str(view.dtype.kind), parts) for index in range(count)]
    return cells


_OFFSETS, _KINDS, _PARTS = map(np.array, zip(*_belief_cells(), strict=True))
_WORDS, _SHIFTS, _MASKS, _FLOATS = _OFFSETS // 8, _OFFSETS % 8 * 8, np.where(_KINDS == "b", 1, -1), _KINDS == "f"


class _BeliefStream(_Stream):
    """A step only gathers raw 64-bit words. They are rounded, and differenced against the row before, in bulk."""

    _last: Rows

    def pack(self) -> bytes:
        words = np.array(self.rows)
        values = np.where(_FLOATS, words.view(np.float64), words >> _SHIFTS & _MASKS) * _PARTS
        rounded = np.rint(np.fmin(np.fmax(values, -32767.0), 32767.0)).astype("<i2")
        changes = rounded.copy()
        changes[1:] -= rounded[:-1]
        if self._run is not None:
            changes[0] -= self._last
        self._last = rounded[-1]
        return bytes(changes)


class _Recorder:
    """A full disk ends the recording, never the match."""

    def __init__(self, path: Path, streams: list[_Stream]) -> None:
        self._path, self._streams = path, streams
        self._file: int | None = os.open(path, os.O_WRONLY | os.O_APPEND)
        self._steps = 0
        self._due = 0.0

    def _stepped(self) -> None:
        self._steps += 1
        if self._steps % fmt.RUN_ROWS == 0 or time.monotonic() >= self._due:
            self.flush()
            if self._steps == fmt.MAX_STEPS:
                self._stop(f"it holds {fmt.MAX_STEPS} steps, which is the limit")

    def flush(self) -> None:
        self._due = time.monotonic() + FLUSH_SECONDS
        data = b"".join([stream.block(self._steps % fmt.RUN_ROWS == 0) for stream in self._streams])
        try:
            if self._file is not None and os.write(self._file, data) < len(data):
                self._stop("the disk is full")
        except OSError as error:
            self._stop(str(error.strerror))

    def _stop(self, reason: str = "") -> None:
        if self._file is not None:
            os.close(self._file)
            self._file = None
            if reason:
                log.error("the recording %s ends here: %s", self._path, reason)

    def close(self) -> None:
        self.flush()
        self._stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class TruthRecorder(_Recorder):
    """Appends the true state of each step to a file that `create_recording` made."""

    def __init__(self, path: Path) -> None:
        self._names, self._truth = _Stream(Channel.NAMES, fmt.MATCH), _Stream(Channel.TRUTH, fmt.MATCH)
        self._named = ("", "")
        self.latest = -1, b""  # the last row's index and bytes
        super().__init__(path, [self._names, self._truth])

    def record(self, truth: Snapshot, names: tuple[str, str]) -> None:
        if names != self._named:
            self._named = names
            self._names.rows.append(_encode(names))
        self.latest = self._steps, bytes(truth)
        self._truth.rows.append(self.latest[1])
        self._stepped()


def states_of(team: Team) -> list[StateInfo]:
    return [
        StateInfo(
            state.__name__,
            [mode.name.lower() for mode in sorted(state.modes)],
            [plan.__name__ for plan in state.all_plans()],
        )
        for state in team.states
    ]


def _cast_of(player: Player) -> Cast:
    team = player.team
    folder, settings = str(team.folder or ""), plain(team.settings)
    return Cast(player.side, player.number, player.seed, team.name, folder, settings, states_of(team))


class PlayerRecorder(_Recorder):
    """Appends a traced player's steps to a file that `create_recording` made. Call `record` after each of them.

    Given the recorder of the `truth`, a player who is told the truth does not store it again.
    """

    def __init__(self, path: Path, player: Player, truth: TruthRecorder | None = None) -> None:
        owner = fmt.owner_of(player.side, player.number)
        streams = {
            channel: (_BeliefStream if channel is Channel.BELIEFS else _Stream)(channel, owner)
            for channel in Channel
            if channel >= Channel.CAST
        }
        streams[Channel.STEPS] = streams.pop(Channel.STEPS)  # written last: whoever sees a step finds all of it
        super().__init__(path, list(streams.values()))
        self._player, self._truth = player, truth
        self._words = np.frombuffer(memoryview(player.belief), np.int64)
        streams[Channel.CAST].rows.append(_encode(_cast_of(player)))
        streams[Channel.PARAMS].rows.append(bytes(player.belief.params))
        self._brief, self._senses = streams[Channel.STEPS].rows, streams[Channel.SENSES].rows
        self._fullstate, self._commands = streams[Channel.FULLSTATE].rows, streams[Channel.COMMANDS].rows
        self._beliefs, self._traces = streams[Channel.BELIEFS].rows, streams[Channel.TRACES].rows

    def _keep_fullstate(self, told: bytes) -> int:
        if self._truth is not None and self._truth.latest[1] == told:
            return self._truth.latest[0]
        self._fullstate.append(told)
        return -1

    def record(self) -> None:
        player = self._player
        trace, senses = player.trace, player.senses
        assert trace is not None and senses is not None, "only a traced player who has taken a step can be recorded"
        notices = [(type(notice).__name__, attrs.astuple(notice)) for notice in player.notices]
        faults = [fault.source for fault in trace.faults]
        told = (True, self._keep_fullstate(bytes(senses.truth))) if senses.has_truth else (False, -1)
        self._brief.append(
            _encode((trace.cycle, trace.state, trace.role, trace.plan, trace.ended, faults, notices, *told))
        )
        self._senses.append(memoryview(senses).cast("B")[:_SENSES_BYTES].tobytes())
        self._commands.append(bytes(player.ctx.act))
        self._beliefs.append(self._words[_WORDS])
        self._traces.append(_encode(trace))
        self._stepped()
