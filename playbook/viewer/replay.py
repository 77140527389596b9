"""A match to look at: a game log, or a recording that may still be growing."""

import time
from pathlib import Path

import numpy as np

from playbook.errors import PlaybookError
from playbook.params import Params
from playbook.protocol.logged_game import GameLog
from playbook.runtime.recording.format import Rows, owner_of
from playbook.runtime.recording.reader import RecordedPlayer, Recording, is_recording, moments
from playbook.snapshot import Snapshot
from playbook.viewer.believed import believed_clock, place_believed
from playbook.viewer.frames import Json, detail_json, squad_json, truth_json
from playbook.viewer.timeline import MAX_FAULTS, fault_mark, game_marks, switches

QUIET = 1.5  # seconds without news after which we wait no longer for a player's steps, or think the match paused


class Replay:
    """Frames are indexed by step, and players from 0 to 21."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.players: dict[int, RecordedPlayer] = {}
        self.length = 0  # frames that are ready to be shown
        self._recording = Recording(path) if is_recording(path) else None
        self.log = GameLog(("", ""), Params(), np.zeros(0, Snapshot.dtype), False)
        if self._recording is None:
            from playbook.protocol.game_log import read_game_log  # with numba, which a recording does without

            self.log = read_game_log(path)
        self._moments: Rows = np.zeros(0, np.int64)
        self._believed = self.log.frames[:0]
        self._heard_at: dict[int, float] = {}  # when each player's steps last grew
        self._grew_at = -QUIET
        self._marks: tuple[int, list[Json]] = (0, [])
        self._take_stock()

    def close(self) -> None:
        if self._recording is not None:
            self._recording.close()

    def catch_up(self) -> None:
        if (recording := self._recording) is not None:
            counts, frames = {index: len(player.steps) for index, player in self.players.items()}, len(self.log.frames)
            recording.catch_up()
            now = time.monotonic()
            self._heard_at |= {index: now for index, count in counts.items() if len(self.players[index].steps) > count}
            self._take_stock()
            if len(self.log.frames) > frames:
                self._grew_at = now

    def _take_stock(self) -> None:
        if (recording := self._recording) is not None:
            self.players = {owner_of(*key) - 1: player for key, player in recording.players.items()}
            frames, params = recording.truth, self.log.params
            for player in list(self.players.values())[:1]:
                params = player.params
                if not len(frames):
                    if len(player.steps) > len(self._believed):
                        self._believed = np.concatenate([self._believed, believed_clock(player, len(self._believed))])
                    frames = self._believed
            self.log = GameLog(recording.names, params, frames, False)
        if len(self._moments) != len(self.log.frames):
            self._moments = moments(self.log.frames["time"])
        now = time.monotonic()
        heads = [self.players[index].moments[-1] for index, at in self._heard_at.items() if now - at < QUIET]
        ready = int(np.searchsorted(self._moments, min(heads), "right")) if heads else len(self._moments)
        self.length = min(max(self.length, ready), len(self._moments))

    @property
    def has_truth(self) -> bool:
        return self.log.frames is not self._believed

    def status(self) -> Json:
        self.catch_up()
        growing = time.monotonic() - self._grew_at < QUIET or self.length < len(self._moments)
        casts = {player.side: player.cast for player in self.players.values()}
        return {
            "names": self.log.teams,
            "first": 0,
            "length": self.length,
            "growing": growing,
            "cut": self._recording is not None and self._recording.cut and not growing,
            "truth": self.has_truth,
            "traced": list(self.players),
            "states": {side: cast.states for side, cast in casts.items()},
        }

    def index_of(self, cycle: int) -> int:
        """The first frame at or after a cycle, or else the last."""
        return max(0, min(int(np.searchsorted(self.log.frames["time"], cycle)), self.length - 1))

    def mode_age(self, index: int) -> int:
        """For how many steps the play mode has lasted."""
        modes = self.log.frames["mode"][: index + 1][::-1]
        return int(np.argmax(np.append(modes != modes[0], True))) - 1

    def _steps_at(self, index: int) -> dict[int, int]:
        """Each player's step in a frame. If he missed it while the clock stood, his latest at that time."""
        if not 0 <= index < len(self._moments):
            raise PlaybookError(f"{self.path.name} has no step {index}")
        found = {}
        for key, player in self.players.items():
            step = int(np.searchsorted(player.moments, self._moments[index], "right")) - 1
            if step >= 0 and player.steps[step].time == self.log.frames["time"][index]:
                found[key] = step
        return found

    def snapshot(self, index: int) -> Snapshot:
        steps, snapshot = self._steps_at(index), self.log.snapshot(index)
        if not self.has_truth:
            side = next(iter(self.players.values())).side
            team = [(self.players[key], step) for key, step in steps.items() if self.players[key].side == side]
            place_believed(snapshot, side, {player.number: player.belief(step) for player, step in team})
        return snapshot

    def frame(self, index: int, selected: int | None) -> Json:
        steps = self._steps_at(index)
        traces = {key: self.players[key].trace(step) for key, step in steps.items()}
        detail = None
        if selected is not None and selected in steps:
            player, step = self.players[selected], steps[selected]
            senses = player.senses(step)
            heard = [f"{fields[0]}" for kind, fields in player.steps[step].notices if kind != "TypeChange"]
            heard += [f"{senses.speaker}: “{senses.heard.decode(errors='replace')}”"] if senses.speaker else []
            detail = detail_json(traces[selected], player.command(step), player.belief(step), heard)
        return {"index": index, **truth_json(self.snapshot(index)), "squad": squad_json(traces), "detail": detail}

    def timeline(self, selected: int | None) -> Json:
        """Safe to call from another thread: it reads only what never changes once it is there."""
        log, keys, players = self.log, self._moments, self.players
        if self._marks[0] != len(log.frames):
            self._marks = len(log.frames), game_marks(log)
        faults, lane = [], []
        for key, player in players.items():
            steps = np.searchsorted(keys, player.moments).tolist(), player.steps
            faults += [
                fault_mark(index, key, player.number, step.faults)
                for index, step in zip(*steps, strict=False)
                if step.faults
            ]
            if key == selected:
                lane = switches((index, step.state, step.plan) for index, step in zip(*steps, strict=False))
        faults.sort(key=lambda mark: mark["index"])
        return {"marks": self._marks[1] + faults[:MAX_FAULTS], "switches": lane}
