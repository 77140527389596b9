from agent.options import best_shot
from plans.shoot import Shoot
from playbook import Mode
from playbook.testing import At


def test_he_beats_a_keeper_who_is_out_of_place(scenario):
    s = scenario(ball=(42, 0), theirs={1: At(50, 5, does="play")}, sensing="real")
    assert s.choice() is Shoot
    assert s.rate(of=lambda w: w.score == (1, 0), seeds=5, cycles=12) == 1


def test_not_from_midfield(scenario):
    assert scenario(ball=(0, 0), theirs={1: (50, 0)}).initiation(Shoot) <= 0


def test_not_from_an_indirect_free_kick(scenario):
    assert scenario(ball=(42, 0), mode=Mode.INDIRECT_FREE_KICK).initiation(Shoot) <= 0


def test_not_along_the_goal_line_past_a_keeper_at_his_post(scenario):
    s = scenario(ball=(51.2, 15.8), ours={9: (50.7, 16)}, theirs={1: At(49.5, 6, body=70)})
    assert s.initiation(Shoot) <= 0


def test_only_an_opponent_who_can_get_at_the_ball_spoils_the_forecast(scenario):
    def chance(behind):
        s = scenario(ball=(44, 0), ours={9: (43.5, 0.3)}, theirs={1: (50, 6.5), 4: At(44 - behind, -0.3, body=0)})
        return best_shot(s.context()).success

    assert chance(2.2) > 0.85 and 0.3 < chance(1.4) < 0.7 and chance(0.9) < 0.3
