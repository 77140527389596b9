import pytest

from agent.finishing import planned_shot
from plans.finish import Finish
from playbook import Params
from playbook.testing import At


@pytest.mark.parametrize(
    ("kind", "x", "body", "goalie"),
    [("tap-in", 48, 0, (51, -9)), ("placed", 40, 0, (51, -6)), ("power", 36, 180, (51, -3))],
)
def test_each_kind_of_shot_scores(scenario, kind, x, body, goalie):
    s = scenario(ball=(x, 0), ours={9: At(x - 0.6, 0, body=body)}, theirs={1: goalie})
    assert planned_shot(s.context()).kind == kind
    s.play(Finish, cycles=15).eventually(lambda w: w.score == (1, 0))


def test_pressure_and_a_wild_type_lower_the_chance(scenario):
    s = scenario(ball=(37, 0), ours={9: (36.5, 0)}, theirs={1: (50, 0)})
    wild = Params()
    wild.types[0].kick_rand = 0.2
    free = planned_shot(s.context()).success
    assert planned_shot(s.but(theirs={1: (50, 0), 2: (35, 0)}).context()).success < 0.85 * free
    assert planned_shot(s.but(params=wild).context()).success < free


def test_not_from_afar(scenario):
    assert scenario(ball=(20, 0)).initiation(Finish) <= 0
