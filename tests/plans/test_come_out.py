from plans.come_out import ComeOut
from playbook import Mode
from playbook.testing import At


def test_he_saves_a_shot_beside_him(scenario):
    shot = At(-36, 0, vel=(-2.3, 0.45))
    s = scenario(me=1, ball=shot, ours={1: At(-50, 0, body=80)}, theirs={9: At(-33, 0, kicked=True)})
    assert s.choice() is ComeOut
    s.play(cycles=15).eventually(lambda w: w.mode is Mode.GOALIE_CATCH_BALL)


def test_he_collects_a_loose_ball_in_his_box(scenario):
    s = scenario(me=1, ball=(-43, 5), ours={1: (-50, 0)}, theirs={9: (-20, 0)}, opponents="press")
    s.play(ComeOut, cycles=12).eventually(lambda w: w.me.ball_distance < 1.3)


def test_he_stays_when_the_attacker_is_first(scenario):
    assert scenario(me=1, ball=(-33, 10), ours={1: (-50, 0)}, theirs={9: (-31, 10)}).initiation(ComeOut) <= 0
