"""One player's copy of the team's state machine."""

from collections.abc import Sequence

from transitions import Machine

from playbook.decision.faults import CAUGHT, Faults
from playbook.decision.state import TeamState
from playbook.decision.trace import Trace
from playbook.modes import Mode
from playbook.senses import OURS
from playbook.world.context import Context


class NoState(TeamState):
    """Where a player waits when none of the team's states fits."""


def states_for(states: Sequence[type[TeamState]], mode: Mode, ours: bool) -> list[type[TeamState]]:
    return [state for state in states if mode in state.modes and state.ours in (None, ours)]


class StateMachine:
    """Any state can follow any other, because calls get lost. An edge is added when it is first needed."""

    def __init__(self, states: Sequence[type[TeamState]], ctx: Context, faults: Faults) -> None:
        self.state: TeamState = ctx[NoState]
        self.allowed: frozenset[type] = frozenset()  # the plans that may run on in this state
        self._states, self._ctx, self._faults = states, ctx, faults
        self._fitting: dict[tuple[int, int], list[TeamState]] = {}
        self._machine = Machine(states=[NoState.__name__], initial=NoState.__name__, auto_transitions=False)

    def update(self, trace: Trace | None) -> TeamState:
        ctx = self._ctx
        key = ctx.belief.mode, ctx.belief.mode_side
        if (fitting := self._fitting.get(key)) is None:
            fitting = self._fitting[key] = [ctx[state] for state in states_for(self._states, ctx.mode, key[1] == OURS)]
        for state in fitting:
            try:
                if type(state) not in self._faults.aside and state.applies(ctx):
                    break
            except CAUGHT as error:
                self._faults.report(type(state), error, ctx.step, trace)
        else:
            state = ctx[NoState]
        if state is not self.state:
            self._change_to(state, trace)
        return state

    def _change_to(self, state: TeamState, trace: Trace | None) -> None:
        machine, source, name = self._machine, type(self.state).__name__, type(state).__name__
        if name not in machine.states:
            machine.add_state(name)
        if name not in machine.events or source not in machine.events[name].transitions:
            machine.add_transition(name, source, name, before=self._exit, after=self._enter)
        machine.dispatch(name, state, trace)

    def _exit(self, _: TeamState, trace: Trace | None) -> None:
        try:
            self.state.exit(self._ctx)
        except CAUGHT as error:
            self._faults.report(type(self.state), error, self._ctx.step, trace)

    def _enter(self, state: TeamState, trace: Trace | None) -> None:
        self.state, self.allowed = state, frozenset(state.all_plans())
        try:
            state.enter(self._ctx)
        except CAUGHT as error:
            self._faults.report(type(state), error, self._ctx.step, trace)
