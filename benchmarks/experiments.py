"""What a series and a tuning cost besides their games, at the usual size and at ten times that."""

import functools
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Figure
from benchmarks.costs import Cost, playbook
from benchmarks.samples import short_series
from playbook.experiments.store import read_json, write_json


def _resume(bench: Bench, games: int) -> Cost:
    played, words = short_series(bench)
    folder, record = shutil.copytree(played, bench.folder() / "series"), read_json(played / "games" / "0001.json")
    for number in range(2, games + 1):
        write_json(folder / "games" / f"{number:04}.json", record | {"number": number, "score": [number % 3, 1]})
    return playbook(*words, "--games", games, "--out", folder)


def _tune(bench: Bench, trials: int, folder: Path) -> Cost:
    scenario = bench.folder() / "idle.py"
    scenario.write_text("def score(scenario): return 0")
    search = "--search", "Shoot.least_chance=0.02:0.8", "--scenario", f"{scenario}:score", "--runs", 1
    return playbook("tune", *search, "--trials", trials, "--workers", 1, "--out", folder / str(trials))


def measure(bench: Bench) -> Iterator[Figure]:
    yield bench.growth("series, resuming {} stored games", 500, functools.partial(_resume, bench))
    folder = bench.folder()
    for name in ("tune, {} trials that play nothing", "tune, resuming {} stored trials"):
        yield bench.growth(name, 30, lambda trials: _tune(bench, trials, folder))
