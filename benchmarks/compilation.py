"""The first match after an install, with no kernel in the cache."""

from collections.abc import Iterator

from benchmarks.bench import Bench, Figure
from benchmarks.costs import playbook


def measure(bench: Bench) -> Iterator[Figure]:
    words, cache = ("match", "--cycles", 1, "--out", bench.folder()), str(bench.folder())
    cold, warm = (playbook(*words, PLAYBOOK_CACHE=cache) for _ in range(2))
    yield Figure("First compilation", cold.wall, 60.0, f"{cold}; {cold.wall / warm.wall:.0f} times a warm start", "s")
