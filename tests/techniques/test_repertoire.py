from pathlib import Path

import pytest

import agent
from plans.finish import Finish
from plans.shoot import Shoot
from playbook import load_team
from playbook.decision.settings import configure
from playbook.errors import PlaybookError
from playbook.experiments.keepaway import opening
from playbook.testing.stage import Stage


def test_plans_are_added_and_dropped_by_name(scenario):
    s = scenario(ball=(45, 0))
    assert Shoot in s.ranking() and Finish not in s.ranking()
    changed = s.but(settings={"Repertoire.add": "Finish", "Repertoire.drop": "Shoot"}).ranking()
    assert Finish in changed and Shoot not in changed


@pytest.mark.parametrize("setting", ["Repertoire.add=Sned", "Repertoire.drop=Sned"])
def test_an_unknown_plan_is_refused(setting):
    with pytest.raises(PlaybookError, match=r"'Sned' is not one of .*Send"):
        configure(load_team(), (), [setting])


@pytest.mark.parametrize("style", ["basketball", "safe-passing"])
def test_a_style_plays_eleven_a_side(style):
    team = configure(load_team(), [Path(agent.__file__).parent / "styles" / f"{style}.toml"])
    stage = Stage(opening(team, team, seed=1))
    start = stage.sim.state.ball.x, stage.sim.state.ball.y
    for _ in range(25):
        stage.decide()
        stage.advance()
    assert stage.truth.ball.known and abs(stage.truth.ball.x - start[0]) + abs(stage.truth.ball.y - start[1]) > 3
