"""Reading and reporting, on inputs of the usual size and of ten times that."""

from collections import deque
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import FULL_MATCH, Bench, Figure
from benchmarks.costs import Cost, call, playbook
from benchmarks.samples import command_log, copies, game_log, recording, short_series
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log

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
    yield bench.growth("report, a recording of {} steps", LONG, lambda steps: report(recording(bench, steps)))
    read_game_log(match)  # loads the kernel
    yield bench.growth("read_game_log, {} frames", LONG, lambda frames: call(read_game_log, game_log(bench, frames)))
    yield bench.growth(
        "read_command_log, {} steps", 600, lambda steps: call(deque, read_command_log(command_log(bench, steps)), 0)
    )
