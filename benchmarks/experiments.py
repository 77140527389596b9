"""The speed of series and reports, and how well shot quality foretells goals. See docs/figures.md."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import typer

app = typer.Typer()


def playbook(*words: object) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of one command, start-up included."""
    began = time.monotonic()
    process = subprocess.Popen([sys.executable, "-m", "playbook", *map(str, words)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise typer.Exit(1)
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


@app.command()
def workers(games: int = 8, cycles: int = 6000) -> None:
    """Games an hour of self-play with one worker and with two. It needs two idle cores."""
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        playbook("series", "--games", 1, "--cycles", 20, "--out", Path(folder, "warm"))
        for count in (1, 2):
            out = Path(folder, str(count))
            wall, _, _ = playbook("series", "--games", games, "--cycles", cycles, "--workers", count, "--out", out)
            rates.append(3600 * games / wall)
    print(f"one worker {rates[0]:.0f} games an hour, two {rates[1]:.0f}: {rates[1] / rates[0]:.2f} times")


@app.command()
def report(log: Path, most: int = 100) -> None:
    """Time and memory for a report with its page, on one log and on many copies."""
    with tempfile.TemporaryDirectory() as folder:
        playbook("report", log)
        for count in (1, 10, most):
            copies = [Path(folder, f"{number}.rcg") for number in range(count)]
            for copy in copies:
                if not copy.exists():
                    os.link(copies[0], copy) if copy != copies[0] else copy.write_bytes(log.read_bytes())
            wall, cpu, memory = playbook("report", *copies, "--html", Path(folder, "report.html"))
            size = log.stat().st_size / 1e6
            print(f"{count} x {size:.0f} MB: {wall:.2f} s, {cpu:.2f} s of CPU, {memory:.0f} MB at the peak")


@app.command()
def shots(logs: list[Path]) -> None:
    """Shots by their quality, against the share that went in."""
    from playbook.experiments.events import Kind, find_events
    from playbook.experiments.report import find_logs
    from playbook.protocol.game_log import read_game_log

    found = [shot for path in find_logs(logs) for shot in find_events(read_game_log(path)).of(Kind.SHOT)]
    quality, scored = np.array([(shot.quality, shot.outcome == "goal") for shot in found]).T
    print(f"{len(found)} shots, {quality.sum():.1f} goals expected, {scored.sum():.0f} scored")
    for quarter in range(4):
        if (some := np.minimum(quality * 4 // 1, 3) == quarter).any():
            print(f"{some.sum():4} shots of mean quality {quality[some].mean():.2f}: {scored[some].mean():.2f} scored")


if __name__ == "__main__":
    app()
