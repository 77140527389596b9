import pytest

from agent.options import best_pass, holding, pass_to
from agent.passing import ReceiverSelection, SafeSpeed
from agent.talk import STAMINA, Talk
from plans.pass_ball import Pass
from playbook import Vec
from playbook.testing import At

OURS = {7: (0, 0), 9: (14, 10), 10: (14, -10)}


@pytest.mark.parametrize("passing", ["direct", "safe_speed", "receiver_selection"])
def test_each_passer_finds_the_free_man(scenario, passing):
    s = scenario(
        me=7, ball=(0.5, 0), ours=OURS, theirs={4: (7, 5), 5: (13, 9)}, opponents="press",
        settings={"Options.passing": passing},
    )  # fmt: skip
    s.play(Pass, cycles=25).until(lambda w: w.ours[10].can_kick).never(lambda w: w.theirs[4].can_kick)


def test_a_direct_pass_goes_to_feet_where_the_search_leads(scenario):
    s = scenario(me=7, ball=(0.5, 0), ours={7: (0, 0), 9: (10, 15)})

    def off_line(s):
        return abs(Vec(0.5, 0).angle_to(best_pass(s.context()).aim) - Vec(0.5, 0).angle_to((10, 15)))

    assert off_line(s.but(settings={"Options.passing": "direct"})) < 0.01 and off_line(s) > 4


@pytest.mark.parametrize(
    ("opponent", "merit"),
    [((24, 0), None), ((8, 1), None), ((25.5, 0), -15), ((28, 0), -5), ((8, 3), -30), ((8, 6), -10), ((-5, 0), 0)],
)
def test_receiver_selection_rejects_and_weighs(scenario, opponent, merit):
    ctx = scenario(me=7, ball=(0, 0), ours={7: (-0.5, 0), 9: (20, 0)}, theirs={4: opponent}).context()
    proposal = ReceiverSelection().propose(ctx, ctx.ours[9])
    assert (proposal and proposal.merit) == merit


def test_receiver_selection_follows_its_weights_not_the_value(scenario):
    s = scenario(me=7, ball=(0.5, 0), ours={7: (0, 0), 9: (18, 0), 4: (-10, 10)}, theirs={4: (25, 0)})
    assert best_pass(s.but(settings={"Options.passing": "receiver_selection"}).context()).receiver == 4
    assert best_pass(s.but(settings={"Options.passing": "direct"}).context()).receiver == 9


def test_the_speed_window_follows_the_servers_ball(scenario):
    ctx = scenario(me=7, ball=(0, 0), ours={7: (-0.5, 0), 9: (20, 0)}, theirs={4: (20, 8)}).context()
    runner = ctx.belief.runners[ctx.theirs[4].index]
    cycles = 1 + (8 - runner.radius) / runner.speed
    (slowest,) = SafeSpeed().slowest(ctx, [Vec(20, 0)])
    assert slowest * (1 - 0.94**cycles) / 0.06 == pytest.approx(20)
    assert SafeSpeed().propose(ctx, ctx.ours[9]).speed < 3


def test_safe_speed_filters_receivers_and_spares_the_tired(scenario):
    s = scenario(me=7, ball=(0.5, 0), ours=OURS, settings={"Options.passing": "safe_speed"})
    for tired, fresh in ((9, 10), (10, 9)):
        assert best_pass(s.but(ours=OURS | {tired: At(*OURS[tired], stamina=3000)}).context()).receiver == fresh
    assert pass_to(s.but(theirs={2: (17, 11), 3: (16, 13)}).context(), 9) is None
    assert pass_to(s.but(ours=OURS | {9: (40, 10)}).context(), 9) is None


def test_stamina_is_told(scenario):
    s = scenario(me=1, ball=(30, 0), ours={1: At(-50, 0, stamina=4000)}, settings={"Talk.stamina_cycles": 1})
    said = s.play(cycles=3).first(lambda w: w.command.speech[:1] == b"e").command.speech
    ctx = scenario(me=7, ours={7: (0, 0), 9: (9, 9)}).context()
    ctx[Talk].hear(ctx, 9, STAMINA, STAMINA.decode(said))
    assert ctx.ours[9].stamina == pytest.approx(4000, abs=250)


@pytest.mark.parametrize(("x", "cost"), [(-30, 0.03), (0, 0.015), (30, 0.0)])
def test_pressure_circles_are_sized_by_third(scenario, x, cost):
    s = scenario(ball=(x, 20), theirs={4: (x + 4, 20)})
    loss = holding(s.context()).value - holding(s.but(settings={"Evaluator.circles": True}).context()).value
    assert loss == pytest.approx(cost, abs=0.002)


def test_a_pass_keeps_out_of_a_pressure_circle(scenario):
    s = scenario(me=7, ball=(-35, 0), ours={7: (-35.5, 0), 9: (-25, 0)}, theirs={4: (-21, 0)})
    wide = {"Evaluator.circles": True, "Evaluator.radius": (11, 11, 11)}
    plain, wary = (best_pass(each.context()).target.distance((-21, 0)) for each in (s, s.but(settings=wide)))
    assert plain < 11 <= wary
