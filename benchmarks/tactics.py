"""Formation and set-play files, of the usual size and of ten times that."""

import functools
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench, Figure
from benchmarks.costs import Cost, call, playbook
from playbook import Formation, read_formation, read_set_play, write_formation
from playbook.decision.loading import bundled_team_folder

SAMPLES = 100  # about as many as the C++ teams' formations have
PLAYS = 20


def _points(count: int, seed: int) -> list[tuple[float, float]]:
    cells = random.Random(seed).sample(range(1050 * 680), count)
    return [(cell % 1050 / 10 - 52.5, cell // 1050 / 10 - 34.0) for cell in cells]


@functools.cache
def _file(bench: Bench, samples: int) -> Path:
    places = [(ball, _points(11, seed)) for seed, ball in enumerate(_points(samples, 0))]
    write_formation(path := bench.folder() / "formation.conf", Formation(list("ABCDEFGHIJK"), places))
    return path


def measure(bench: Bench) -> Iterator[Figure]:
    def look_up(samples: int) -> Cost:
        return call(list, map(read_formation(_file(bench, samples)).positions, _points(1000, 1)))

    def edit(samples: int) -> Cost:
        formation = read_formation(_file(bench, samples))
        return call(formation.with_sample, formation.samples[0].ball, _points(11, 0))

    def read_plays(count: int) -> Cost:
        files = sorted((bundled_team_folder() / "agent" / "plays").glob("*.toml"))[:PLAYS]
        return call(list, (read_set_play(files[n % len(files)]) for n in range(count)))

    yield bench.growth("playbook formation, {} samples", SAMPLES, lambda n: playbook("formation", _file(bench, n)))
    yield bench.growth("Reading a formation of {} samples", SAMPLES, lambda n: call(read_formation, _file(bench, n)))
    yield bench.growth("1,000 look-ups among {} samples", SAMPLES, look_up)
    yield bench.growth("An edit among {} samples", SAMPLES, edit)
    yield bench.growth("Reading {} set plays", PLAYS, read_plays)
