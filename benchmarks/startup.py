"""How long a user waits for a command to begin, each beside the least that Python needs for the same."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Figure
from benchmarks.costs import python

REPEATS = 3  # of which the quickest counts


def _wait(name: str, goal: float | None, floor: str, *words: object) -> Figure:
    turns = [(python("-m", "playbook", *words).wall, python("-c", floor).wall) for _ in range(REPEATS)]
    ours, least = map(min, zip(*turns, strict=True))
    return Figure(name, ours, goal, f"{ours / least:.1f} times `python -c '{floor}'`", "s")


def measure(bench: Bench) -> Iterator[Figure]:
    yield _wait("playbook --help", 0.3, "import typer", "--help")
    yield _wait("A warm start of a match", None, "import numba", "match", "--cycles", 1, "--out", bench.folder())
