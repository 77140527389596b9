"""Ranking the plans and running the winner."""

import numbers

from playbook.decision.faults import CAUGHT, Faults
from playbook.decision.machine import StateMachine
from playbook.decision.plan import AgentPlan, claim_tree
from playbook.decision.state import Plans, TeamState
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
        try:
            offered = state.plans(self.ctx)
        except CAUGHT as error:
            self._report(type(state), error)
            offered = ()
        running = None if self.running is None else type(self.running)
        scores = self._rank(offered if running is None or running in offered else [running, *offered], running)
        while scores:
            kind = self._choose(state, scores)
            if self._run(kind, kind is running):
                break
            del scores[kind]
            if running is not None:  # it has ended, one way or another, and may start afresh like any other
                scores.pop(running, None)
                scores |= self._rank([running] if running in offered else [], None)
                scores, running = {plan: scores[plan] for plan in offered if plan in scores}, None
        else:
            self.end("replaced")
        if trace is not None:
            trace.state = type(state).__name__

    def _rank(self, plans: Plans, running: type[AgentPlan] | None) -> Scores:
        """The scores above 0."""
        ctx, trace, aside, scores = self.ctx, self.trace, self.faults.aside, {}
        for kind in plans:
            try:
                if kind in aside:
                    value = ctx.because(-1.0, "set aside after a fault")
                else:
                    value = score_of(ctx[kind], ctx, kind is running)
            except CAUGHT as error:
                self._report(kind, error)
                value = ctx.because(-1.0, "fault")
            if value > 0.0:
                scores[kind] = value
            if trace is not None:
                trace.scores.append(Score(kind.__name__, float(value), kind is running, str(ctx.reason)))
                ctx.reason = ""
        return scores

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
        acted = status is Status.RUNNING or bool(ctx.act.body)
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
