"""How long a scenario test takes, in processor time."""

import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator

from benchmarks.bench import Bench, Figure
from benchmarks.costs import call, python
from playbook import load_team
from playbook.kernels.warm import warm_up
from playbook.testing import Scenario
from playbook.testing.situations import situations
from playbook.testing.starter import create_team

FEW = {"me": 7, "ball": (10.5, 0), "ours": {7: (10, 0), 9: (16, 10)}, "theirs": {4: (13, -1)}}
ALL_PLAY = {"mates": "play", "opponents": "play"}
REPEATS = 7  # of which the median counts
PLUGIN = """
import time, pytest
start = time.process_time()
import playbook.testing.plugin
print(time.process_time() - start)
"""


def _milliseconds(name: str, goal: float, test: Callable[[], object]) -> Figure:
    return Figure(name, 1000 * statistics.median(call(test).cpu for _ in range(REPEATS)), goal, unit="ms")


def _pytest(*words: object) -> float:
    """The least of three runs, so a warm one."""
    return min(python("-m", "pytest", "-q", *words, PYTHONDONTWRITEBYTECODE="").cpu for _ in range(3))


def measure(bench: Bench) -> Iterator[Figure]:
    team = load_team()
    warm_up()
    few, (_, full) = Scenario(**FEW, team=team), next(situations(team, 0))
    yield _milliseconds("The ranking, 3 players", 10, lambda: few.but().ranking())
    yield _milliseconds("The ranking, 22 players", 10, lambda: full.but().ranking())
    yield _milliseconds("The first command, 22 players", 10, lambda: full.but().command())
    yield _milliseconds("50 cycles, 3 players", 100, lambda: few.but().play())
    yield _milliseconds(
        "The same, all playing with real senses", 100, lambda: few.but(**ALL_PLAY, sensing="real").play()
    )
    yield _milliseconds("50 cycles, 22 players, 11 pressing", 100, lambda: full.but(opponents="press").play())
    yield _milliseconds("50 cycles, 22 players who all play", 100, lambda: full.but(**ALL_PLAY).play())
    yield bench.growth("A play of {} cycles", 200, lambda cycles: call(lambda: few.play(cycles=cycles)))
    create_team(folder := bench.folder(), "Timed")
    yield Figure("pytest on a new team's examples", _pytest(folder / "tests" / "test_examples.py"), 3.0, unit="s")
    seconds = float(subprocess.check_output([sys.executable, "-c", PLUGIN]))
    yield Figure("The plugin, in a pytest run that does not use it", 1000 * seconds, 50, "its import", "ms")
