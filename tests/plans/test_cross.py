from plans.cross import Cross


def test_the_striker_gets_it_in_the_box(scenario):
    s = scenario(me=10, ball=(45, 19.5), ours={10: (44.6, 20), 11: (42, 1)}, theirs={1: (51.5, 3), 3: (46, -10)})
    end = s.play(Cross, cycles=25).until(lambda w: w.ours[11].can_kick).end
    assert end.ball.pos.x > 36 and abs(end.ball.pos.y) < 12


def test_only_from_the_wing_and_only_to_somebody(scenario):
    s = scenario(me=10, ball=(45, 19.5), ours={10: (44.6, 20), 11: (0, 0)}, theirs={1: (51.5, 3), 3: (46, -3)})
    assert s.initiation(Cross) <= 0
    assert s.but(ball=(35, 0), ours={10: (34.5, 0), 11: (42, 6)}).initiation(Cross) <= 0
