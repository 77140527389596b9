"""What the viewer and the lab compute for the page. `viewer.py` times the page itself."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Figure
from benchmarks.costs import Cost, call
from benchmarks.samples import game_log
from playbook import load_team
from playbook.testing import Scenario
from playbook.viewer.lab import Lab
from playbook.viewer.replay import Replay
from playbook.viewer.situation import Change, opening

LOG, RECORDING, HISTORY = 4000, 1000, 100  # steps; ten times each is within its limit
SEEKS = DRAGS = 20


@functools.cache
def _recording(bench: Bench, steps: int) -> Path:
    path = bench.folder() / "play.pbr"
    Scenario(ours={7: (0, 0)}, theirs={4: (9, 9)}, opponents="play").play(cycles=steps, record=path)
    return path


def _view(path: Path) -> None:
    with contextlib.closing(Replay(path)) as replay:
        replay.timeline(6)
        for seek in range(SEEKS):
            replay.frame(replay.length * seek // SEEKS, 6)


def measure(bench: Bench) -> Iterator[Figure]:
    team = load_team()
    lab = Lab(team, team)
    lab.open(opening())

    def drag() -> None:
        for n in range(DRAGS):
            lab.edit(0, [Change(x=5.0 * n - 48.0, y=3.0 * n - 28.0)])
            lab.frame(0, 6)

    def timeline(steps: int) -> Cost:
        for index in range(steps):
            lab.moment(index)
        return call(lab.timeline, 6)

    _view(game_log(bench, 100))  # loads the reader's kernel
    timeline(2)
    yield bench.growth("Opening and seeking, a log of {} frames", LOG, lambda n: call(_view, game_log(bench, n)))
    yield bench.growth("The same, a recording of {} steps", RECORDING, lambda n: call(_view, _recording(bench, n)))
    yield Figure("A drag in the lab, without the page", 1000 * call(drag).cpu / DRAGS, unit="ms")
    yield bench.growth("The lab's timeline of {} steps", HISTORY, timeline)
