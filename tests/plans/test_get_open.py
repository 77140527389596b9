from plans.get_open import GetOpen


def test_midfielders_offer_and_centre_backs_do_not(eleven_a_side):
    s = eleven_a_side(me=7, ball=(-10.5, 0))
    assert s.initiation(GetOpen) > 0
    assert s.but(me=2).initiation(GetOpen) <= 0


def test_he_leaves_his_marker(eleven_a_side):
    s = eleven_a_side(me=7, ball=(-10.5, 0), theirs={11: (-7, -8.5)})
    assert s.play(GetOpen, cycles=20).end.opponent_distance > 3


def test_an_offside_forward_comes_back(eleven_a_side):
    s = eleven_a_side(me=11, ball=(5, 3), ours={6: (4.5, 3), 11: (27, 0)})
    s.play(GetOpen, cycles=25).eventually(lambda w: w.me.pos.x < w.offside_line).never(
        lambda w: w.me.pos.x > w.offside_line + 0.5
    )
