from agent.options import best_pass
from plans.pass_ball import Pass
from playbook.testing import At


def test_he_finds_a_free_man_upfield(scenario):
    s = scenario(me=7, ball=(0.5, 0), ours={7: (0, 0), 9: (15, 12)}, theirs={4: (4, -2)}, opponents="press")
    assert s.choice() is Pass
    s.play(Pass, cycles=30).until(lambda w: w.ours[9].can_kick).never(lambda w: w.theirs[4].can_kick)


def test_he_avoids_the_blocked_lane(scenario):
    ours, theirs = {7: (0, 0), 9: (14, 10), 10: (14, -10)}, {4: (7, 5), 5: (13, 9)}
    s = scenario(me=7, ball=(0.5, 0), ours=ours, theirs=theirs, opponents="press")
    s.play(Pass, cycles=30).eventually(lambda w: w.ours[10].can_kick)


def test_not_to_an_offside_man(scenario):
    s = scenario(me=7, ball=(10.5, 0), ours={7: (10, 0), 9: (30, 10)}, theirs={1: (50, 0), 2: (20, -15)})
    assert s.initiation(Pass) <= 0
    assert s.but(offside=False, ours={7: (10, 0), 9: (18, 10)}).initiation(Pass) > 0


def test_not_without_a_team_mate(scenario):
    assert scenario(ball=(0, 0)).initiation(Pass) <= 0


def test_a_tackler_who_faces_the_ball_spoils_a_pass_more_than_a_man_who_can_kick_it(scenario):
    def chance(behind, body=0):
        theirs = {1: (50, 0), 2: (35, 20), 4: At(0.5 - behind, -0.5, body=body)}
        s = scenario(me=7, ball=(0.5, 0), ours={7: (0, 0.3), 9: (15, 12)}, theirs=theirs)
        return best_pass(s.context()).success

    assert chance(1.3) < 0.4 < 0.6 < chance(0.7) < 0.8
    assert min(chance(2.2), chance(1.3, body=180)) > 0.85
