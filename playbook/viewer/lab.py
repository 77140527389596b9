"""The lab: a situation in which all 22 players decide, and the steps that have been played from it."""

import collections
import contextlib
import importlib.util
import traceback
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import attrs
import numpy as np

from playbook.commands import Command
from playbook.decision.loading import TEAM_PACKAGES, load_team
from playbook.decision.settings import with_settings
from playbook.decision.team import Team
from playbook.decision.trace import Trace
from playbook.decision.values import plain
from playbook.errors import PlaybookError
from playbook.kernels.warm import warm_up
from playbook.modes import LEFT, MODES_BY_NAME, RIGHT
from playbook.params import Params
from playbook.protocol.logged_game import GameLog
from playbook.runtime.recording.writer import states_of
from playbook.sim.field import number_of
from playbook.sim.match import match_params
from playbook.snapshot import Flag, Snapshot
from playbook.testing.scenario import Scenario
from playbook.testing.stage import Stage
from playbook.viewer.frames import Json, detail_json, squad_json, truth_json
from playbook.viewer.situation import Change, apply
from playbook.viewer.timeline import fault_mark, game_marks, switches

HISTORY = 1000  # steps that can be rewound
LOOK_AHEAD = 16  # the most steps that one request plays


@attrs.frozen
class Moment:
    index: int
    snapshot: Snapshot
    mode_age: int
    traces: dict[int, Trace]
    commands: dict[int, Command]


class Lab:
    """A change starts every player afresh, knowing the truth, exactly as a scenario test does."""

    def __init__(self, left: Team, right: Team) -> None:
        self.teams = {LEFT: left, RIGHT: right}
        self.params = match_params()
        self.error = ""  # why the team's files do not load; the code from before is still in use
        self.revision = 0  # rises whenever a step that was already played has changed
        self.viewed = 0
        self._history: collections.deque[Moment] = collections.deque(maxlen=HISTORY)
        self._span = 0, 0
        self._stage: Stage | None = None
        self._opened = Snapshot(), self.params, 0

    @property
    def names(self) -> tuple[str, str]:
        left, right = (team.name for team in self.teams.values())
        return left, right if right != left else f"{right} (right)"

    def status(self) -> Json:
        """Safe to call from another thread."""
        return {
            "names": self.names,
            "first": self._span[0],
            "length": self._span[1],
            "viewed": self.viewed,
            "revision": self.revision,
            "error": self.error,
            "traced": list(self._stage.players) if self._stage else [],
            "states": {side: states_of(team) for side, team in self.teams.items()},
            "modes": list(MODES_BY_NAME),
        }

    def open(self, snapshot: Snapshot, params: Params | None = None, mode_age: int = 0) -> None:
        self._opened = snapshot, match_params() if params is None else params, mode_age
        self.error = ""
        with self._showing_errors("The team cannot decide"):
            warm_up()
            self._start(0, *self._opened)

    @contextlib.contextmanager
    def _showing_errors(self, heading: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the user's code may raise anything, as may numba compiling it
            cause = (
                str(error) if isinstance(error, PlaybookError) else "".join(traceback.format_exception(error, limit=-3))
            )
            self.error = f"{heading}: {cause}"

    def _start(self, index: int, snapshot: Snapshot, params: Params, mode_age: int) -> None:
        """Decide in `snapshot`, which takes the place of the steps from `index` on."""
        cast: Json = {"team": self.teams[LEFT], "mates": "play", "opponents": self.teams[RIGHT]}
        scenario = Scenario.from_snapshot(snapshot, params=params, mode_age=mode_age, **cast)
        self._stage, self.params = Stage(scenario, strict=False, trace_all=True), params
        moment = self._decide(self._stage, index)
        while self._history and self._history[-1].index >= index:
            self._history.pop()
        self._keep(moment)
        self.viewed, self.revision = index, self.revision + 1

    def _decide(self, stage: Stage, index: int) -> Moment:
        stage.decide()
        snapshot = stage.sim.truth().copy()
        playing = {key: p for key, p in stage.players.items() if snapshot.players[key].flags & Flag.STANDING}
        traces = {key: player.trace for key, player in playing.items() if player.trace is not None}
        commands = {key: player.ctx.act.copy() for key, player in playing.items()}
        return Moment(index, snapshot, stage.truth.mode_age, traces, commands)

    def _keep(self, moment: Moment) -> None:
        self._history.append(moment)
        self._span = self._history[0].index, moment.index + 1

    def moment(self, index: int) -> Moment:
        """The nearest step that there is, after playing on towards `index`."""
        if self._stage is None or not self._history:
            raise PlaybookError("the lab has no situation yet")
        for fresh in range(self._span[1], min(index + 1, self._span[1] + LOOK_AHEAD)):
            self._stage.advance()
            self._keep(self._decide(self._stage, fresh))
        first, length = self._span
        return self._history[max(first, min(index, length - 1)) - first]

    def edit(self, index: int, changes: Iterable[Change]) -> None:
        before = self.moment(index)
        snapshot, mode_age = before.snapshot.copy(), before.mode_age
        for change in changes:
            apply(change, snapshot, self.params)
            mode_age = mode_age if change.mode is None else 0
        self._start(before.index, snapshot, self.params, mode_age)

    @property
    def folders(self) -> list[Path]:
        return list(dict.fromkeys(team.folder for team in self.teams.values() if team.folder is not None))

    @property
    def sources(self) -> list[Path]:
        """The folders in which a change calls for `reload`."""
        return [folder / name for folder in self.folders for name in TEAM_PACKAGES if (folder / name).is_dir()]

    def reload(self, changed: Sequence[Path] = ()) -> None:
        """Read the teams again, and decide again in the step on view."""
        for path in changed:  # Python would trust its cache for a file that keeps its size and its second
            Path(importlib.util.cache_from_source(str(path))).unlink(missing_ok=True)
        with self._showing_errors("Not reloaded"):
            fresh = {folder: load_team(folder, fresh=True) for folder in self.folders}
            teams = {
                side: team if team.folder is None else with_settings(fresh[team.folder], plain(team.settings))
                for side, team in self.teams.items()
            }
            warm_up()
            self.teams, self.error = teams, ""
            if self._history:
                self.edit(self.viewed, [])
            else:
                self.open(*self._opened)

    def index_of(self, cycle: int) -> int:
        return next((moment.index for moment in self._history if moment.snapshot.time >= cycle), self._span[1] - 1)

    def frame(self, index: int, selected: int | None) -> Json:
        moment = self.moment(index)
        self.viewed, detail = moment.index, None
        if selected is not None and selected in moment.traces:
            detail = detail_json(moment.traces[selected], moment.commands[selected])
        squad = squad_json(moment.traces)
        return {"index": moment.index, **truth_json(moment.snapshot), "squad": squad, "detail": detail}

    def timeline(self, selected: int | None) -> Json:
        frames = np.frombuffer(b"".join([bytes(moment.snapshot) for moment in self._history]), Snapshot.dtype)
        log = GameLog(self.names, self.params, frames, False)
        traces = [(moment.index, key, trace) for moment in self._history for key, trace in moment.traces.items()]
        faults = [
            fault_mark(index, key, number_of(key), [fault.source for fault in trace.faults])
            for index, key, trace in traces
            if trace.faults
        ]
        lane = switches((index, trace.state, trace.plan) for index, key, trace in traces if key == selected)
        return {"marks": game_marks(log, self._span[0]) + faults, "switches": lane}
