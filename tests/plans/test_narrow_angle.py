from plans.narrow_angle import NarrowAngle
from playbook import Mode


def test_the_keeper_meets_the_taker_inside_his_box(scenario):
    s = scenario(
        me=1, ball=(-25, 8), ours={1: (-50, 0)}, theirs={11: (-24.4, 8)}, mode=Mode.PENALTY_TAKEN, mode_is_ours=False
    )
    assert s.choice() is NarrowAngle
    x, y = s.play(cycles=20).end.me.pos
    assert -47 < x < -36 and abs(y - 8 * (x + 52.5) / 27.5) < 1


def test_not_in_open_play(scenario):
    assert NarrowAngle not in scenario(me=1, ball=(-25, 8), ours={1: (-50, 0)}).ranking()
