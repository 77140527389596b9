import pytest

from plans.line_up import LineUp
from playbook import Body, Mode


def test_all_take_different_places_in_our_half(eleven_a_side):
    s = eleven_a_side(mode=Mode.BEFORE_KICK_OFF, mates="play")
    assert s.choice() is LineUp
    places = [player.pos for player in s.play(cycles=2).end.ours]
    assert len(places) == 11 and all(place.x < 0 for place in places)
    assert min(a.distance(b) for a in places for b in places if a is not b) > 2


@pytest.mark.parametrize("we_scored", [True, False])
def test_only_the_team_that_conceded_enters_the_circle(eleven_a_side, we_scored):
    end = eleven_a_side(mode=Mode.GOAL, mode_is_ours=we_scored, ball=(53, 0), mates="play").play(cycles=2).end
    assert (end.ours.nearest((0, 0)).pos.length > 9.15) == we_scored


def test_he_does_not_try_to_move_after_the_whistle(scenario):
    s = scenario(me=4, ours={4: (-10, -10)}, mode=Mode.KICK_OFF, mode_is_ours=False)
    s.play(cycles=5).always(lambda w: w.plan is LineUp and w.command.body != Body.MOVE)
