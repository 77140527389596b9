"""The viewer without a browser."""

import asyncio
import contextlib
import gzip
import os
import shutil
import socket
import subprocess

import aiohttp
import numpy as np
import pytest

from playbook import load_team
from playbook.errors import PlaybookError
from playbook.modes import LEFT
from playbook.protocol.game_log import read_game_log
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.reader import Recording
from playbook.runtime.recording.rerun import rerun, step_at
from playbook.runtime.recording.writer import create_recording
from playbook.sim.match import Match
from playbook.sim.recorder import recording as recording_of
from playbook.testing import Scenario
from playbook.viewer.desk import Desk
from playbook.viewer.lab import Lab
from playbook.viewer.launch import Address
from playbook.viewer.replay import Replay
from playbook.viewer.saving import save_test
from playbook.viewer.server import Server
from playbook.viewer.situation import Change, opening


@pytest.fixture
def url(recorded):
    desk = Desk(Replay(recorded), load_teams=None)
    with Address().listen() as listener, Server(desk.answer, listener, Address().host).running():
        assert listener.getsockname()[0] == "127.0.0.1"
        yield Address().url(listener, {})
    desk.close()


def get(url, **headers):
    async def get():
        async with aiohttp.request("GET", url, headers=headers) as response:
            return response.status

    return asyncio.run(get())


def ask(url, *questions, origin=None):
    async def ask():
        async with aiohttp.ClientSession() as session, session.ws_connect(url + "socket", origin=origin) as page:
            return [await page.send_json(question) or await page.receive_json() for question in questions]

    return asyncio.run(ask())


def test_answers_only_its_own_page(url):
    assert [get(url), get(url + "page/main.js"), get(url, Host="localhost:1234")] == [200, 200, 200]
    assert [get(url, Host="site.example"), get(url, Origin="http://site.example"), get(url, Origin="null")] == [403] * 3
    assert get(url + "page/..%2Fserver.py") in (403, 404)
    assert ask(url, {"id": 1, "op": "status"}, origin=url.rstrip("/"))[0]["result"]["match"]["length"] > 150
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        ask(url, origin="http://127.0.0.1:1")


def test_bad_questions_are_named_and_do_no_harm(url):
    *bad, good = ask(
        url,
        "nonsense",
        {"id": 1, "op": "dance"},
        {"id": 2, "op": "frame", "args": {"index": 10**6}},
        {"id": 3, "op": "frame", "args": {"player": 22}},
        {"id": 4, "op": "frame", "args": {"index": 50, "player": 4}},
    )
    for reply, cause in zip(bad, ["Expected `object`", "dance", "no step 1000000", "$.player"], strict=True):
        assert cause in reply["error"]
    assert good["result"]["detail"]["state"] == "Playing"


def test_a_port_in_use_is_named():
    with Address().listen() as taken, pytest.raises(PlaybookError, match=r"cannot listen on 127\.0\.0\.1"):
        Address(port=taken.getsockname()[1]).listen()


def test_match_with_view_plays_and_prints_without_a_browser(started, team_copy):
    with started("match", "--view", "--cycles", 60, "--record", "m.pbr", "--trace", "both", cwd=team_copy) as process:
        assert "after 60 cycles" in process.communicate(timeout=120)[0] and process.returncode == 0
    (log,) = team_copy.glob("logs/*.rcg")
    (team_copy / "log.rcg.gz").write_bytes(gzip.compress(log.read_bytes()))
    recording, plain = Replay(team_copy / "m.pbr"), Replay(team_copy / "log.rcg.gz")
    assert (len(recording.status()["traced"]), plain.status()["traced"]) == (22, [])
    one, other = (replay.frame(replay.index_of(55), 3) for replay in (recording, plain))
    assert one["time"] == other["time"] == 55 and one["players"][3]["x"] == pytest.approx(
        other["players"][3]["x"], 1e-3
    )
    assert plain.timeline(None)["marks"][0]["text"].startswith("Kick off: Sample")
    recording.close()


def test_without_truth_the_pitch_shows_what_the_players_believed(recorded, tmp_path):
    magic, header, rest = recorded.read_bytes().split(b"\n", 2)
    kept, at = [magic, b"\n", header, b"\n"], 0
    while at < len(rest):
        _, owner, _, _, length, _ = fmt.BLOCK.unpack_from(rest, at)
        kept += [rest[at : at + fmt.BLOCK.size + length]] * bool(owner)
        at += fmt.BLOCK.size + length
    (tmp_path / "blind.pbr").write_bytes(b"".join(kept))
    blind, seeing = Replay(tmp_path / "blind.pbr"), Replay(recorded)
    believed, true = blind.frame(100, 5), seeing.frame(100, 5)
    assert not blind.status()["truth"] and (believed["time"], believed["mode"]) == (true["time"], true["mode"])
    assert [p["x"] for p in believed["players"][:11]] == pytest.approx([p["x"] for p in true["players"][:11]], abs=1)
    blind.close(), seeing.close()


def test_rerun_gives_the_recorded_commands_and_traces(recorded, sample_team):
    with Recording(recorded) as recording:
        for player in recording.players.values():
            again = rerun(player, last := step_at(player, 140), load_team(sample_team))
            assert (again.differences, again.trace) == ([], player.trace(last))
        with pytest.raises(PlaybookError, match="recorded for cycles 0 to 150"):
            step_at(player, 151)


