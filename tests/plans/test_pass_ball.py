from agent.options import best_pass
from plans.pass_ball import Pass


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


def test_a_challenge_spoils_a_tight_pass_more_than_a_free_one(scenario):
    def chance(marker, behind):
        theirs = {1: (50, 0), 2: (35, 20), 4: (0.5 - behind, -0.5), 5: marker}
        return best_pass(
            scenario(me=7, ball=(0.5, 0), ours={7: (0, 0.3), 9: (15, 12)}, theirs=theirs).context()
        ).success

    free, tight = (chance(marker, 0.9) / chance(marker, 3) for marker in ((30, -20), (12, 11)))
    assert tight + 0.05 < free < 0.9
