"""Stone and McAllester's experiment: how long eleven keep the ball from eleven on the full pitch."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import attrs
import numpy as np

from playbook.decision.settings import configure
from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.experiments.sides import TeamSide
from playbook.experiments.statistics import compare
from playbook.experiments.table import aligned
from playbook.experiments.workers import Outcome, Workers
from playbook.geometry import Vec
from playbook.kernels.warm import warm_up
from playbook.modes import Mode
from playbook.snapshot import TEAM_SIZE, Flag, Snapshot
from playbook.testing.scenario import Scenario
from playbook.testing.stage import Stage

FOLDER = "agent/keepaway"  # in a team's folder
COMMON = "common"  # the file whose settings all rows share
TAKERS = "takers"  # and the one for the other team
PAPER_ROWS = ("baseline", "options", "options+ball", "options+downfield", "options+both")
LINE_UP = (
    (-50, 0),
    (-28, -7),
    (-28, 7),
    (-25, -21),
    (-25, 21),
    (-17, 0),
    (-10, -13),
    (-10, 13),
    (5, -22),
    (5, 22),
    (7, 3),
)
Episode = dict[str, Any]


def rows_of(team: Team, names: Sequence[str] = ()) -> dict[str, Team]:
    """The team under each settings file in its keepaway folder, or under the named ones. The paper's come first."""
    assert team.folder is not None
    files = {path.stem: path for path in sorted((team.folder / FOLDER).glob("*.toml")) if path.stem != TAKERS}
    shared = [files.pop(COMMON)] if COMMON in files else []
    if not files:
        raise PlaybookError(f"{team.folder / FOLDER} has no rows: each is a settings file, such as baseline.toml")
    if unknown := [name for name in names if name not in files]:
        raise PlaybookError(f"there is no row {unknown[0]!r} in {team.folder / FOLDER}, only {', '.join(files)}")
    order = names or [name for name in (*PAPER_ROWS, *files) if name in files]
    return {name: configure(team, [*shared, files[name]]) for name in order}


def takers_of(team: Team) -> Team:
    """The team under the takers' file in its keepaway folder, if it has one."""
    assert team.folder is not None
    return configure(team, list((team.folder / FOLDER).glob(f"{TAKERS}.toml")))


def opening(keepers: Team, takers: Team, seed: int) -> Scenario:
    """Both teams spread over the pitch, a little differently for each seed. One of the keepers' backs has the ball."""
    rng = random.Random(seed)
    ours, theirs = (
        {n: Vec(x, y) * side + Vec.polar(rng.uniform(0, 2), rng.uniform(0, 360)) for n, (x, y) in enumerate(LINE_UP, 1)}
        for side in (1, -1)
    )
    ball = ours[rng.randint(2, 5)] + (0.6, 0.0)
    return Scenario(
        team=keepers, ball=ball, ours=ours, theirs=theirs, mates="play", opponents=takers, sensing="real", seed=seed
    )


def _ending(state: Snapshot) -> str:
    for taker in state.players[TEAM_SIZE:]:
        kicked = taker.flags & (Flag.KICK | Flag.KICK_MISSED) == Flag.KICK
        if kicked or (taker.flags & Flag.CATCH and not taker.flags & Flag.CATCH_MISSED):
            return "taken"
        if taker.flags & (Flag.TACKLE | Flag.TACKLE_MISSED) == Flag.TACKLE:
            return "tackled"
    return "" if state.mode == Mode.PLAY_ON else Mode(state.mode).name.lower()


def play_episode(scenario: Scenario, limit: int) -> Episode:
    """Until a taker plays the ball, the referee stops play, or `limit` cycles have passed."""
    stage, ball_x, ending = Stage(scenario, strict=False), 0.0, ""
    while not ending and stage.steps < limit:
        stage.decide()
        stage.advance()
        ball_x += stage.sim.state.ball.x
        ending = _ending(stage.sim.state)
    return {
        "seconds": stage.steps * stage.sim.params.simulator_step / 1000,
        "ballX": ball_x / stage.steps,
        "ending": ending or "limit",
        "faults": sum(player.faults.count for player in stage.players.values()),
    }


@attrs.frozen
class Possession:
    """One episode, as a job for the workers."""

    row: str
    keepers: TeamSide
    takers: TeamSide
    seed: int
    limit: int
    timeout: float = 1800.0

    def run(self) -> Outcome:
        teams = self.keepers.load(), self.takers.load()
        warm_up()
        return Outcome(play_episode(opening(*teams, self.seed), self.limit))


def summary(episodes: Sequence[Episode]) -> dict[str, Any]:
    """Means over the episodes, each with its 95% interval by Student's t."""
    seconds, ball_x = (compare([episode[key] for episode in episodes]) for key in ("seconds", "ballX"))
    return {
        "seconds": seconds.mean,
        "secondsInterval95": seconds.interval,
        "ballX": ball_x.mean,
        "ballXInterval95": ball_x.interval,
        "episodes": len(episodes),
        "endings": dict(Counter(episode["ending"] for episode in episodes).most_common()),
        "faults": sum(episode["faults"] for episode in episodes),
    }


def times(episodes: Sequence[Episode], others: Sequence[Episode]) -> dict[str, Any]:
    """The ratio of mean times over the same openings. Its 95% interval is by the delta method on its logarithm."""
    ours, theirs = (np.array([episode["seconds"] for episode in each]) for each in (episodes, others))
    ratio, spread = float(ours.mean() / theirs.mean()), compare(list(ours / ours.mean() - theirs / theirs.mean()))
    return {"times": ratio, "timesInterval95": spread.interval and [ratio * math.exp(end) for end in spread.interval]}


def play_rows(
    rows: dict[str, Team], takers: Team, seeds: range, limit: int, workers: Workers, on_episode: Callable[[], None]
) -> dict[str, dict[str, Any]]:
    """Every row plays the same openings, and is set against the first row."""
    sides, against = {row: TeamSide.of(team) for row, team in rows.items()}, TeamSide.of(takers)
    played: dict[tuple[str, int], Episode] = {}
    for job, outcome in workers.run(
        Possession(row, sides[row], against, seed, limit) for seed in seeds for row in rows
    ):
        if outcome.failure:
            raise PlaybookError(f"an episode of {job.row} failed: {outcome.failure}")
        played[job.row, job.seed] = outcome.record
        on_episode()
    episodes = {row: [played[row, seed] for seed in seeds] for row in rows}
    return {row: summary(each) | times(each, episodes[next(iter(rows))]) for row, each in episodes.items()}


def _span(interval: Sequence[float] | None, style: str) -> str:
    return " to ".join(format(end, style) for end in interval or ())


def as_table(results: dict[str, dict[str, Any]]) -> str:
    first = next(iter(results))
    lines = [["", "seconds", "95% interval", f"times {first}", "95% interval", "ball x", "95% interval", "endings"]]
    for row, result in results.items():
        endings = [f"{count} {ending}" for ending, count in result["endings"].items()]
        lines.append(
            [
                row,
                f"{result['seconds']:.1f}",
                _span(result["secondsInterval95"], ".1f"),
                f"{result['times']:.1f}",
                _span(result["timesInterval95"], ".1f"),
                f"{result['ballX']:+.1f}",
                _span(result["ballXInterval95"], "+.1f"),
                ", ".join(endings + [f"{result['faults']} faults in the teams' code"] * bool(result["faults"])),
            ]
        )
    return aligned(lines)
