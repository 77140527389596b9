from plans.drive import Drive


def test_he_takes_a_clear_path_to_the_goal(scenario):
    s = scenario(me=9, ball=(20.5, 3), ours={9: (20, 3)}, theirs={1: (51, 0), 2: (12, -5)})
    assert s.but(settings={"Repertoire.add": ["Drive"]}).choice() is Drive
    s.play(Drive, cycles=25).eventually(lambda w: w.me.pos.x > 30 and w.me.ball_distance < 3)


def test_not_into_a_wall_or_from_his_own_half(scenario):
    wall = {1: (51, 0), 2: (23, 0), 3: (22.5, 3), 4: (22.5, -3)}
    assert scenario(ball=(20.5, 0), theirs=wall).initiation(Drive) <= 0
    assert scenario(ball=(-20, 0)).initiation(Drive) <= 0
