from plans.hunt import Hunt


def test_the_two_quickest_go_for_their_ball(scenario):
    s = scenario(me=9, ball=(40, 0), ours={11: (35, 0), 9: (32, -8), 10: (28, 12)}, theirs={2: (40.5, 0)})
    assert s.but(me=10).initiation(Hunt) <= 0 < s.but(me=11).initiation(Hunt)
    assert s.but(mates="still").play(Hunt, cycles=10).end.me.ball_distance < 4
