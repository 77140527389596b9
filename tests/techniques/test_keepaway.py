import json

import attrs
import pytest
from typer.testing import CliRunner

from playbook import load_team
from playbook.cli import build_app
from playbook.errors import PlaybookError
from playbook.experiments.keepaway import PAPER_ROWS, as_table, play_episode, rows_of, summary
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
    result = summary({"seconds": s, "ballX": 0.0, "ending": "taken", "faults": 0} for s in (4.0, 6.0, 8.0))
    assert result["secondsInterval95"] == pytest.approx((1.032, 10.968), abs=0.001)


def test_missing_rows_are_named(tmp_path):
    with pytest.raises(PlaybookError, match=r"no row 'basline'.*only baseline"):
        rows_of(load_team(), ["basline"])
    with pytest.raises(PlaybookError, match="has no rows"):
        rows_of(attrs.evolve(load_team(), folder=tmp_path))
