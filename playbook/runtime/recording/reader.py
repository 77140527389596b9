"""Reading a recording, whole, cut short or still growing."""

import bisect
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import msgspec
import numpy as np

from playbook.commands import Command
from playbook.decision.trace import Trace
from playbook.errors import PlaybookError
from playbook.modes import LEFT, NEUTRAL, RIGHT, Mode
from playbook.params import Params
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.blocks import Container, Stream, messages
from playbook.runtime.recording.format import Cast, Channel, Rows, Step
from playbook.senses import Notice, Senses
from playbook.snapshot import PLAYERS, TEAM_SIZE, Snapshot


def _fields(parts: dict[str, int]) -> list[tuple[str, str]]:
    return [(name, "?" if name == "known" else "i4" if scale == 1 else "f4") for name, scale in parts.items()]


BELIEF = np.dtype(
    [*_fields(fmt.OWN_PARTS), ("ball", _fields(fmt.BALL_PARTS)), ("players", _fields(fmt.PLAYER_PARTS), (PLAYERS,))]
)


def _unpack_beliefs(raw: bytes, rows: int) -> Rows:
    values = np.frombuffer(raw, "<i2").reshape(rows, fmt.BELIEF_WIDTH).cumsum(axis=0, dtype=np.int16)
    beliefs, at = np.zeros(rows, BELIEF), 0
    for path, count, parts in fmt.BELIEF_COLUMNS:
        column = beliefs[path[0]] if len(path) == 1 else beliefs[path[0]][path[1]]
        column[...] = values[:, at : at + count].reshape(column.shape) / parts
        at += count
    return beliefs


def moments(times: Rows) -> Rows:
    """A rising key for each step, the same in every process: the clock, and how long it has stood still."""
    times = np.maximum.accumulate(np.asarray(times, np.int64))
    keys: Rows = times * fmt.MAX_STEPS + np.arange(len(times)) - np.searchsorted(times, times)
    return keys


def is_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(fmt.MAGIC)) == fmt.MAGIC
    except OSError as error:
        raise PlaybookError(f"cannot read {path}: {error.strerror}") from error


