"""Trees: our guards and timeouts, stock py_trees nodes, and soft booleans."""

import pytest
from py_trees import behaviours, common, composites, decorators

import playbook as pb
from playbook import AgentPlan, Guard, Skill, Status, Timeout, selector, sequence


class Turn(Skill):
    """Turns by `moment` for some cycles, so the commands tell which leaf ran."""

    def __init__(self, moment, cycles=1, result=Status.SUCCESS):
        super().__init__()
        self.moment, self.cycles, self.result = moment, cycles, result

    def act(self, ctx):
        if self.ticks >= self.cycles:
            return self.result
        ctx.act.turn(self.moment)
        return Status.RUNNING


class Neck(Skill):
    def act(self, ctx):
        ctx.act.turn_neck(30)
        return Status.RUNNING


def failing(moment):
    return Turn(moment, result=Status.FAILURE)


def once(tree):
    class Once(AgentPlan):
        def evaluate_initiation(self, ctx):
            return 1.0 if ctx.step == 1 else -1.0

        def evaluate_continuation(self, ctx):
            return 1.0

        def initiate(self, ctx):
            return tree

    return Once


@pytest.mark.parametrize(
    ("tree", "turns"),
    [
        (sequence(Turn(1, 2), Turn(2, 0), Turn(3)), [1, 1, 3, None]),
        (sequence(failing(1), Turn(2)), [1, None]),
        (selector(Guard(lambda ctx: ctx.cycle == 2, Turn(1, 9)), Turn(2, 9)), [2, 1, 2, 2]),
        (Timeout(2, Turn(1, 9)), [1, 1, None]),
        (sequence(Turn(1, 2), Timeout(2, Turn(2)), Turn(3)), [1, 1, 2, 3, None]),
        (composites.Sequence("stock", True, [behaviours.Success("yes"), Turn(1), Turn(2)]), [1, 2, None]),
        (composites.Selector("stock", True, [behaviours.Failure("no"), failing(1), Turn(2)]), [1, 2, None]),
        (sequence(decorators.Inverter("not", failing(1)), Turn(2)), [1, 2, None]),
        (sequence(decorators.FailureIsSuccess("try", Timeout(1, Turn(1, 9))), Turn(2)), [1, 2, None]),
        (decorators.Retry("again", failing(1), 2), [1, None, 1, None, None]),
        (decorators.Repeat("twice", Turn(1), 2), [1, None, 1, None, None]),
        (decorators.EternalGuard("stock", Turn(1, 2), lambda: True), [1, 1, None]),
    ],
)
def test_a_tree_sends_one_command_a_cycle(bench, tree, turns):
    assert bench(once(tree)).directions(len(turns)) == turns


def test_a_parallel_drives_body_and_neck_together(bench):
    b = bench(once(composites.Parallel("both", common.ParallelPolicy.SuccessOnOne(), [Turn(1), Neck()])))
    assert [node.status for node in b.step().tree] == ["RUNNING"] * 3
    assert (b.command.direction, b.command.neck) == (1, 30)
    assert b.step().ended == [("Once", "success")]


def test_a_timeout_counts_on_while_the_match_clock_stands(bench):
    b = bench(once(Timeout(2, Turn(1, 9))))
    for _ in range(3):
        b.senses.body.time = 0
        trace = b.step()
    assert ("Once", "failure") in trace.ended


def test_a_running_leaf_is_told_when_its_plan_is_dropped(bench):
    leaf, stops = Turn(1, 9), []
    leaf.terminate = stops.append
    b = bench(once(sequence(leaf)))
    b.step()
    b.call("time_over")
    b.step()
    assert stops == [Status.INVALID]


def test_soft_comparisons_are_smooth_and_never_overflow():
    assert [round(pb.soft_less(x, 4, width=2), 2) for x in (-1e9, 2, 4, 6, 1e9)] == [1, 0.88, 0.5, 0.12, 0]
    assert pb.soft_greater(5, 4) == pytest.approx(pb.soft_not(pb.soft_less(5, 4)))


@pytest.mark.parametrize("a", [0, 1])
@pytest.mark.parametrize("b", [0, 1])
def test_soft_logic_is_boolean_at_the_ends(a, b):
    assert (pb.soft_and(a, b), pb.soft_or(a, b), pb.soft_if(a, 7, 3)) == (a and b, a or b, 7 if a else 3)
