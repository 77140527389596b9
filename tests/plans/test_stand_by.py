from plans.stand_by import StandBy
from playbook import Mode


def test_he_stays_put_during_their_penalty(scenario):
    s = scenario(me=5, ball=(-10, 0), ours={5: (-5, 0)}, mode=Mode.PENALTY_TAKEN, mode_is_ours=False)
    s.play(cycles=5).always(lambda w: w.plan is StandBy and w.me.pos == (-5, 0))


def test_after_the_final_whistle_but_not_in_play(scenario):
    assert scenario(mode=Mode.TIME_OVER).choice() is StandBy
    assert scenario().choice() is not StandBy
