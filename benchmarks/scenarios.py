"""How long a scenario test takes, in processor time: `python benchmarks/scenarios.py`."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playbook import load_team
from playbook.kernels.warm import warm_up
from playbook.testing import Scenario
from playbook.testing.situations import situations
from playbook.testing.starter import create_team

FEW = {"me": 7, "ball": (10.5, 0), "ours": {7: (10, 0), 9: (16, 10)}, "theirs": {4: (13, -1)}}
PLUGIN_COST = """
import time, pytest
start = time.process_time()
import playbook.testing.plugin
print(time.process_time() - start)
"""


def median_ms(call, repeats=30):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def pytest_seconds(folder, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "pytest", "-q", *arguments], cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    team = load_team()
    warm_up()
    _, full = next(situations(team, 0))
    cases = {
        "ranking, 3 players": lambda: Scenario(**FEW).ranking(),
        "ranking, 22 players": lambda: full.but().ranking(),
        "first command, 22 players": lambda: full.but().command(),
        "50 cycles, 3 players": lambda: Scenario(**FEW).play(),
        "50 cycles, 3 players who all play, real senses": lambda: Scenario(
            **FEW, mates="play", opponents="play", sensing="real"
        ).play(),
        "50 cycles, 22 players, 11 pressing": lambda: full.but(opponents="press").play(),
        "50 cycles, 22 players who all play": lambda: full.but(mates="play", opponents="play").play(),
    }
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    for name, call in cases.items():
        print(f"{name}: {median_ms(call):.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        create_team(Path(folder), "Timed")
        seconds = [pytest_seconds(folder, "tests/test_examples.py") for _ in range(4)][1:]
        print(f"pytest on a new team's example tests, warm: {statistics.median(seconds):.2f} s")
        Path(folder, "test_plain.py").write_text("def test_sum():\n    assert 1 + 1 == 2\n")
        extra = [
            pytest_seconds(folder, "test_plain.py") - pytest_seconds(folder, "test_plain.py", "-p", "no:playbook")
            for _ in range(9)
        ]
        imports = [float(subprocess.check_output([sys.executable, "-c", PLUGIN_COST])) for _ in range(3)]
        print(f"the plugin, in a run that does not use it: {1000 * statistics.median(extra):.0f} ms more")
        print(f"importing the plugin: {1000 * statistics.median(imports):.0f} ms")


if __name__ == "__main__":
    main()
