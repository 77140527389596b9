from plans.block import Block


def test_the_nearest_goal_side_player_blocks(eleven_a_side):
    s = eleven_a_side(me=6, ball=(-3, 3), theirs={11: (-2.4, 3)})
    assert s.initiation(Block) > 0
    assert s.but(me=9).initiation(Block) <= 0


def test_he_gets_between_the_ball_and_our_goal(scenario):
    s = scenario(me=6, ball=(-10, 0), ours={6: (-18, 7)}, theirs={9: (-9.4, 0)})
    s.play(Block, cycles=20).eventually(lambda w: -14 < w.me.pos.x < -10 and abs(w.me.pos.y) < 1.5)
