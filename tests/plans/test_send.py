from plans.send import Send

HIGH_LINE = {1: (50, 0), 2: (10, -12), 3: (10, -2)}


def test_the_winger_collects_it_behind_their_line(scenario):
    s = scenario(me=7, ball=(-2.5, 10), ours={7: (-3, 10), 10: (9, 20)}, theirs=HIGH_LINE, opponents="press")
    run = s.play(Send, cycles=40).until(lambda w: w.ours[10].can_kick).never(lambda w: w.theirs[3].can_kick)
    assert run.end.ball.pos.x > 12


def test_not_for_a_man_who_is_offside_or_when_there_is_no_space(scenario):
    s = scenario(me=7, ball=(-2.5, 10), ours={7: (-3, 10), 10: (14, 20)}, theirs=HIGH_LINE)
    assert s.initiation(Send) <= 0
    assert s.but(theirs={1: (50, 0), 2: (42, 0)}).initiation(Send) <= 0
