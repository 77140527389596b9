from plans.offer_short import OfferShort
from playbook import Mode


def test_the_nearest_spare_player_comes_where_they_may_not(eleven_a_side):
    s = eleven_a_side(me=8, ball=(0, 34), ours={10: (0, 34.6), 8: (-4, 22)}, mode=Mode.KICK_IN)
    end = s.play(OfferShort, cycles=20).end
    assert 3 < end.me.ball_distance < 9.15 and end.me.pos.y < 34
    assert [number for number in range(2, 12) if s.but(me=number).initiation(OfferShort) > 0] == [8]
