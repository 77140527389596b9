import pytest

from plans.pass_on import PassOn
from playbook import Mode, Vec
from playbook.testing import At

WRITTEN = Vec(35, -17)  # where corner-short's second pass goes


@pytest.mark.parametrize(("theirs", "as_written"), [({}, True), ({4: (37, -19)}, False)])
def test_the_second_pass_reaches_its_man_even_if_its_path_is_shut(scenario, theirs, as_written):
    ours = {9: (48, -30), 7: (42, -27), 6: (30, -14) if as_written else At(34, -29, does="still")}
    s = scenario(me=7, ball=(51.5, -33), mode=Mode.CORNER_KICK, ours=ours, theirs={2: (48, 0)} | theirs, mates="play")
    s = s.but(settings={"SetPlays.plays": ["corner-short"], "PassOn.room": 4 if as_written else 99})
    run = s.play(cycles=99, until=lambda w: w.ours[6].can_kick)
    run.in_order(lambda w: w.plan is PassOn, lambda w: w.ours[6].can_kick)
    assert (run.end.ball.pos.distance(WRITTEN) < 6) == as_written
