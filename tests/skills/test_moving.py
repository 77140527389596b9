import pytest

from playbook import Face, Intercept, Mode, MoveTo, RunTo, Turn, Vec, sequence, wrap
from playbook.commands import Body
from playbook.testing import At

FAR = (40, 30)  # a ball that is out of the way


def ended(outcome):
    return lambda w: ("Once", outcome) in w.trace.ended


@pytest.mark.parametrize("bearing", [0, 30, -75, 120, 180])
@pytest.mark.parametrize("speed", [0, 0.4])
def test_run_to_arrives_promptly_and_stays(scenario, doing, bearing, speed):
    target = Vec.polar(10, bearing)
    s = scenario(ball=FAR, ours={7: At(0, 0, vel=(speed, 0))}, sensing="real")
    run = s.play(doing(lambda: RunTo(target)), cycles=20)
    run.eventually(ended("success"), within=14)
    assert run.end.me.pos.distance(target) < 0.7
    assert sum(w.command.body == Body.TURN for w in run) <= 1


def test_a_slight_bend_is_steered_without_a_turn(scenario, doing):
    run = scenario(ball=FAR, ours={7: (0, 0)}).play(doing(lambda: RunTo(Vec.polar(10, 40))), cycles=5)
    run.always(lambda w: w.command.body == Body.DASH)
    assert abs(run.end.me.body - 40) < 8


def test_a_short_way_is_shuffled(scenario, doing):
    run = scenario(ball=FAR, ours={7: (0, 0)}).play(doing(lambda: RunTo((0, 2), shuffle=3)), cycles=10)
    run.always(lambda w: w.me.body == 0).eventually(lambda w: w.me.pos.distance((0, 2)) < 0.5)


def test_with_facing_he_waits_there_turned_to_it(scenario, doing):
    end = scenario(ball=FAR, ours={7: (0, 0)}).play(doing(lambda: RunTo((3, 0), facing=(3, -20))), cycles=12).end
    assert end.trace.plan == "Once" and abs(end.me.body + 90) < 5


@pytest.mark.parametrize("skill", [lambda: RunTo((45, 0)), Intercept], ids=["RunTo", "Intercept"])
def test_running_never_costs_recovery(scenario, doing, skill):
    run = scenario(ball=FAR, ours={7: At(-40, 0, stamina=2800)}, cycle=500).play(doing(skill), cycles=40)
    run.always(lambda w: w.belief.recovery == 1)
    assert run.end.me.pos.x > -25


def test_face_turn_and_move(scenario, doing):
    plan = doing(lambda: sequence(MoveTo((-10, 5)), Face((-10, 30), tolerance=2), Turn(20, cycles=2)))
    run = scenario(ours={7: (-30, 0)}, mode=Mode.BEFORE_KICK_OFF, params={"player_rand": 0}).play(plan, cycles=5)
    assert [w.command.body for w in run][:5] == [Body.MOVE, Body.TURN, Body.TURN, Body.TURN, Body.NONE]
    assert run.end.me.pos == (-10, 5) and run.end.me.body == pytest.approx(130)


@pytest.mark.parametrize(("y", "cycles"), [(0, 8), (3, 9), (-6, 13)])
def test_intercept_meets_a_pass(scenario, doing, y, cycles):
    s = scenario(ball=At(-15, 0, vel=(2.2, 0)), ours={7: (0, y)}, sensing="real")
    assert s.rate(doing(Intercept), of=ended("success"), seeds=6, cycles=cycles + 1) == 1


def test_with_time_to_spare_he_turns_to_where_he_will_play(scenario, doing):
    s = scenario(ball=At(-9, 0.7, vel=(2.5, 0)), ours={7: At(0, 0, body=180)}, params={"ball_rand": 0})
    end = s.play(doing(lambda: Intercept((0, 30))), until=lambda w: w.me.can_kick).end
    assert end.me.can_kick and abs(wrap(end.me.body - 90)) < 20


def test_intercept_fails_without_a_ball(scenario, doing):
    scenario(ball=None, ours={7: (5, 5)}).play(doing(Intercept), cycles=0).eventually(ended("failure"))
