import pytest

from agent.movement import Forces, MarkerShift
from agent.shape import home_position
from plans.get_open import GetOpen
from playbook import Vec

FORCES = {"Support.movement": "forces", "Forces.tether": 0}


def test_each_field_pushes_its_way():
    forces, here = Forces(), Vec(0, 0)
    assert forces.bounds(here) == (0, 0) and forces.bounds(Vec(51, -33)).x < 0 < forces.bounds(Vec(51, -33)).y
    assert forces.offside(here, 2).x < 0 == forces.offside(here, 20).x
    assert forces.strategic(here, [Vec(10, 0)]).x < 0 < forces.strategic(here, [Vec(30, 0)]).x
    assert forces.strategic(here, [Vec(20, 0)]).length == pytest.approx(0)
    assert forces.tactical(here, [Vec(3, 0)]).x < 0 == forces.tactical(here, [Vec(10, 0)]).x
    clear = forces.get_clear(Vec(12, 0), here, [Vec(6, 1), Vec(6, -5), Vec(30, -0.1)])
    assert clear.y < 0 and clear.x == pytest.approx(0)
    assert Forces(shake=4).get_clear(Vec(12, 0), here, [Vec(16, 0)]) == pytest.approx((-2, 0))


def test_he_steps_out_of_the_defenders_shadow(scenario):
    s = scenario(me=9, ball=(0.5, 0), ours={7: (0, 0), 9: (12, 0)}, theirs={4: (6, 0.5)}, mates="still")
    assert s.but(settings=FORCES).play(GetOpen, cycles=15).end.me.pos.y < -3


@pytest.mark.parametrize(("variant", "way"), [("to_ball", (0, -1)), ("downfield", (1, 0))])
def test_the_variants_act_far_from_the_ball(scenario, variant, way):
    ctx = scenario(me=9, ball=(0, -15), ours={7: (0, -15.5), 9: (0, 20)}).context()
    assert (Forces(**{variant: 1.0}).force(ctx) - Forces().force(ctx)).distance(way) < 0.01


def test_the_shift_is_away_from_the_marker_by_role_and_zone(scenario):
    s = scenario(me=7, ball=(0.5, 0), ours={6: (0, 0), 7: (5, -10)}, mates="still")
    home = home_position(s.context())
    assert MarkerShift().spot(s.context()) == home
    marked = s.but(theirs={4: home + (1, 2)}, settings={"Support.movement": "shift"})
    assert MarkerShift().spot(marked.context()).distance(home + (-1.2, -3.0)) < 0.01
    assert marked.play(GetOpen, cycles=20).end.opponent_distance > 4
