"""`playbook match`, with real senses, start-up and game log, over rcssserver with two helios-base teams."""

import statistics
from collections.abc import Iterator

from benchmarks.bench import Bench, Figure
from benchmarks.costs import playbook
from benchmarks.peers import helios_self_play
from playbook.errors import PlaybookError

NAME, GOAL = "An embedded match's CPU over that of rcssserver and two helios-base teams", 0.5


def measure(bench: Bench) -> Iterator[Figure]:
    try:
        left, right, server = helios_self_play(bench)
    except PlaybookError as error:
        yield Figure(NAME, None, GOAL, str(error))
        return
    match = "match", "--out", bench.folder(), "--cycles"
    playbook(*match, 1)  # compiles what is missing
    ours = statistics.fmean(playbook(*match, bench.venue.cycles, "--seed", n + 1).cpu for n in range(bench.games))
    basis = f"{ours:.1f} s / {server:.1f} + {left:.1f} + {right:.1f} s"
    yield Figure(NAME, ours / (server + left + right), GOAL, basis)