class RecordedPlayer:
    """One player's steps. An index into `steps` is also one for the methods here."""

    def __init__(self, container: Container, owner: int, truth: Stream) -> None:
        self.side, self.number = (LEFT, owner) if owner <= TEAM_SIZE else (RIGHT, owner - TEAM_SIZE)
        self.steps: list[Step] = []
        self.moments: Rows = np.zeros(0, np.int64)
        self.starts: list[int] = []  # the steps at which he was made: 0, and one for each restart of his process
        unpackers = {channel: container.records(channel) for channel in fmt.DTYPES} | {
            Channel.CAST: messages(Cast),
            Channel.STEPS: messages(Step),
            Channel.BELIEFS: _unpack_beliefs,
            Channel.TRACES: messages(msgspec.Raw),
        }
        self.streams = {channel: Stream(container, unpack) for channel, unpack in unpackers.items()}
        self._path, self._truth = container.path, truth

    def catch_up(self) -> None:
        fresh = [step for part in self.streams[Channel.STEPS].parts(len(self.steps)) for step in part]
        whole = min(len(self.streams[c]) for c in (Channel.SENSES, Channel.COMMANDS, Channel.BELIEFS, Channel.TRACES))
        if whole < len(self.steps) + len(fresh) or (fresh and not (self.starts and self.streams[Channel.PARAMS])):
            raise PlaybookError(f"{self._path} is damaged: parts of player {self.number}'s steps are missing")
        if fresh:
            self.steps += fresh
            times = np.concatenate([self.moments // fmt.MAX_STEPS, [step.time for step in fresh]])
            self.moments = moments(times)

    @property
    def cast(self) -> Cast:
        cast: Cast = self.streams[Channel.CAST][0]
        return cast

    @property
    def params(self) -> Params:
        return Params.from_buffer_copy(self.streams[Channel.PARAMS][0].tobytes())

    def trace(self, index: int) -> Trace:
        try:
            return msgspec.msgpack.decode(self.streams[Channel.TRACES][index], type=Trace)
        except msgspec.MsgspecError as error:
            raise PlaybookError(f"{self._path} is damaged: {error}") from error

    def traces(self) -> Iterator[Trace]:
        return map(self.trace, range(len(self.steps)))

    def belief(self, index: int) -> np.void:
        """A `BELIEF` row: the main fields of `Belief`, rounded, in his own frame."""
        row: np.void = self.streams[Channel.BELIEFS][index]
        return row

    def beliefs(self, start: int = 0) -> Rows:
        """A `BELIEF` row for each step from `start` on."""
        parts = [np.zeros(0, BELIEF), *self.streams[Channel.BELIEFS].parts(start)]
        return np.concatenate([_bytes(part) for part in parts]).view(BELIEF)[: len(self.steps) - start]

    def command(self, index: int) -> Command:
        return Command.from_buffer_copy(self.streams[Channel.COMMANDS][index].tobytes())

    def senses(self, index: int) -> Senses:
        """What he sensed, but for `truth`, which `inputs` fills in."""
        return Senses.from_buffer_copy(self.streams[Channel.SENSES][index].tobytes() + bytes(Snapshot()))

    def inputs(self, last: int) -> Iterator[tuple[int, list[Notice], Senses]]:
        """The index, notices and senses of each step, from when he was last made up to and including `last`."""
        first = self.starts[bisect.bisect_right(self.starts, last) - 1]
        truths = sum(step.has_truth and step.truth_row < 0 for step in self.steps[:first])
        for index in range(first, last + 1):
            step, senses = self.steps[index], self.senses(index)
            try:
                notices: list[Notice] = [fmt.NOTICES[kind](*fields) for kind, fields in step.notices]
                if step.truth_row >= 0:
                    senses.truth = Snapshot.from_buffer_copy(self._truth[step.truth_row].tobytes())
                elif step.has_truth:
                    senses.truth = Snapshot.from_buffer_copy(self.streams[Channel.FULLSTATE][truths].tobytes())
                    truths += 1
            except (LookupError, TypeError) as error:
                raise PlaybookError(f"{self._path} is damaged at cycle {step.time}: {error!r}") from error
            yield index, notices, senses


class Recording:
    """`with Recording(path) as recording:` reads the truth and every player's `steps`; the rest is read on demand."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.truth: Rows = np.zeros(0, Snapshot.dtype)  # empty if it was not recorded
        self.players: dict[tuple[int, int], RecordedPlayer] = {}  # by side and number
        self._container = container = Container(self.path)
        self._owners: dict[int, RecordedPlayer] = {}
        self._streams = {
            Channel.NAMES: Stream(container, messages(tuple[str, str])),
            Channel.TRUTH: Stream(container, container.records(Channel.TRUTH)),
        }
        self._room = self.truth
        try:
            self.catch_up()
        except PlaybookError:
            self.close()
            raise

    def catch_up(self) -> None:
        """Read what has been appended since."""
        for channel, owner, starts, rows, offset, length in self._container.new_blocks():
            streams = self._streams
            if owner != fmt.MATCH:
                if owner not in self._owners:
                    self._owners[owner] = RecordedPlayer(self._container, owner, self._streams[Channel.TRUTH])
                streams = self._owners[owner].streams
                if channel is Channel.CAST:
                    self._owners[owner].starts.append(len(streams[Channel.STEPS]))
            if channel in streams:
                streams[channel].add(starts, rows, offset, length)
        self._read_truth()
        for player in self._owners.values():
            player.catch_up()
        self.players = {(p.side, p.number): p for _, p in sorted(self._owners.items()) if p.steps}

    def _read_truth(self) -> None:
        stream, count = self._streams[Channel.TRUTH], len(self.truth)
        if len(stream) > len(self._room):
            self._room = np.zeros(2 * len(stream), Snapshot.dtype)  # pages that are never written take no memory
            _bytes(self._room[:count])[:] = _bytes(self.truth)
        for part in stream.parts(count):
            if not (np.isin(part["mode"], list(Mode)) & np.isin(part["mode_side"], (LEFT, NEUTRAL, RIGHT))).all():
                raise PlaybookError(f"{self.path} is damaged: its truth holds an unknown play mode")
            _bytes(self._room[count : count + len(part)])[:] = _bytes(part)
            count += len(part)
        self.truth = self._room[:count]

    @property
    def cut(self) -> bool:
        """Whether the file ends in a block that is unfinished or damaged. All before it has been read."""
        return self._container.cut

    @property
    def names(self) -> tuple[str, str]:
        stream = self._streams[Channel.NAMES]
        left, right = stream[-1] if stream else ("", "")
        teams = {player.side: player.cast.team for player in self.players.values()}
        return left or teams.get(LEFT, ""), right or teams.get(RIGHT, "")

    def truth_indices(self, player: RecordedPlayer) -> Rows:
        """For each of his steps, the row of `truth` that he was sensing, or -1 if there is none."""
        keys = np.append(moments(self.truth["time"]), -1)
        found = np.searchsorted(keys[:-1], player.moments)
        return np.where(keys[found] == player.moments, found, -1)

    def close(self) -> None:
        self._container.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _bytes(rows: Rows) -> Rows:
    """Copying bytes is many times quicker than numpy's copying of nested fields."""
    return rows.view(np.uint8)
