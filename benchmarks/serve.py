"""The CPU of `playbook serve`, start-up included, over rcssserver's, each hosting two helios-base teams."""

from collections.abc import Iterator

import attrs

from benchmarks.bench import Bench, Figure
from benchmarks.peers import helios_self_play
from playbook.experiments.venue import SERVE


def measure(bench: Bench) -> Iterator[Figure]:
    *_, theirs = helios_self_play(bench)
    *_, ours = helios_self_play(attrs.evolve(bench, venue=attrs.evolve(bench.venue, server=SERVE)))
    yield Figure("playbook serve's CPU over rcssserver's", ours / theirs, basis=f"{ours:.1f} s / {theirs:.1f} s")
