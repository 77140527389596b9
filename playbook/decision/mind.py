"""Ranking the plans and running the winner."""

import numbers

from playbook.commands import Body
from playbook.decision.faults import CAUGHT, Faults
from playbook.decision.machine import StateMachine
from playbook.decision.plan import AgentPlan, claim_tree
from playbook.decision.state import TeamState
from playbook.decision.team import Team
from playbook.decision.trace import Score, Trace, describe_tree
from playbook.errors import PlanError
from playbook.skills.base import Behaviour, Status
from playbook.world.context import Context

Scores = dict[type[AgentPlan], float]


class ScoreError(PlanError):
    def __init__(self, plan: AgentPlan, method: str, value: object) -> None:
        super().__init__(f"{type(plan).__name__}.{method} returned {value!r}, not a number")
        self.plan, self.method = plan, method


def score_of(plan: AgentPlan, ctx: Context, running: bool) -> float:
    value = plan.evaluate_continuation(ctx) if running else plan.evaluate_initiation(ctx)
    if (type(value) is not float and not isinstance(value, numbers.Real)) or value != value:
        raise ScoreError(plan, "evaluate_continuation" if running else "evaluate_initiation", value)
    return value


class Mind:
    def __init__(self, team: Team, ctx: Context, faults: Faults) -> None:
        self.ctx = ctx
        self.faults = faults
        self.machine = StateMachine(team.states, ctx, faults)
        self.running: AgentPlan | None = None
        self.trace: Trace | None = None

    def decide(self, trace: Trace | None) -> None:
        """One cycle. When the winner ends or fails without using the body, the next best acts in its place."""
        self.trace = trace
        state = self.machine.update(trace)
        if self.running is not None and type(self.running) not in self.machine.allowed:
            self.end("replaced")
        scores, offered = self._rank(state)
        while scores:
            kind = self._choose(state, scores)
            resumed = type(self.running) is kind
            if self._run(kind, resumed):
                break
            del scores[kind]
            if resumed and kind in offered and (value := self._score(kind, False)) > 0.0:  # it may start afresh
                scores = {plan: scores.get(plan, value) for plan in offered if plan in scores or plan is kind}
        else:
            self.end("replaced")
        if trace is not None:
            trace.state = type(state).__name__

    def _rank(self, state: TeamState) -> tuple[Scores, list[type[AgentPlan]]]:
        try:
            offered = list(state.plans(self.ctx))
        except CAUGHT as error:
            self._report(type(state), error)
            offered = []
        running = type(self.running)
        ranked = offered if self.running is None or running in offered else [type(self.running), *offered]
        return {kind: value for kind in ranked if (value := self._score(kind, kind is running)) > 0.0}, offered

    def _score(self, kind: type[AgentPlan], running: bool) -> float:
        ctx = self.ctx
        if kind in self.faults.aside:
            value = ctx.because(-1.0, "set aside after a fault")
        else:
            try:
                value = score_of(ctx[kind], ctx, running)
            except CAUGHT as error:
                self._report(kind, error)
                value = ctx.because(-1.0, "fault")
        if self.trace is not None:
            self.trace.scores.append(Score(kind.__name__, float(value), running, str(ctx.reason)))
            ctx.reason = ""
        return value

    def _choose(self, state: TeamState, scores: Scores) -> type[AgentPlan]:
        try:
            kind = state.choose(self.ctx, scores)
            if kind not in scores:
                raise PlanError(f"{type(state).__name__}.choose returned {kind!r}, which is not among the scores")
        except CAUGHT as error:
            self._report(type(state), error)
            kind = TeamState.choose(state, self.ctx, scores)
        return kind

    def start(self, plan: AgentPlan) -> None:
        self.end("replaced")
        self.running = plan
        tree = plan.initiate(self.ctx)
        if not isinstance(tree, Behaviour):
            raise PlanError(f"{type(plan).__name__}.initiate returned {tree!r}, not a py_trees behaviour")
        if self.faults.strict:
            claim_tree(tree, plan)
        plan.tree = tree

    def _run(self, kind: type[AgentPlan], resumed: bool) -> bool:
        """Whether the plan took this cycle."""
        ctx = self.ctx
        plan = ctx[kind]
        try:
            if not resumed:
                self.start(plan)
            status = plan.update(ctx)
            if type(status) is not Status:
                raise PlanError(f"{kind.__name__}.update returned {status!r}, not a Status")
        except CAUGHT as error:
            ctx.act.reset()
            self.end("fault")
            self._report(kind, error)
            return False
        acted = status is Status.RUNNING or ctx.act.body != Body.NONE
        if acted and self.trace is not None and plan.tree is not None:
            self.trace.plan, self.trace.tree = kind.__name__, list(describe_tree(plan.tree))
        if status is not Status.RUNNING:
            self.end(status.name.lower())
        return acted

    def end(self, outcome: str) -> None:
        """End the running plan, if there is one."""
        plan, self.running = self.running, None
        if plan is None:
            return
        if self.trace is not None:
            self.trace.ended.append((type(plan).__name__, outcome))
        tree, plan.tree = plan.tree, None
        try:
            try:
                if tree is not None and tree.status is Status.RUNNING:
                    tree.stop(Status.INVALID)
            finally:
                plan.end(self.ctx)
        except CAUGHT as error:
            self._report(type(plan), error)

    def _report(self, source: type, error: BaseException) -> None:
        self.faults.report(source, error, self.ctx.step, self.trace)
