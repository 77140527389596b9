"""Clips of a game of Cyrus2DBase against helios-base on rcssserver 19."""

from pathlib import Path

import pytest

from benchmarks.log_fidelity import replay_logs
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log

DATA = Path(__file__).parent / "data"


def replay(clip, **changes):
    log = read_game_log(DATA / f"{clip}.rcg.gz")
    for name, value in changes.items():
        setattr(log.params, name, value)
    return replay_logs(log, read_command_log(DATA / f"{clip}.rcl.gz"))


@pytest.mark.parametrize("clip", ["card", "offside", "catch", "goal", "corner"])
def test_the_simulator_follows_the_server(clip):
    findings = replay(clip)
    for what in ("clock and mode", "ball steps", "stamina", "flags and counters", "referee's calls"):
        assert findings.checked[what] and not findings.misses[what], what
    # Where the referee herds players into each other, noise decides who collides.
    assert not [miss for miss in findings.misses["player steps"] if "play_on" in miss]
    assert findings.agreement("player steps") > 0.985


@pytest.mark.parametrize(
    ("change", "what"),
    [
        ({"ball_decay": 0.87}, "ball steps"),
        ({"side_dash_rate": 0.6}, "player steps"),
        ({"use_offside": False}, "referee's calls"),
    ],
)
def test_the_check_notices_a_wrong_rule(change, what):
    assert replay("offside", **change).agreement(what) < 0.99
