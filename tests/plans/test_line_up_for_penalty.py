from plans.line_up_for_penalty import LineUpForPenalty
from playbook import Mode


def test_the_taker_stands_behind_the_ball(scenario):
    s = scenario(me=11, ball=(10, 0), ours={11: (0, 5)}, mode=Mode.PENALTY_SETUP)
    assert s.choice() is LineUpForPenalty
    end = s.play(cycles=25).end
    assert end.me.can_kick and end.me.pos.x < 10


def test_the_others_wait_in_the_centre_circle(scenario):
    s = scenario(me=5, ball=(10, 0), ours={5: (15, 10)}, mode=Mode.PENALTY_SETUP)
    assert s.play(cycles=30).end.me.pos.length < 9


def test_the_keeper_stays_within_the_allowed_distance_of_his_goal(scenario):
    s = scenario(me=1, ball=(-10, 0), ours={1: (-30, 5)}, mode=Mode.PENALTY_SETUP, mode_is_ours=False)
    end = s.play(cycles=25).end
    assert end.me.pos.x < -38.5 and abs(end.me.pos.y) < 1
