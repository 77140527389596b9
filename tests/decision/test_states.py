"""Each player's own copy of the team's state machine."""

import itertools

from playbook import AgentPlan, Mode, Skill, Status, TeamState
from playbook.modes import RIGHT


class Logged(TeamState):
    def __init__(self):
        self.visits = []

    def enter(self, ctx):
        self.visits.append("enter")

    def exit(self, ctx):
        self.visits.append("exit")


class Idle(Skill):
    def act(self, ctx):
        return Status.RUNNING


class Wait(AgentPlan):
    def evaluate_initiation(self, ctx):
        return 1.0

    def initiate(self, ctx):
        return Idle()


def state(name, *modes, **attributes):
    return type(name, (Logged,), {"modes": modes} | attributes)


STATES = {
    "before_kick_off": state("Before", Mode.BEFORE_KICK_OFF),
    "play_on": state("Open", Mode.PLAY_ON, others=[Wait]),
    "corner_kick_l": state("OurCorner", Mode.CORNER_KICK, ours=True, others=[Wait]),
    "corner_kick_r": state("TheirCorner", Mode.CORNER_KICK, ours=False),
    "offside_l": state("Offside", Mode.OFFSIDE),
    "goal_r_1": state("Goal", Mode.GOAL),
    "penalty_taken_r": state("Penalty", Mode.PENALTY_TAKEN),
    "time_over": state("Over", Mode.TIME_OVER),
}


def test_any_state_follows_any_other_because_calls_get_lost(bench):
    b = bench(states=list(STATES.values()))
    for call in itertools.chain.from_iterable(itertools.permutations(STATES, 2)):
        b.call(call)
        assert b.step().state == STATES[call].__name__
    for kind in STATES.values():
        visits = b.player.ctx[kind].visits
        assert len(visits) >= 14 and visits == (["enter", "exit"] * len(visits))[: len(visits)]


def test_whose_restart_it_is_depends_on_the_side(bench):
    b = bench(states=list(STATES.values()), side=RIGHT)
    b.call("corner_kick_l")
    assert b.step().state == "TheirCorner"


def test_the_first_state_that_applies_is_taken(bench):
    late = state("Late", Mode.PLAY_ON, applies=lambda self, ctx: ctx.cycle == 2)
    b = bench(states=[late, STATES["play_on"]])
    assert [b.step().state for _ in range(3)] == ["Open", "Late", "Open"]


def test_a_mode_without_a_state_leaves_the_player_waiting(bench):
    b = bench(states=list(STATES.values()))
    b.step()
    b.call("kick_in_l")
    trace = b.step()
    assert (trace.state, trace.plan, trace.ended) == ("NoState", "", [("Wait", "replaced")])


def test_a_plan_outlives_a_change_only_into_a_state_that_lists_it(bench):
    b = bench(states=list(STATES.values()))
    b.step()
    b.call("corner_kick_l")
    assert b.step().ended == []
    b.call("corner_kick_r")
    assert b.step().ended == [("Wait", "replaced")]


def test_players_share_no_state(bench):
    first, second = (bench(states=list(STATES.values())) for _ in range(2))
    first.call("time_over")
    assert (first.step().state, second.step().state) == ("Over", "Open")
    assert first.player.ctx[STATES["play_on"]].visits == []


def test_a_faulty_state_gives_way_to_the_next(bench):
    broken = state("Broken", Mode.PLAY_ON, applies=lambda self, ctx: 1 / 0)
    trace = bench(states=[broken, STATES["play_on"]], strict=False).step()
    assert (trace.state, trace.plan, trace.faults[0].source) == ("Open", "Wait", "Broken")
