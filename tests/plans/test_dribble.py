from plans.dribble import Dribble


def test_he_runs_at_an_open_pitch(scenario):
    s = scenario(ball=(-10, 0), theirs={1: (50, 0)})
    assert s.choice() is Dribble
    run = s.play(cycles=30).always(lambda w: w.me.ball_distance < 5)
    assert run.end.me.pos.x > 10


def test_he_does_not_push_the_ball_to_an_oncoming_defender(scenario):
    s = scenario(ball=(0, 0), theirs={1: (50, 0), 4: (7, 0)}, opponents="press")
    s.play(Dribble, cycles=7).never(lambda w: w.theirs[4].can_kick)


def test_he_keeps_the_ball_on_the_pitch(scenario):
    scenario(ball=(20, 33), theirs={1: (50, 0)}).play(cycles=20).always(lambda w: abs(w.ball.pos.y) < 34)


def test_not_without_the_ball(scenario):
    assert scenario(ball=(5, 0), ours={7: (0, 0)}).initiation(Dribble) <= 0
