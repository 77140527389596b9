"""Which plan runs, when it ends, and what a fault costs."""

import collections
import logging
import math
import random

import numpy as np
import pytest

from playbook import AgentPlan, Skill, Status, TeamState, per_cycle
from playbook.commands import Body
from playbook.errors import Overrun, PlanError


class Spin(Skill):
    def __init__(self, cycles=math.inf):
        super().__init__()
        self.cycles = cycles

    def act(self, ctx):
        if self.ticks >= self.cycles:
            return Status.SUCCESS
        ctx.act.turn(10)
        return Status.RUNNING


def plan(name, start, go_on=None, **methods):
    """A plan class whose scores are numbers, or functions of the context."""

    def scorer(score):
        return lambda self, ctx: score(ctx) if callable(score) else score

    scores = {"evaluate_initiation": scorer(start)} | (
        {} if go_on is None else {"evaluate_continuation": scorer(go_on)}
    )
    return type(name, (AgentPlan,), {"initiate": lambda self, ctx: Spin()} | scores | methods)


def boom(*_):
    raise ZeroDivisionError("boom")


def test_the_highest_score_wins_and_list_order_breaks_ties(bench):
    assert bench(plan("A", 0.2), plan("B", 0.7), plan("C", 0.7)).step().plan == "B"


def test_nothing_runs_at_or_below_zero(bench):
    b = bench(plan("A", 0.0), plan("B", -1.0))
    assert (b.step().plan, b.command.body) == ("", Body.NONE)


@pytest.mark.parametrize("score", [1, np.float32(0.5), np.float64(0.5), True])
def test_any_real_number_is_a_score(bench, score):
    assert bench(plan("A", score)).step().plan == "A"


def test_the_running_plan_is_scored_by_continuation_and_the_rest_by_initiation(bench):
    b = bench(plan("A", 0.5, 0.9), plan("B", lambda ctx: {1: 0.1, 2: 0.8}.get(ctx.cycle, 1.1), 1.0))
    assert b.step().plan == "A"
    assert [score[:3] for score in b.step().scores] == [("A", 0.9, True), ("B", 0.8, False)]
    trace = b.step()
    assert (trace.plan, trace.ended) == ("B", [("A", "replaced")])


def test_a_state_may_overrule_the_scores(bench):
    class Modest(TeamState):
        others = [plan("A", 0.9), plan("B", 0.1), plan("C", -0.5)]

        def choose(self, ctx, scores):
            return min(scores, key=scores.get)

    assert bench(states=[Modest]).plans(2) == ["B", "B"]


def test_when_a_plan_finishes_the_next_acts_in_the_same_cycle(bench):
    once = plan("Once", lambda ctx: 1.0 if ctx.cycle == 1 else -1.0, 1.0, initiate=lambda self, ctx: Spin(2))
    b = bench(once, plan("Rest", 0.1))
    assert b.plans(3) == ["Once", "Once", "Rest"]
    assert (b.player.trace.ended, b.command.body) == ([("Once", "success")], Body.TURN)


def test_a_plan_runs_on_when_the_ball_leaves_its_player(bench):
    class Attack(TeamState):
        ball_handler = [plan("Dribble", 0.9)]
        others = [plan("GetOpen", 0.5)]

    b = bench(states=[Attack])
    assert b.step().plan == "GetOpen"
    b.me.x = -0.5
    assert b.step().plan == "Dribble"
    b.me.x = -3.0
    assert b.step().plan == "Dribble"


@pytest.mark.parametrize("seed", range(4))
def test_every_start_is_ended_exactly_once(bench, seed):
    rng, events = random.Random(seed), []

    def risky(value):
        return boom() if rng.random() < 0.01 else value

    methods = {
        "initiate": lambda self, ctx: events.append(("start", self)) or risky(Spin(rng.randrange(4))),
        "update": lambda self, ctx: risky(AgentPlan.update(self, ctx)),
        "end": lambda self, ctx: risky(events.append(("end", self))),
    }
    b = bench(*[plan(name, lambda ctx: risky(rng.uniform(-1, 1)), **methods) for name in "ABCDEF"], strict=False)
    for _ in range(300):
        b.call(rng.choice(["play_on"] * 9 + ["kick_in_l"]))
        b.step()
    b.call("time_over")
    b.step()
    starts, ends = events[::2], events[1::2]
    assert len(starts) > 50 and b.player.faults.count > 0
    assert {kind for kind, _ in starts} == {"start"}
    assert ends == [("end", started) for _, started in starts]


