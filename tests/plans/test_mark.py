from plans.mark import Mark


def test_a_centre_back_stands_goal_side_of_the_striker_in_our_box(scenario):
    ours, theirs = {2: (-44, -6), 5: (-46, 20)}, {9: (-43, -2), 10: (-44, 24)}
    s = scenario(me=2, ball=(-44.5, 24), ours=ours, theirs=theirs)
    assert s.choice() is Mark
    end = s.play(cycles=15).end
    assert end.me.pos.distance((-43, -2)) < 2.5 and end.me.pos.x < -43


def test_the_only_defender_leaves_his_man_for_the_ball(scenario):
    s = scenario(me=2, ball=(-30, 0), ours={2: (-38, 0)}, theirs={9: (-29.5, 0), 10: (-36, 8)})
    assert s.choice() is not Mark
