from plans.screen import Screen
from playbook import Body


def test_he_stands_in_the_way_and_stops_short_of_contact(scenario):
    s = scenario(me=8, ball=(0.5, 0), ours={7: (0, 0), 8: (3, 3)}, theirs={4: (9, 0)}, mates="still", opponents="press")
    run = s.play(Screen, cycles=12)
    run.eventually(lambda w: abs(w.me.pos.y) < 0.7 and w.ball.pos.x < w.me.pos.x < w.theirs[4].pos.x)
    run.never(lambda w: w.opponent_distance < 1.5 and w.command.body == Body.DASH)
    run.never(lambda w: w.me.can_kick)


def test_not_when_the_opponent_would_be_there_first(scenario):
    s = scenario(me=8, ball=(0.5, 0), ours={7: (0, 0), 8: (3, 4)}, theirs={4: (5, 0)})
    assert s.initiation(Screen) <= 0