FAULTS = {
    "score": plan("Bad", boom),
    "nan": plan("Bad", math.nan),
    "no score": plan("Bad", lambda ctx: None),
    "initiate": plan("Bad", 1.0, initiate=boom),
    "no tree": plan("Bad", 1.0, initiate=lambda self, ctx: None),
    "after a kick": plan("Bad", 1.0, update=lambda self, ctx: boom(ctx.act.kick(100, 0))),
    "two commands": plan("Bad", 1.0, update=lambda self, ctx: (ctx.act.dash(1), ctx.act.kick(1, 0))),
    "silent node": plan("Bad", 1.0, initiate=lambda self, ctx: type("Mute", (Skill,), {"act": lambda *_: None})()),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_raises_in_a_test(bench, fault):
    with pytest.raises((ZeroDivisionError, PlanError), match=r"boom|Bad|Mute|one body command"):
        bench(FAULTS[fault], plan("Good", 0.1)).step()


@pytest.mark.parametrize("fault", FAULTS)
def test_in_a_match_a_fault_is_logged_once_and_costs_no_cycle(bench, fault, caplog):
    b = bench(FAULTS[fault], plan("Good", 0.1), strict=False)
    (traced,) = b.step().faults
    assert traced.source == "Bad" and "Traceback" in traced.traceback
    assert b.command.body == Body.TURN
    assert b.directions(40) == [10] * 40
    assert b.player.faults.count > 1
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert "Bad" in record.message and record.exc_info


def test_a_plan_cannot_swallow_an_overrun(bench):
    def slow(ctx):
        try:
            raise Overrun
        except Exception:
            return 1.0

    assert bench(plan("Slow", slow), plan("Good", 0.1), strict=False).plans(3) == ["Good"] * 3


def test_a_plan_that_failed_once_gets_another_chance(bench):
    flaky = plan("Flaky", lambda ctx: boom() if ctx.cycle == 1 else 1.0)
    plans = bench(flaky, plan("Good", 0.1), strict=False).plans(4)
    assert (plans[0], plans[-1]) == ("Good", "Flaky")


def test_a_faulty_habit_leaves_the_plans_command(bench):
    b = bench(plan("A", 1.0), strict=False, habits=[boom, lambda ctx: ctx.act.turn_neck(5)])
    assert [fault.source for fault in b.step().faults] == ["boom"]
    assert (b.command.body, b.command.neck) == (Body.TURN, 5)


def test_shared_analysis_runs_once_a_cycle_and_only_when_asked_for(bench):
    calls = collections.Counter()
    analysis = per_cycle(lambda ctx: calls.update([ctx.cycle]) or 0.5)
    b = bench(*[plan(name, lambda ctx: analysis(ctx) if ctx.cycle != 2 else 0.1) for name in "AB"])
    b.plans(3)
    assert calls == {1: 1, 3: 1}


def drawing(ctx):
    ctx.draw.point((1, 2))
    ctx.draw.line(ctx.me.pos, ctx.ball.pos, "red")
    ctx.draw.circle((0, 0), 3)
    ctx.draw.label((5, 5), "here")
    return ctx.because(0.9, "open goal")


def test_the_trace_holds_state_scores_reasons_tree_and_drawings(bench):
    b = bench(plan("A", drawing), plan("B", 0.2))
    b.step()
    trace = b.step()
    assert (trace.state, trace.plan) == ("Playing", "A")
    assert [(score.plan, score.reason) for score in trace.scores] == [("A", "open goal"), ("B", "")]
    assert [(node.name, node.status) for node in trace.tree] == [("Spin", "RUNNING")]
    assert [mark.kind for mark in trace.drawings] == ["point", "line", "circle", "label"]
    assert trace.drawings[1][1:3] == ((-10, 0, 0, 0), "red")


def test_without_tracing_nothing_is_kept_and_the_command_is_the_same(bench):
    traced, plain = bench(plan("A", drawing)), bench(plan("A", drawing), tracing=False)
    traced.step()
    assert plain.step() is None
    assert plain.command == traced.command
    assert not plain.player.ctx.draw and plain.player.ctx.draw.drawings == []


def test_a_replaced_plan_does_not_restart_on_its_continuation_when_the_winner_fails(bench):
    once = plan("A", lambda ctx: 0.5 if ctx.cycle == 1 else -1.0, 0.5)
    dud = plan("B", lambda ctx: 0.9 if ctx.cycle == 2 else -1.0, initiate=lambda self, ctx: Spin(0))
    b = bench(once, dud, plan("C", 0.1))
    assert [b.step().plan for _ in range(2)] == ["A", "C"]