def test_a_perfect_match_stores_the_truth_once_and_reruns(sample_team, tmp_path):
    team, path = load_team(sample_team), tmp_path / "perfect.pbr"
    create_recording(path)
    with recording_of(match := Match(team, team, perfect=True), path, [LEFT]) as record:
        match.play(50, lambda _: record())
    with Recording(path) as written:
        player = written.players[LEFT, 9]
        assert [step.truth_row for step in player.steps] == list(range(len(written.truth)))
        assert rerun(player, len(player.steps) - 1, team).differences == []


def test_rerun_stops_in_todays_plan_at_the_chosen_cycle_only(started, recorded, team_copy):
    plans = team_copy / "plans" / "simple.py"
    plans.write_text(plans.read_text().replace("return 0.1 +", "breakpoint()\n        return -1 +"))
    with started("rerun", recorded, "--player", 9, "--cycle", 77, "--stop-in", "Stumble", cwd=team_copy) as process:
        said = process.communicate("p 'in', ctx.cycle\nc\np 'at', ctx.cycle\nc\n", timeout=120)[0]
    assert "('in', 77)" in said and "('at', 77)" in said and said.count("(Pdb)") == 4
    assert "Recorded: Playing, Wait" in said and "Now:      Playing, no plan" in said and "commands differ" in said


@pytest.fixture
def lab(team_copy):
    lab = Lab(*[load_team(team_copy)] * 2)
    lab.open(opening())
    return lab


def test_lab_plays_on_and_an_edit_replaces_what_followed(lab):
    assert lab.frame(10, None)["ball"]["x"] > lab.frame(0, None)["ball"]["x"] + 5
    third = lab.frame(3, None)
    lab.edit(4, [Change(x=-30.0, vx=100.0), Change(thing=20, present=False)])
    fourth = lab.frame(4, None)
    assert (lab.status()["length"], lab.frame(3, None)) == (5, third)
    assert (fourth["ball"]["x"], fourth["players"][20], len(fourth["squad"])) == (-30, None, 21)
    assert 2.9 < fourth["ball"]["vx"] <= 3


def test_every_play_mode_can_be_set_played_and_saved(lab):
    lab.edit(0, [Change(thing=index, present=False) for index in range(22) if index not in (0, 6, 11, 17)])
    for name in lab.status()["modes"]:
        lab.edit(0, [Change(mode=name)])
        assert len(lab.frame(1, 17)["squad"]) == 4
        source = save_test(lab, 0, 17, name)["source"]
        exec(source, tests := {})
        tests[f"test_{name}"](lambda **arguments: Scenario(team=lab.teams[LEFT], **arguments))


def test_lab_writes_only_new_files_inside_the_team(lab, team_copy, tmp_path):
    for name in ("../up", "/abs", "a/b", "", "x" * 61, "a\0"):
        with pytest.raises(PlaybookError, match="a test's name"):
            save_test(lab, 0, 6, name)
    (tmp_path / "elsewhere").mkdir()
    (team_copy / "tests").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(PlaybookError, match="out of the team's folder"):
        save_test(lab, 0, 6, "linked")
    (team_copy / "tests").unlink()
    first = save_test(lab, 0, 6, "once")["source"]
    with pytest.raises(PlaybookError, match="File exists"):
        save_test(lab, 0, 5, "once")
    assert [path.read_text() for path in tmp_path.rglob("test_*.py")] == [first]


def test_team_records_on_rcssserver_with_the_monitors_truth(started, team_copy):
    if (server := os.environ.get("RCSSSERVER") or shutil.which("rcssserver")) is None:
        pytest.skip("there is no rcssserver on PATH or in RCSSSERVER")
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3)]
        port, trainer, coach = (probe.bind(("127.0.0.1", 0)) or probe.getsockname()[1] for probe in probes)
    options = f"port={port} coach_port={trainer} olcoach_port={coach} synch_mode=true auto_mode=true connect_wait=1200"
    options += " kick_off_wait=10 half_time=8 nr_normal_halfs=1 nr_extra_halfs=0 penalty_shoot_outs=false"
    command = [server, *(f"server::{option}" for option in f"{options} game_over_wait=2 text_logging=false".split())]
    environment = os.environ | {"RCSS_CONF_DIR": str(team_copy)}
    with subprocess.Popen(command, cwd=team_copy, env=environment, stdout=subprocess.DEVNULL) as rcssserver:
        try:
            with (
                started("team", "--port", port, "--players", 2, "--record", "t.pbr", cwd=team_copy) as team,
                socket.socket(type=socket.SOCK_DGRAM) as referee,
            ):
                assert any("is on the left" in line for line in team.stdout)
                referee.sendto(b"(dispinit version 5)\0", ("127.0.0.1", port))
                referee.sendto(b"(dispstart)\0", referee.recvfrom(8192)[1])
                assert team.wait(60) == 0
        finally:
            rcssserver.terminate()
    log = read_game_log(next(team_copy.glob("*.rcg")))
    with Recording(team_copy / "t.pbr") as recording:
        player = recording.players[LEFT, 2]
        seen, logged = (
            frames[(frames["time"] > 0) & (frames["time"] < 80)] for frames in (recording.truth, log.frames)
        )
        assert recording.names == ("Sample", "") and len(set(seen["time"])) == 79
        assert all(np.array_equal(seen[field], logged[field]) for field in ("mode", "ball", "players"))
        true_x = recording.truth["players"]["x"][recording.truth_indices(player), 1]
        assert np.abs(true_x - player.beliefs()["players"]["x"][:, 1])[-60:].mean() < 0.2
        assert rerun(player, len(player.steps) - 1, load_team(team_copy)).differences == []
