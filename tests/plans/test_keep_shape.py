from plans.keep_shape import KeepShape
from playbook import wrap
from playbook.testing import At


def test_the_left_back_goes_left_and_back_and_watches_the_ball(eleven_a_side):
    end = eleven_a_side(me=4, ball=(-10.5, 0), ours={4: (-12, -6)}).play(KeepShape, cycles=40).end
    assert end.me.pos.x < -12 and end.me.pos.y < -10
    assert abs(wrap(end.me.pos.angle_to(end.ball.pos) - end.me.body)) < 90


def test_a_tired_player_regains_stamina_on_his_way(eleven_a_side):
    run = eleven_a_side(me=4, ball=(-10.5, 0), ours={4: At(10, 10, stamina=2700)}).play(KeepShape, cycles=20)
    assert run.end.me.stamina >= 2700 and run.end.me.pos.distance((10, 10)) > 2


def test_it_gives_way_to_a_loose_ball(eleven_a_side):
    assert eleven_a_side(me=4, ball=(-21, -19)).choice() is not KeepShape
