from agent.prediction import next_kick
from plans.anticipate import Anticipate

OURS = {7: (0, 0), 9: (14, 14), 4: (-15, -10)}
THEIRS = {1: (50, 0), 2: (16, -8), 4: (3, -1.5)}


def test_he_foresees_the_pass_that_the_passer_chooses(scenario):
    s = scenario(me=9, ball=(0.5, 0), ours=OURS, theirs=THEIRS)
    chosen = max(s.but(me=7).play(cycles=0).start.trace.options, key=lambda option: option.value)
    kick = next_kick(s.context())
    assert (kick.kind, kick.receiver) == ("pass", 9)
    assert kick.target.distance((chosen.x, chosen.y)) < 0.01
    assert s.but(me=4).initiation(Anticipate) <= 0


def test_he_starts_before_the_kick_and_stays_onside(scenario):
    run = scenario(me=9, ball=(0.5, 0), ours=OURS, theirs=THEIRS, mates="still").play(Anticipate, cycles=8)
    run.always(lambda w: w.ours[7].can_kick and w.me.pos.x < w.offside_line)
    assert run.end.me.pos.distance(OURS[9]) > 0.5
