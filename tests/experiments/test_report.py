"""Games are staged on the simulator, written as logs, and read back."""

import shlex
import tracemalloc

import pytest

from playbook.decision.loading import load_team
from playbook.errors import PlaybookError
from playbook.experiments.events import Kind, find_events
from playbook.experiments.report import report_on
from playbook.modes import LEFT, RIGHT
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder, create_recording
from playbook.sim.match import Match
from tests.experiments.staging import stage


def told(path):
    return [(event.kind, event.side, event.number, event.outcome) for event in find_events(read_game_log(path)).events]


GOAL = {6: (30, 0), 8: (40, 0)}, {6: (50, (40, 0)), 8: (100, (52.5, 0))}


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_pass_and_a_goal(tmp_path, side):
    assert told(stage(tmp_path / "a.rcg", *GOAL, side))[:5] == [
        (Kind.THIRD_ENTRY, side, 7, ""),
        (Kind.PASS, side, 7, "complete"),
        (Kind.BOX_ENTRY, side, 9, ""),
        (Kind.SHOT, side, 9, "goal"),
        (Kind.GOAL, side, 9, ""),
    ]


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_an_interception_is_a_turnover_where_it_happened(tmp_path, side):
    path = stage(tmp_path / "a.rcg", {2: (-30, 0), 14: (-22, 0)}, {2: (50, (0, 0)), 14: (10, (-50, 0))}, side)
    assert told(path)[:2] == [(Kind.PASS, side, 3, "intercepted"), (Kind.TURNOVER, side, 3, "intercepted")]
    measures = report_on([path]).as_json()["measures"]["Reds" if side == LEFT else "Blues"]
    assert (measures["turnovers_own_third"], measures["pass_completion"]) == (1, 0)
    assert measures["possession"] < 0.2


def test_a_ball_out_and_a_restart_that_nobody_takes(tmp_path):
    assert told(stage(tmp_path / "a.rcg", {2: (0, 25)}, {2: (70, (0, 40))}, steps=130)) == [
        (Kind.PASS, LEFT, 3, "out"),
        (Kind.TURNOVER, LEFT, 3, "out"),
        (Kind.RESTART, RIGHT, 0, "lost"),
    ]


def test_offside(tmp_path):
    events = told(stage(tmp_path / "a.rcg", {6: (5, 0), 8: (15, 0)}, {6: (50, (15, 0))}, offside=True))
    assert {(Kind.PASS, LEFT, 7, "offside"), (Kind.OFFSIDE, LEFT, 0, "")} <= set(events)


def test_an_own_goal_is_no_shot(tmp_path):
    events = told(stage(tmp_path / "a.rcg", {2: (-49, 0)}, {2: (100, (-60, 0))}, steps=20))
    assert (Kind.GOAL, RIGHT, 0, "own goal") in events
    assert Kind.SHOT not in [event[0] for event in events]


def test_a_keeper_in_the_way_lowers_a_shots_quality(tmp_path):
    def quality(keeper):
        path = stage(tmp_path / "a.rcg", {8: (38, 0), 11: keeper}, {8: (100, (52.5, 0))}, steps=15)
        return find_events(read_game_log(path)).of(Kind.SHOT)[0].quality

    assert quality((51, 1)) < 0.1 < 0.8 < quality((51, 15))


def test_one_log(tmp_path, cli):
    result = cli("report", stage(tmp_path / "a.rcg", *GOAL), "--json")
    assert (result["teams"], result["score"], result["finished"]) == (["Reds", "Blues"], [1, 0], False)
    assert result["measures"]["Reds"]["missed_share"] == pytest.approx(1 / 11)
    assert result["measures"]["Blues"]["missed_share"] == 0
    assert result["goals"][0]["story"].startswith("7 → 9")
    assert cli("report", tmp_path).startswith("Reds 1 - 0 Blues, cut short")


def test_many_logs_are_averaged_by_team_whatever_its_side(tmp_path, cli):
    stage(tmp_path / "a.rcg", *GOAL)
    stage(tmp_path / "b.RCG", *GOAL, RIGHT, ("Greens", "Reds"))
    result = cli("report", tmp_path, tmp_path / "a.rcg", "--json")
    assert (result["teams"], result["score"], len(result["games"])) == (["Reds", "Blues", "Greens"], [1, 0, 0], 2)
    assert cli("report", tmp_path, "--team", "Reds", "--json")["teams"] == ["Reds", "opponents"]
    (tmp_path / "c.rcg").write_bytes(b"ULG\x03")
    with pytest.raises(PlaybookError, match=r"left out:\n.*c.rcg: a binary"):
        cli("report", tmp_path)


def test_memory_does_not_grow_with_the_logs(tmp_path):
    path, peaks = stage(tmp_path / "a.rcg", *GOAL), []
    for count in 1, 2, 12:
        tracemalloc.start()
        report_on([path] * count, plots=True)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.3 * peaks[1]


def test_the_page_keeps_names_as_text_and_fetches_nothing(tmp_path, cli):
    path = stage(tmp_path / "it's $(x).rcg", *GOAL, names=("<script>", "Blues"))
    cli("report", path, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text()
    assert "&lt;script&gt;" in page and "<script" not in page and "http:" not in page and "7 to 9: 1" in page
    assert shlex.split(report_on([path]).moments[0].command)[:3] == ["playbook", "view", str(path)]
    with pytest.raises(PlaybookError, match=r"ending in \.html"):
        cli("report", path, "--html", path)


def test_a_recording_adds_plans_and_beliefs(tmp_path, cli, chasers):
    team = load_team(chasers)
    match, whole, bare = Match(team, team, tracing=True), tmp_path / "whole.pbr", tmp_path / "bare.pbr"
    create_recording(whole)
    create_recording(bare)
    with (
        TruthRecorder(whole) as truth,
        PlayerRecorder(whole, match.players[10]) as one,
        PlayerRecorder(bare, match.players[10]) as other,
        (tmp_path / "a.rcg").open("w") as file,
    ):
        writer, state = GameLogWriter(file.write, match.sim.params), match.sim.state
        while state.time < 60:
            match.step()
            truth.record(state, match.names), one.record(), other.record(), writer.add(state, match.names)
    recorded = cli("report", whole, "--json")["recorded"]["Chasers"]
    assert recorded["plans"]["Chase"]["steps"] == match.steps
    assert 0 < recorded["belief_error"]["self"] < 0.5
    assert cli("report", whole, "--json")["belief_error"] == recorded["belief_error"]
    assert "No truth was recorded" in cli("report", bare, "--html", tmp_path / "page.html")
    with_log = cli("report", bare, "--truth", tmp_path / "a.rcg", "--json")["recorded"]["Chasers"]
    assert with_log["belief_error"] == pytest.approx(recorded["belief_error"], abs=1e-3)
