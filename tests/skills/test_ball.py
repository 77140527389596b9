import pytest

from playbook import Carry, Catch, KickTo, Mode, Shield, Tackle, Vec, wrap
from playbook.commands import Body
from playbook.testing import At

STILL = {"ball_rand": 0, "player_rand": 0}


def ended(outcome):
    return lambda w: ("Once", outcome) in w.trace.ended


def kicks(run):
    return sum(w.command.body == Body.KICK for w in run)


@pytest.mark.parametrize("direction", [0, 70, -130, 180])
@pytest.mark.parametrize("ball", [(0.6, 0), (-0.3, 0.8)])
def test_a_hard_kick_in_any_direction_takes_three_steps_at_most(scenario, doing, ball, direction):
    target = Vec.polar(25, direction)
    run = scenario(ball=ball, ours={7: (0, 0)}, params=STILL).play(doing(lambda: KickTo(target, 2.8)), cycles=4)
    left = run.eventually(ended("success")).start.ball
    assert kicks(run) <= 3 and left.vel.length / 0.94 > 2.6
    assert abs(wrap(left.vel.angle - left.pos.angle_to(target))) < 4


def test_one_kick_when_it_is_enough_or_all_that_is_allowed(scenario, doing):
    s = scenario(ball=(-0.8, 0), ours={7: (0, 0)}, params=STILL)
    soft, hurried = (s.play(doing(lambda a=a: KickTo((0, 20), *a)), cycles=2) for a in [(1.2, 3), (3.0, 1)])
    assert kicks(soft) == kicks(hurried) == 1
    assert soft[1].ball.vel.length == pytest.approx(1.2 * 0.94, abs=0.1)
    assert hurried[1].ball.vel.length > 1.4


def test_the_preparing_kick_keeps_away_from_an_opponent(scenario, doing):
    s = scenario(ball=(-0.7, 0), ours={7: (0, 0)}, theirs={4: At(0.3, 1.9, body=-100)}, opponents="press")
    s.play(doing(lambda: KickTo((20, -10), 2.7)), cycles=4).never(lambda w: w.theirs[4].can_kick)


@pytest.mark.parametrize("skill", [lambda: KickTo((9, 0)), lambda: Carry((9, 0), 5), Shield, Catch])
def test_without_the_ball_they_fail_and_send_nothing(scenario, doing, skill):
    start = scenario(ball=(-45, 0), ours={1: (-50, 0)}).play(doing(skill), cycles=0).start
    assert ended("failure")(start) and start.command.body == Body.NONE


@pytest.mark.parametrize(("target", "cycles"), [((2, 0.4), 3), ((7.5, 0), 9), ((0, 6), 9)])
def test_carry_ends_with_the_ball_at_his_feet(scenario, doing, target, cycles):
    run = scenario(ball=(0.6, 0), ours={7: (0, 0)}, params=STILL).play(doing(lambda: Carry(target, cycles)), cycles=9)
    end = run.until(ended("success")).always(lambda w: w.me.ball_distance > 0.39).end
    assert end.me.can_kick and end.ball.pos.distance(target) < 1.5 and kicks(run) == 1


def test_carry_gives_up_a_ball_that_he_cannot_meet(scenario, doing):
    run = scenario(ball=(0.6, 0), ours={7: (0, 0)}).play(doing(lambda: Carry((8, 0), 4)), cycles=2)
    run.eventually(ended("failure"))


def test_shield_stops_a_fast_ball_and_turns_with_it(scenario, doing):
    s = scenario(ball=At(0.3, 0.6, vel=(-1.8, 0)), ours={7: At(0, 0, body=120)}, sensing="real")
    assert abs(s.play(doing(Shield), cycles=8).always(lambda w: w.me.can_kick).end.me.body) < 15


def test_shield_keeps_the_ball_from_a_presser_for_a_while(scenario, doing):
    s = scenario(ball=(0.6, 0), ours={7: (0, 0)}, theirs={4: (3, 1)}, opponents="press")
    assert s.rate(doing(Shield), of=lambda w: w.step == 6, unless=lambda w: w.theirs[4].can_kick, seeds=10) >= 0.7


def test_shield_steps_away_from_a_presser_and_keeps_the_ball_in_reach(scenario, doing):
    s = scenario(
        ball=At(-0.5, 0.3, vel=(-0.5, 0)), ours={7: At(0, 0, body=180)}, theirs={4: At(1.2, 0, body=180)}, params=STILL
    )
    run = s.play(doing(Shield), cycles=4).always(lambda w: w.me.can_kick and not w.theirs[4].can_kick)
    assert run.end.me.pos.distance(run.end.theirs[4].pos) > 1.6


def test_a_tackle_pushes_the_ball_and_freezes_him(scenario, doing):
    after = scenario(ball=(0.8, 0), ours={7: (0, 0)}).play(doing(lambda: Tackle(45)), cycles=1).end
    assert after.me.frozen and abs(after.ball.vel.angle - 45) < 15


@pytest.mark.parametrize("bearing", [0, 60, -110])
def test_catch_uses_the_corner_of_the_rectangle(scenario, doing, bearing):
    s = scenario(ball=Vec(-50, 0) + Vec.polar(1.27, bearing), ours={1: (-50, 0)})
    assert s.play(doing(Catch), cycles=1).end.mode is Mode.GOALIE_CATCH_BALL
