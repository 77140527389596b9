from plans.rescue import Rescue

OURS = {7: (0, 0), 6: (-14, 6), 9: (10, 16)}
TRAP = {4: (2, 1.5), 5: (-2, 1.5)}


def test_the_nearest_comes_short_where_he_can_be_reached(scenario):
    s = scenario(me=6, ball=(0, -0.5), ours=OURS, theirs=TRAP, mates="still")
    assert s.but(me=9).initiation(Rescue) <= 0
    end = s.play(Rescue, cycles=22).end
    assert 5 < end.me.ball_distance < 9 and end.me.pos.y < 0.5


def test_one_opponent_traps_only_at_a_line(scenario):
    assert scenario(me=6, ball=(0, -0.5), ours=OURS, theirs={4: (2, 1.5)}).initiation(Rescue) <= 0
    assert scenario(me=6, ball=(0, 32.5), ours={7: (0, 32), 6: (-9, 20)}, theirs={4: (1, 29)}).initiation(Rescue) > 0
