"""Writing a recording. Any number of processes may append to one file, each in whole blocks."""

import json
import logging
import os
import time
from pathlib import Path
from typing import Self

import attrs

from playbook.decision.team import Team
from playbook.decision.values import plain
from playbook.errors import PlaybookError
from playbook.runtime.player import Player
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.format import Cast, Channel, StateInfo
from playbook.runtime.recording.packing import BeliefPacker, MessagePacker, Packer, RecordPacker
from playbook.snapshot import Snapshot

log = logging.getLogger(__name__)

FLUSH_SECONDS = 0.4  # the most that a crash loses, and how far a live view lags


def create_recording(path: Path) -> None:
    """Start an empty recording. An older recording at `path` is replaced; any other file is left alone."""
    layouts = {channel.name.lower(): fmt.describe(dtype) for channel, dtype in fmt.DTYPES.items()}
    header = json.dumps({"layouts": layouts, "crc": fmt.checksum(layouts)})
    try:
        if path.exists():
            if not path.is_file():
                raise PlaybookError(f"cannot record to {path}: it is not a file")
            with path.open("rb") as file:
                if file.read(len(fmt.MAGIC)) not in (fmt.MAGIC, b""):
                    raise PlaybookError(f"{path} exists and is not a recording, so it is not overwritten")
            path.unlink()  # a viewer that has it open keeps the old one
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"%s%d\n%s\n" % (fmt.MAGIC, fmt.VERSION, header.encode()))
    except OSError as error:
        raise PlaybookError(f"cannot record to {path}: {error.strerror}") from error


class _Recorder:
    """A full disk ends the recording, never the match."""

    def __init__(self, path: Path, packers: list[Packer], flush_seconds: float) -> None:
        self._path, self._packers, self._flush_seconds = path, packers, flush_seconds
        self._file: int | None = os.open(path, os.O_WRONLY | os.O_APPEND)
        self._steps = 0
        self._due = time.monotonic() + flush_seconds

    def _stepped(self) -> None:
        self._steps += 1
        if self._steps % fmt.RUN_ROWS == 0 or time.monotonic() >= self._due:
            self.flush()
            if self._steps == fmt.MAX_STEPS:
                self._stop(f"it holds {fmt.MAX_STEPS} steps, which is the limit")

    def flush(self) -> None:
        self._due = time.monotonic() + self._flush_seconds
        data = b"".join([packer.block(self._steps % fmt.RUN_ROWS == 0) for packer in self._packers])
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

    def __init__(self, path: Path, flush_seconds: float = FLUSH_SECONDS) -> None:
        self._names, self._truth = MessagePacker(Channel.NAMES, fmt.MATCH), RecordPacker(Channel.TRUTH, fmt.MATCH)
        self._named = ("", "")
        self.latest = -1, b""  # the last row's index and bytes
        super().__init__(path, [self._names, self._truth], flush_seconds)

    def record(self, truth: Snapshot, names: tuple[str, str]) -> None:
        if names != self._named:
            self._named = names
            self._names.add(names)
        self.latest = self._steps, bytes(truth)
        self._truth.add(self.latest[1])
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

    def __init__(
        self, path: Path, player: Player, truth: TruthRecorder | None = None, flush_seconds: float = FLUSH_SECONDS
    ) -> None:
        self._player, self._truth, owner = player, truth, fmt.owner_of(player.side, player.number)
        cast, params = MessagePacker(Channel.CAST, owner), RecordPacker(Channel.PARAMS, owner)
        cast.add(_cast_of(player))
        params.add(player.belief.params)
        self._senses, self._fullstate = RecordPacker(Channel.SENSES, owner), RecordPacker(Channel.FULLSTATE, owner)
        self._commands, self._beliefs = RecordPacker(Channel.COMMANDS, owner), BeliefPacker(owner, player.belief)
        self._traces, self._brief = MessagePacker(Channel.TRACES, owner), MessagePacker(Channel.STEPS, owner)
        packers = [cast, params, self._senses, self._fullstate, self._commands, self._beliefs, self._traces]
        super().__init__(path, [*packers, self._brief], flush_seconds)  # last, so whoever sees a step finds all of it

    def _keep_fullstate(self, told: bytes) -> int:
        if self._truth is not None and self._truth.latest[1] == told:
            return self._truth.latest[0]
        self._fullstate.add(told)
        return -1

    def record(self) -> None:
        player = self._player
        trace, senses = player.trace, player.senses
        assert trace is not None and senses is not None, "only a traced player who has taken a step can be recorded"
        notices = [(type(notice).__name__, attrs.astuple(notice)) for notice in player.notices]
        faults = [fault.source for fault in trace.faults]
        row = self._keep_fullstate(bytes(senses.truth)) if (told := senses.has_truth) else -1
        self._brief.add((trace.cycle, trace.state, trace.role, trace.plan, trace.ended, faults, notices, told, row))
        self._senses.add(senses)
        self._commands.add(player.ctx.act)
        self._beliefs.add()
        self._traces.add(trace)
        self._stepped()
