from plans.run_pattern import RunPattern
from playbook.testing import At

THEIRS = {1: (50, 0), 2: (30, 8), 3: (30, -6)}


def test_the_back_overlaps_and_is_released(scenario):
    ours = {10: (10, 18), 5: At(6, 23, does="play")}
    s = scenario(me=10, ball=(10.5, 18), ours=ours, theirs=THEIRS, settings={"Repertoire.add": ["RunPattern"]})
    end = s.play(RunPattern, cycles=40).until(lambda w: w.ours[5].can_kick).end
    assert end.ours[5].pos.x > 15


def test_a_forward_runs_to_the_gap_in_their_line(scenario):
    s = scenario(me=11, ball=(15.5, 0), ours={7: (15, 0), 11: (24, 8)}, theirs=THEIRS, mates="still")
    run = s.play(RunPattern, cycles=16).always(lambda w: w.me.pos.x < w.offside_line)
    assert run.end.me.pos.distance((30, 1)) < 3


def test_no_play_in_our_third_or_on_tired_legs(scenario):
    assert scenario(me=5, ball=(-30, 18), ours={10: (-30.5, 18), 5: (-35, 23)}).initiation(RunPattern) <= 0
    s = scenario(me=5, ball=(10.5, 18), ours={10: (10, 18), 5: (6, 23)})
    assert s.initiation(RunPattern) > 0
    assert s.but(ours={10: (10, 18), 5: At(6, 23, stamina=3000)}).initiation(RunPattern) <= 0
