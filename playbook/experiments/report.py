"""A report on one game log or many. Each is read, counted and let go."""

import os
import shlex
from collections import defaultdict, deque
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.events import Event, Kind, Story, find_events
from playbook.experiments.insight import Insight
from playbook.experiments.measures import measure
from playbook.experiments.plots import Plots
from playbook.experiments.table import Table, aligned
from playbook.modes import LEFT, RIGHT, Mode
from playbook.params import Params
from playbook.protocol.game_log import GameLog, read_game_log
from playbook.runtime.recording.reader import Recording, is_recording

VERSION = 1
MOST_MOMENTS = 300  # the latest are kept
LONGEST_BUILD_UP = 150  # cycles
SUFFIXES = (".rcg", ".rcg.gz"), (".pbr",)


@attrs.frozen
class Moment:
    """A goal and the possession that led to it."""

    log: str
    team: str
    cycle: int
    start: int  # the cycle from which to watch
    story: str
    side: int
    path: list[tuple[float, float]]  # of the ball, with the team attacking towards +x

    @property
    def command(self) -> str:
        return shlex.join(["playbook", "view", self.log, "--cycle", str(self.start)])


def _moment(path: Path, team: str, log: GameLog, story: Story, goal: Event) -> Moment:
    times = log.frames["time"]
    first = max(int(times.searchsorted(goal.time - LONGEST_BUILD_UP)), goal.origin - 10, 0)
    passes = [e for e in story.of(Kind.PASS, goal.side) if e.receiver and goal.origin <= e.frame <= goal.frame]
    chain = [passes[0].number, *(event.receiver for event in passes)] if passes else [goal.number]
    x = log.frames["ball"]["x"][goal.origin] * goal.side
    began = "won in open play" if goal.detail == "open play" else f"from a {goal.detail.replace('_', ' ')}"
    players = ("… " if len(chain) > 8 else "") + " → ".join(map(str, chain[-8:]))
    text = f"{goal.outcome or players}, {began} at x = {x:.0f}, {goal.time - times[goal.origin]} cycles before"
    ball = log.frames["ball"][max(first, min(goal.origin, goal.frame - 1)) : goal.frame]
    track = list(zip((ball["x"] * goal.side).tolist(), (ball["y"] * goal.side).tolist(), strict=True))
    return Moment(str(path.resolve()), team, goal.time, int(times[first]), text, goal.side, track[::-2])


