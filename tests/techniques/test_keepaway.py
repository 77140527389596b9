import json

import attrs
import pytest
from typer.testing import CliRunner

from playbook import load_team
from playbook.cli import build_app
from playbook.errors import PlaybookError
from playbook.experiments.keepaway import PAPER_ROWS, as_table, play_episode, rows_of, summary, takers_of, times
from playbook.testing import At


def test_the_command_gives_the_papers_rows():
    result = CliRunner().invoke(build_app(), "keepaway --json --episodes 2 --limit 12 --workers 1")
    rows = json.loads(result.stdout)
    assert tuple(rows) == PAPER_ROWS
    for row in rows.values():
        assert 0 < row["seconds"] <= 1.2 and row["faults"] == 0
        assert row["ballXInterval95"][0] < row["ballX"] < row["ballXInterval95"][1]
    assert [line.split()[0] for line in as_table(rows).splitlines()[1:]] == list(PAPER_ROWS)


def test_a_possession_ends_when_they_play_the_ball_or_play_stops(scenario):
    taken = scenario(ball=(0, 0), ours={7: (-30, 0)}, theirs={4: (4, 0)}, opponents="press")
    assert play_episode(taken, 50)["ending"] == "taken"
    out = play_episode(scenario(ball=At(10, 30, vel=(0, 2)), ours={7: At(-30, 0, kicked=True)}), 50)
    assert (out["ending"], out["seconds"]) == ("kick_in", 0.3) and out["ballX"] == pytest.approx(10, abs=0.5)
    assert play_episode(taken, 2)["ending"] == "limit"


def test_the_interval_is_students():
    result = summary([{"seconds": s, "ballX": 0.0, "ending": "taken", "faults": 0} for s in (4.0, 6.0, 8.0)])
    assert result["secondsInterval95"] == pytest.approx((1.032, 10.968), abs=0.001)


def test_the_ratio_has_an_interval():
    slow, quick = ([{"seconds": s} for s in each] for each in ((27.0, 30.0, 33.0), (6.0, 6.0, 6.0)))
    assert times(slow, quick) == {"times": 5.0, "timesInterval95": pytest.approx([3.900, 6.410], abs=0.001)}


def test_keepers_pass_to_the_man_with_time_rather_than_to_the_touchline(scenario):
    ours, theirs = {7: (0, 22), 10: (0, 33), 6: (-4, 11)}, {4: (3.5, 22), 1: (50, 0), 2: (30, 0)}
    s = scenario(team=rows_of(load_team())["options"], me=7, ball=(-0.5, 22), ours=ours, theirs=theirs, mates="play")
    assert s.play(cycles=15, until=lambda w: w.ours[6].can_kick or w.ours[10].can_kick).end.ours[6].can_kick


def test_the_takers_hunt_if_their_folder_says_so(tmp_path):
    assert "Hunt" in takers_of(load_team()).settings["Repertoire"]["add"]
    assert not takers_of(attrs.evolve(load_team(), folder=tmp_path)).settings


def test_missing_rows_are_named(tmp_path):
    with pytest.raises(PlaybookError, match=r"no row 'basline'.*only baseline"):
        rows_of(load_team(), ["basline"])
    with pytest.raises(PlaybookError, match="has no rows"):
        rows_of(attrs.evolve(load_team(), folder=tmp_path))
