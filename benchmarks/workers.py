"""Games an hour of self-play with one worker and with two: `python -m benchmarks.workers`. It needs two idle cores."""

import tempfile
from pathlib import Path

import typer

from benchmarks.costs import playbook


def main(games: int = 8, cycles: int = 6000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        playbook("series", "--games", 1, "--cycles", 20, "--out", Path(folder, "warm"))
        series = "series", "--games", games, "--cycles", cycles, "--workers"
        one, two = (3600 * games / playbook(*series, count, "--out", Path(folder, count)).wall for count in "12")
    print(f"one worker {one:.0f} games an hour, two {two:.0f}: {two / one:.2f} times")


if __name__ == "__main__":
    typer.run(main)
