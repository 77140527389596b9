from agent.restarts import kick_off_position
from plans.run_the_play import RunThePlay
from playbook import Mode


def only(play):
    return {"SetPlays.plays": [play]}


def test_a_runner_waits_at_his_place_until_the_first_pass_is_kicked(scenario):
    ours = {9: (48, -30), 7: (41, -26), 6: (30, -14), 11: (36, -6)}
    s = scenario(me=11, ball=(51.5, -33), ours=ours, mode=Mode.CORNER_KICK, mates="play", settings=only("corner-short"))
    s = s.but(theirs={1: (51, -4), 2: (49, 0), 3: (43, -12)})
    assert s.choice() is RunThePlay
    run = s.play(cycles=70, until=lambda w: w.me.pos.distance((47, -4)) < 2)
    assert run.first(lambda w: w.mode is Mode.PLAY_ON).me.pos.distance((38.5, -8.3)) < 1.5
    assert run.end.me.pos.distance((47, -4)) < 2


def test_at_their_corner_he_takes_the_post_and_the_others_mark(scenario):
    ours, theirs = {5: (-45, 14), 2: (-45, 0)}, {9: (-52, 33.5), 11: (-44, 1)}
    s = scenario(ball=(-51.5, 33), me=5, ours=ours, theirs=theirs, mode=Mode.CORNER_KICK, mode_is_ours=False)
    s = s.but(settings=only("their-corner-counter"))
    assert s.play(cycles=20).end.me.pos.distance((-50.5, 8)) < 1.5
    assert s.but(me=2).choice().__name__ == "Mark"


def test_the_line_up_before_the_whistle_is_the_plays(scenario):
    s = scenario(me=9, ours={9: (-20, 0)}, mode=Mode.GOAL, settings=only("their-kick-off-press"))
    assert kick_off_position(s.context()) == (-1, -10)
