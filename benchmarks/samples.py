"""Inputs of any size, made from one short match."""

import functools
import gzip
import itertools
import os
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.costs import playbook
from playbook import load_team
from playbook.kernels.warm import warm_up
from playbook.modes import LEFT, Mode
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.runtime.recording.writer import create_recording
from playbook.sim import recorder
from playbook.sim.match import Match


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


def command_log(bench: Bench, steps: int) -> Path:
    path = bench.folder() / "game.rcl"
    with path.open("w") as file:
        for time, team, number in itertools.product(range(steps), ("Left", "Right"), range(1, 12)):
            sent = f'(dash 100 {time % 90})(turn_neck {number})(change_view narrow)(say "{time}")(done)'
            file.write(f"{time},0\tRecv {team}_{number}: {sent}\n")
    return path


def recording(bench: Bench, steps: int) -> Path:
    """The truth and 11 players, all as they are in one step of open play, with the clock running on."""
    path, team = bench.folder() / "game.pbr", load_team()
    warm_up()
    create_recording(path)
    match = Match(team, team, tracing=True)
    match.play(20)
    with recorder.recording(match, path, [LEFT]) as record:
        for time in range(steps):
            match.sim.state.time = time
            for player in match.players:
                player.trace.cycle = time
            record()
    return path
