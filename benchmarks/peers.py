"""Our CPU over each C++ team's, in the same match on rcssserver. A team's CPU includes its coach and its start-up."""

import functools
from collections.abc import Iterator

import attrs

from benchmarks.bench import Bench, Figure
from playbook import load_team
from playbook.errors import PlaybookError
from playbook.experiments.series import Series
from playbook.experiments.sides import CommandSide, Side, TeamSide
from playbook.experiments.workers import Workers
from playbook.kernels.warm import compile_missing

PEERS = {"cyrus": "Cyrus2DBase", "helios": "helios-base"}
GOALS = {"cyrus": 0.5, "helios": 1.0}


def peer(bench: Bench, option: str) -> CommandSide:
    """Raises unless both the peer and the server are there."""
    missing, start = [], bench.starts[option] or ""
    if "{port}" not in start:
        how = f"give its start command, with {{port}} in it, as --{option} or in {option.upper()}_START"
        missing.append(f"{PEERS[option]} is missing: {how}")
    try:
        bench.venue.program()
    except PlaybookError:
        missing.append("rcssserver is missing: put it on PATH or in RCSSSERVER")
    if missing:
        raise PlaybookError("; ".join(missing))
    return CommandSide(option, start)


def cpu_in_games(bench: Bench, left: Side, right: Side) -> list[float]:
    """The mean seconds a game of the left side, the right side and the server."""
    series = Series((left, right), attrs.evolve(bench.venue, keep_logs=False))
    with Workers(1) as workers:
        standing = series.play(bench.games, bench.folder(), workers)
    if failures := standing.failures():
        raise PlaybookError(failures)
    return [standing.cpu()[name]["secondsPerGame"] for name in (*series.names, "(server)")]


@functools.cache
def helios_self_play(bench: Bench) -> list[float]:
    helios = peer(bench, "helios")
    return cpu_in_games(bench, helios, helios)


def measure(bench: Bench) -> Iterator[Figure]:
    for option, title in PEERS.items():
        name = f"Our CPU over {title}'s"
        try:
            opponent, team = peer(bench, option), load_team()
            compile_missing()
            ours, theirs, _ = cpu_in_games(bench, TeamSide.of(team), opponent)
            yield Figure(name, ours / theirs, GOALS[option], f"{ours:.1f} s / {theirs:.1f} s")
        except PlaybookError as error:
            yield Figure(name, None, GOALS[option], str(error))
