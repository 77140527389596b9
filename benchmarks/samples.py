"""Inputs of any size, made from one short match."""

import functools
import gzip
import itertools
import os
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.costs import playbook
from playbook.modes import Mode
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter


@functools.cache
def short_series(bench: Bench) -> tuple[Path, tuple[object, ...]]:
    """The folder of a series of one game, and the arguments that played it."""
    folder, cycles = bench.folder(), 20 * max(5, bench.scaled(30))
    words = "series", "--cycles", cycles, "--set", "Options.forecasts=true", "--workers", 1
    playbook(*words, "--games", 1, "--out", folder)
    return folder, words


@functools.cache
def game_log(bench: Bench, frames: int, suffix: str = ".rcg") -> Path:
    """The short game over and over, with the clock running on."""
    log, path = read_game_log(short_series(bench)[0] / "games" / "0001.rcg.gz"), bench.folder() / f"game{suffix}"
    playing = [log.snapshot(index) for index, mode in enumerate(log.frames["mode"]) if mode != Mode.TIME_OVER]
    with gzip.open(path, "wt", 1) if suffix.endswith(".gz") else path.open("w") as file:
        writer = GameLogWriter(file.write, log.params)
        for time, snapshot in zip(range(1, frames + 1), itertools.cycle(playing), strict=False):
            snapshot.time = time
            writer.add(snapshot, log.teams)
    return path


def copies(bench: Bench, count: int, *files: Path) -> Path:
    """A folder with each file `count` times, numbered as a series does."""
    folder = bench.folder()
    for number, file in itertools.product(range(1, count + 1), files):
        os.link(file, folder / f"{number:04}{''.join(file.suffixes)}")
    return folder
