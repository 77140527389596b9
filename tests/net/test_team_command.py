"""`playbook team` as its users run it."""

import os
import signal
import socket
import time

import psutil
import pytest

from playbook.errors import PlaybookError
from playbook.runtime import link
from playbook.runtime.link import Seat, join, rejoin


def kick_off(arena):
    """As a monitor's button does."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as monitor:
        monitor.settimeout(10)
        monitor.sendto(b"(dispinit version 4)\0", ("127.0.0.1", arena.port))
        _, server = monitor.recvfrom(8192)
        monitor.sendto(b"(dispstart)\0", server)
        while b"(show 1 " not in monitor.recv(8192):
            pass


@pytest.mark.parametrize("kind", ["serve", "rcssserver"])
def test_two_teams_play_a_synchronous_match(arena, kind):
    server = arena.server(kind, synch_mode="true", fullstate_r="true", ball_decay=0.9)
    left = arena.team().wait_for("Tiny is on the left")
    right = arena.team("--name", "Old", "--protocol", 18)
    assert server.finish() == 0
    assert (left.finish(10), right.finish(10)) == (0, 0)
    acted = arena.cycles_acted()
    assert acted.keys() == {(team, number) for team in ("Tiny", "Old") for number in range(1, 12)}
    assert all(cycles >= set(range(1, 40)) for cycles in acted.values())
    assert "the server says" not in left.text + right.text
    assert all(f"\n{number} heard well played" in f"\n{left.text}" for number in range(1, 12))
    assert "Tiny_Coach: (change_player_type 2 7)" in next(arena.folder.glob("*.rcl")).read_text()


def test_in_real_time_every_player_outlasts_his_trouble(arena):
    server = arena.server("serve", half_time=3)
    team = arena.team("--players", 6, "--no-coach", TROUBLE="loop sleep kernel raise die").wait_for("is on the")
    opponent = join(Seat("127.0.0.1", arena.port, "Idle", 1))
    kick_off(arena)
    assert (server.finish(), team.finish(10)) == (0, 0)
    opponent.leave()
    acted = arena.cycles_acted()
    assert all(max(acted["Tiny", number]) > 24 for number in range(1, 7))
    for number in (1, 2, 4):
        assert team.text.count(f"Tiny {number}: fault in Trouble") == 1
    assert team.text.count("Tiny 3 is stuck") == 1
    assert "Tiny 5 died" in team.text


def test_a_full_team_is_refused_and_ctrl_c_stops_everybody(arena):
    arena.server("serve")
    first = arena.team().wait_for("is on the")
    second = arena.team()
    assert second.finish() == 1
    assert "the team is full" in second.text and "Traceback" not in second.text
    os.killpg(first.process.pid, signal.SIGINT)
    assert first.finish(10) == 130
    assert "Traceback" not in first.text

    back = rejoin(Seat("127.0.0.1", arena.port, "Tiny", 4))
    assert (back.side, back.seat.number, back.mode) == ("l", 4, "before_kick_off")
    back.leave()

    orphans = arena.team("--name", "Orphans", "--players", 2).wait_for("is on the")
    children = psutil.Process(orphans.process.pid).children()
    assert len(children) == 3
    orphans.process.kill()
    deadline = time.monotonic() + 10
    while any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_bad_input_is_named(arena, tmp_path):
    (tmp_path / "broken" / "team_states").mkdir(parents=True)
    (tmp_path / "broken" / "team_states" / "__init__.py").write_text("import nothing_of_the_kind\n")
    runs = {"bad team name": arena.team("--name", "no spaces"), "nothing_of": arena.team(folder=tmp_path / "broken")}
    for cause, run in runs.items():
        assert run.finish() == 1
        assert cause in run.text


def test_no_server(arena, monkeypatch):
    monkeypatch.setattr(link, "RESEND", 0.02)
    with pytest.raises(PlaybookError, match=f"no server answers at 127.0.0.1:{arena.port}"):
        join(Seat("127.0.0.1", arena.port, "Tiny", 1))
