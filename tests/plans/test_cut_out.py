from agent.prediction import next_kick
from plans.cut_out import CutOut
from playbook import Vec
from playbook.testing import At

OURS = {1: (-50, 0), 2: (-16, 8), 6: (-3, 1.5), 4: (-4, -16)}
THEIRS = {7: (0, 0), 9: (-14, -14)}


def test_he_foresees_their_pass_and_closes_its_lane(scenario):
    s = scenario(me=4, ball=(-0.5, 0), ours=OURS, theirs=THEIRS)
    kick = next_kick(s.context())
    assert (kick.player.is_ours, kick.kind, kick.receiver) == (False, "pass", 9) and kick.target.x < -10

    def off_lane(w):
        return abs((w.me.pos - kick.origin).rotated(-kick.origin.angle_to(kick.target)).y)

    beside = kick.origin.towards(kick.target, 12) + Vec.polar(3, kick.target.angle - 90)
    run = s.but(ours=OURS | {4: beside}).play(CutOut, cycles=8)
    assert min(map(off_lane, run)) < off_lane(run.start) - 1


def test_the_forecast_starts_from_where_a_rolling_ball_will_be_taken(scenario):
    s = scenario(me=4, ball=At(4, 0, vel=(-1.5, 0)), ours=OURS | {6: (-8, 4)}, theirs=THEIRS)
    assert next_kick(s.context()).origin.distance((0, 0)) < 2


def test_not_when_the_ball_is_ours(scenario):
    assert scenario(me=4, ball=(-3.5, 1.5), ours=OURS, theirs=THEIRS).initiation(CutOut(reach=12)) <= 0
