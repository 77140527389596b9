"""Shots by their quality, against the share that went in: `python -m benchmarks.shots LOG...`"""

from pathlib import Path

import numpy as np
import typer

from playbook.experiments.events import Kind, find_events
from playbook.experiments.report import find_logs
from playbook.protocol.game_log import read_game_log


def main(logs: list[Path]) -> None:
    found = [shot for path in find_logs(logs) for shot in find_events(read_game_log(path)).of(Kind.SHOT)]
    quality, scored = np.array([(shot.quality, shot.outcome == "goal") for shot in found]).T
    print(f"{len(found)} shots, {quality.sum():.1f} goals expected, {scored.sum():.0f} scored")
    for quarter in range(4):
        if (some := np.minimum(quality * 4 // 1, 3) == quarter).any():
            print(f"{some.sum():4} shots of mean quality {quality[some].mean():.2f}: {scored[some].mean():.2f} scored")


if __name__ == "__main__":
    typer.run(main)