def find_logs(paths: Iterable[Path]) -> list[Path]:
    """Files as given, and from a folder all game logs, or else all recordings. Of a series, the games that counted."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        inside = []
        for folder, subfolders, files in os.walk(path):
            if "series.json" in files:
                subfolders[:] = ["games"]
            inside += [Path(folder, name) for name in files]
        logs, recordings = ([file for file in inside if file.name.lower().endswith(kind)] for kind in SUFFIXES)
        if not logs and not recordings:
            raise PlaybookError(f"{path} holds no game log (.rcg, .rcg.gz) and no recording (.pbr)")
        found += sorted(logs or recordings)
    return list({path.resolve(): path for path in found}.values())


def _truth_of(recording: Recording) -> GameLog | None:
    if not len(frames := recording.truth):
        return None
    params = next((player.params for player in recording.players.values()), Params())
    return GameLog(recording.names, params, frames, bool(frames["mode"][-1] == Mode.TIME_OVER))


def _as_believed(recording: Recording) -> dict[str, Any]:
    """The result according to the player who lasted longest."""
    if not recording.players:
        raise PlaybookError(f"{recording.path}: the recording ends before its first step")
    player = max(recording.players.values(), key=lambda each: len(each.steps))
    last = player.belief(len(player.steps) - 1)
    score = (int(last["our_score"]), int(last["their_score"]))[:: player.side]
    return {"score": score, "cycles": player.steps[-1].time, "finished": bool(last["mode"] == Mode.TIME_OVER)}


class Report:
    """`team` names one team to set against all of its opponents together. `truth` is for recordings without any."""

    def __init__(self, plots: bool = False, team: str | None = None, truth: GameLog | None = None) -> None:
        self.table = Table()
        self.games: list[dict[str, Any]] = []
        self.unreadable: list[str] = []
        self.moments: deque[Moment] = deque(maxlen=MOST_MOMENTS)
        self.plots: defaultdict[str, Plots] = defaultdict(Plots)
        self.insights: defaultdict[str, Insight] = defaultdict(Insight)
        self._plotting, self._team, self._truth = plots, team, truth

    def _names(self, path: Path, teams: tuple[str, str]) -> list[str]:
        left, right = teams[0] or "left", teams[1] or "right"
        if self._team is None:
            return [left, right if right != left else f"{right} (right)"]
        if self._team not in (left, right):
            raise PlaybookError(f"{path}: {self._team} did not play; {left} and {right} did")
        return [left, "opponents"] if left == self._team else ["opponents", right]

    def _add_log(self, path: Path, log: GameLog) -> Story:
        names = dict(zip((LEFT, RIGHT), self._names(path, log.teams), strict=True))
        story = find_events(log)
        for side, name in names.items():
            self.table.add(name, measure(log, story, side))
            if self._plotting:
                self.plots[name].add(log, story, side)
        self.moments += [_moment(path, names[goal.side], log, story, goal) for goal in story.of(Kind.GOAL)]
        last = log.snapshot(-1)
        game = {"log": str(path), "teams": log.teams, "score": log.score, "cycles": last.time, "finished": log.finished}
        if any(last.penalty_score) or any(last.penalty_miss):
            game["penalties"] = list(last.penalty_score)
        self.games.append(game)
        return story

    def add(self, path: Path) -> None:
        if not is_recording(path):
            self._add_log(path, read_game_log(path))
            return
        with Recording(path) as recording:
            log, story = _truth_of(recording) or self._truth, None
            names = self._names(path, log.teams if log else recording.names)
            if log is None:
                self.games.append({"log": str(path), "teams": recording.names, **_as_believed(recording)})
            else:
                story = self._add_log(path, log)
            for side in sorted({side for side, _ in recording.players}, reverse=True):
                self.insights[names[side != LEFT]].add(recording, side, log, story)

    @property
    def headline(self) -> str:
        if len(self.games) > 1:
            cut = sum(not game["finished"] for game in self.games)
            return f"{len(self.games)} games" + (f", {cut} of them cut short" if cut else "")
        game = self.games[0]
        left, right = game["teams"][0] or "left", game["teams"][1] or "right"
        text = f"{left} {game['score'][0]} - {game['score'][1]} {right}"
        if "penalties" in game:
            text += ", {} - {} on penalties".format(*game["penalties"])
        return text if game["finished"] else f"{text}, cut short at cycle {game['cycles']}"

    def as_json(self) -> dict[str, Any]:
        """For many logs, `score` is each team's mean."""
        teams = self.table.teams
        overall = {"teams": list(teams), "score": [means["goals"].value for means in teams.values()]}
        fields = "log", "team", "cycle", "start", "story"
        recorded = {name: insight.as_json() for name, insight in self.insights.items()}
        return {
            "version": VERSION,
            **(self.games[0] if len(self.games) == 1 else overall),
            **self.table.as_json(),
            "games": self.games,
            "goals": [{field: getattr(moment, field) for field in fields} for moment in self.moments],
            "recorded": recorded,
            "belief_error": next((insight["belief_error"] for insight in recorded.values()), None),
            "unreadable": self.unreadable,
        }

    def __str__(self) -> str:
        many = len(self.games) > 1
        parts = [aligned([[self.headline + "; means per game ± one standard error" * many]])]
        parts.append(str(self.table) if self.table.teams else "No truth was recorded; give the game log with --truth.")
        for name, insight in self.insights.items():
            parts += [f"{aligned([[name]])}\n{aligned(insight.plan_rows())}", aligned(insight.error_rows())]
        if not many:
            parts.append(aligned([f"{moment.cycle:5}", moment.team, moment.story] for moment in self.moments))
        return "\n\n".join(filter(None, parts))


def report_on(paths: Iterable[Path], plots: bool = False, team: str | None = None, truth: Path | None = None) -> Report:
    """A log that cannot be read is listed in `unreadable`, unless none can."""
    report = Report(plots, team, read_game_log(truth) if truth else None)
    for path in paths:
        try:
            report.add(path)
        except PlaybookError as error:
            report.unreadable.append(str(error))
    if not report.games:
        raise PlaybookError("\n".join(report.unreadable) or "no log was given")
    return report
