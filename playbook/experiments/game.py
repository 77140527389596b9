"""One game of a series, from its sides to its record."""

import contextlib
import gzip
import io
import logging
import re
import tempfile
import time
from pathlib import Path
from typing import Any

import attrs
import numpy as np

from playbook.errors import PlaybookError
from playbook.experiments.events import Kind, Story, find_events
from playbook.experiments.hosting import Hosting
from playbook.experiments.measures import measure, team_slice
from playbook.experiments.sides import Side, TeamSide
from playbook.experiments.venue import EMBEDDED, Venue
from playbook.experiments.workers import Outcome
from playbook.kernels.warm import warm_up
from playbook.modes import LEFT, RIGHT, Mode
from playbook.protocol.game_log import GameLog, read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.match import Match
from playbook.snapshot import TEAM_SIZE, Flag, Snapshot

_FAULT = ": fault in "  # as `Faults` logs it
_DEATH = re.compile(r"^.{1,80} died \(exit status .*\)", re.MULTILINE)  # as the supervisor does, who restarts him


def _why_void(log: GameLog, story: Story, names: dict[int, str]) -> str:
    if lost := story.of(Kind.PLAYER_LOST):
        many = sum(event.side == lost[0].side for event in lost)
        return (
            f"{names[lost[0].side]} lost {many} of its players, first number {lost[0].number} at cycle {lost[0].time}"
        )
    for side, name in names.items():
        if (count := np.count_nonzero(log.frames["players"]["flags"][0, team_slice(side)] & Flag.STANDING)) < TEAM_SIZE:
            return f"{name} began with {count} players"
    return "" if log.finished else f"the server stopped at cycle {log.frames['time'][-1]}"


@attrs.frozen
class Game:
    """Its record lists the sides in the order of the series, whichever way round they play."""

    sides: tuple[Side, Side]
    venue: Venue
    number: int  # from 1; even games are played the other way round
    seed: int

    @property
    def timeout(self) -> float:
        return self.venue.timeout

    @property
    def swapped(self) -> bool:
        return self.number % 2 == 0

    def run(self) -> Outcome:
        began = time.monotonic()
        left, right = self.sides[::-1] if self.swapped else self.sides
        record: dict[str, Any] = {"seed": self.seed, "swapped": self.swapped}
        with tempfile.TemporaryDirectory(prefix="playbook-") as name:
            folder, printed = Path(name), io.StringIO()
            try:
                play = self._embedded if self.venue.server == EMBEDDED else self._hosted
                log = play(left, right, folder, printed, record)
                story = find_events(log)
                failure = _why_void(log, story, {LEFT: left.name, RIGHT: right.name})
            except PlaybookError as error:
                failure = str(error)
            if not failure:
                ends = (RIGHT, LEFT) if self.swapped else (LEFT, RIGHT)
                record["score"] = [log.score[end != LEFT] for end in ends]
                record["measures"] = [
                    {name: [float(part) for part in ratio] for name, ratio in measure(log, story, end).items()}
                    for end in ends
                ]
                record["steps"] = len(log.frames)
            files = {".txt": printed.getvalue().encode()} if printed.tell() else {}
            if self.venue.keep_logs or failure:
                for path in folder.glob("*.rc[gl]*"):
                    packed = path.suffix == ".gz"
                    suffix = "".join(path.suffixes[-2:]) if packed else f"{path.suffix}.gz"
                    files[suffix] = path.read_bytes() if packed else gzip.compress(path.read_bytes(), 1, mtime=0)
        return Outcome(record | {"seconds": round(time.monotonic() - began, 2)}, files, failure)

    def _embedded(self, left: Side, right: Side, folder: Path, printed: io.StringIO, record: dict[str, Any]) -> GameLog:
        assert isinstance(left, TeamSide) and isinstance(right, TeamSide)
        teams = left.load(), right.load()
        warm_up()
        logging.basicConfig(stream=printed, format="%(message)s", force=True)
        began, match, frames = time.process_time(), Match(*teams, self.seed, self.venue.params()), bytearray()
        state = match.sim.state
        with (folder / "game.rcg").open("w") as file:
            writer = GameLogWriter(file.write, match.sim.params)

            def keep(_: Match) -> None:
                if state.mode != Mode.BEFORE_KICK_OFF:
                    frames.extend(memoryview(state))
                if self.venue.keep_logs:
                    writer.add(state, match.names)

            faults = match.play(on_step=keep).faults
        record["cpu"] = {"(game)": round(time.process_time() - began, 2)}
        record["faults"] = list(faults[::-1] if self.swapped else faults)
        return GameLog(match.names, match.sim.params, np.frombuffer(frames, Snapshot.dtype), finished=True)

    def _hosted(self, left: Side, right: Side, folder: Path, printed: io.StringIO, record: dict[str, Any]) -> GameLog:
        with contextlib.ExitStack() as stack:
            hosting = Hosting(self.venue, folder, stack)
            try:
                hosting.play((left, right), self.seed)
            finally:
                for name, program in hosting.programs.items():
                    printed.write(f"===== {name}\n{program.output()}\n")
        record["cpu"] = {name: round(program.cpu, 2) for name, program in hosting.programs.items()}
        record["startUpCpu"] = {name: round(seconds, 2) for name, seconds in hosting.start_up.items()}
        outputs = [hosting.programs[side.name].output() for side in self.sides]
        record["faults"] = [output.count(_FAULT) for output in outputs]
        if died := _DEATH.search("\n".join(outputs)):
            raise PlaybookError(died[0])
        if (path := next(folder.glob("*.rcg*"), None)) is None:
            raise PlaybookError(f"the server wrote no game log: {hosting.programs['(server)'].last_words()}")
        return read_game_log(path)
