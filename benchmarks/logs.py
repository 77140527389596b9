"""Reading and reporting, on inputs of the usual size and of ten times that."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import FULL_MATCH, Bench, Figure
from benchmarks.costs import Cost, playbook
from benchmarks.samples import copies, game_log, short_series

LONG = 4000  # frames; ten times a whole match is more than a log may hold


def measure(bench: Bench) -> Iterator[Figure]:
    def report(path: Path) -> Cost:
        return playbook("report", path, "--html", bench.folder() / "report.html")

    games, match = short_series(bench)[0] / "games", game_log(bench, bench.scaled(FULL_MATCH), ".rcg.gz")
    report(match)  # compiles what is missing
    yield bench.growth("report, a log of {} frames", LONG, lambda frames: report(game_log(bench, frames)))
    yield bench.growth("report, {} gzipped matches", 4, lambda count: report(copies(bench, count, match)))
    yield bench.growth(
        "calibrate, {} games", 4, lambda count: playbook("calibrate", copies(bench, count, match, games / "0001.txt"))
    )
