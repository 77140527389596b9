"""`playbook check` on a team with one of each mistake."""

import functools
import itertools
import re
import sys

import pytest

from playbook import Mode, load_team
from playbook.decision.faults import CAUGHT
from playbook.decision.loading import bundled_team_folder
from playbook.modes import sides_of
from playbook.testing import Scenario
from playbook.testing.check import Check
from playbook.testing.situations import situations

TEAM = """
import math
import time

from py_trees.decorators import Inverter

from playbook import AgentPlan, Mode, Skill, Status, Team, TeamState, Turn, selector, sequence

SHARED = Turn()

class Mute(Skill):
    def act(self, ctx):
        ctx.act.turn(1)  # Silent

class Idle(Skill):
    def act(self, ctx):
        return Status.RUNNING

class Good(AgentPlan):
    def evaluate_initiation(self, ctx):
        return 0.1

    def initiate(self, ctx):
        return Turn(10)

class Marker(Good):
    def evaluate_initiation(self, ctx):
        return ctx.theirs.nearest(ctx.me.pos).pos.x  # Marker

class Blind(Good):
    def evaluate_initiation(self, ctx):
        if not ctx.ball.known:
            return math.nan  # Blind
        return 0.05

class Wordy(Good):
    def evaluate_continuation(self, ctx):
        return "high"  # Wordy

class Silent(Good):
    def initiate(self, ctx):
        return Mute()

class Twins(Good):
    def initiate(self, ctx):
        leaf = Turn()
        return selector(sequence(leaf), sequence(leaf))  # Twins

class Wrapped(Good):
    def initiate(self, ctx):  # Wrapped
        leaf = Turn()
        return sequence(Inverter("a", leaf), Inverter("b", leaf))

class Sharing(Good):
    def initiate(self, ctx):  # Sharing
        return SHARED

class Lazy(Good):
    def initiate(self, ctx):  # Lazy
        return Idle()

class Endless(Good):
    def initiate(self, ctx):
        while True: time.time()  # Endless

class Stray(Good):  # Stray
    pass

class Shy(Good):
    def evaluate_initiation(self, ctx):
        return -1.0

class Open(TeamState):
    others = [Good, Marker, Blind, Wordy, Silent, Twins, Wrapped, Sharing, Lazy, Endless, Shy]

class KickOff(TeamState):
    modes = [Mode.BEFORE_KICK_OFF]

    def enter(self, ctx):
        raise KeyError("formation")  # KickOff

team = Team(name="Faulty", states=[Open, KickOff])
"""
PROBLEMS = {
    "Marker": "AttributeError",
    "Blind": "returned nan",
    "Wordy": "returned 'high'",
    "Silent": "returned no Status",
    "Twins": "already has parent",
    "Wrapped": "two parents",
    "Sharing": "shared",
    "Lazy": "never acts",
    "Endless": "more than 20 ms",
    "Stray": "in no state",
    "KickOff": "KeyError",
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    (folder / "team_states").mkdir()
    (folder / "team_states" / "__init__.py").write_text(TEAM)
    load_team(bundled_team_folder())
    return Check(load_team(folder)).run(12)


@pytest.mark.parametrize("culprit", PROBLEMS)
def test_it_names_the_plan_and_the_line_and_its_test_reproduces_the_fault(checked, culprit, monkeypatch):
    (finding,) = [finding for finding in checked.findings if finding.culprit == culprit]
    assert PROBLEMS[culprit] in finding.problem
    assert finding.line.text.endswith(f"# {culprit}")
    if culprit != "Stray":
        plans = type("Module", (), {plan.__name__: plan for plan in checked.team.plans})
        monkeypatch.setitem(sys.modules, "team_states", plans)
        exec(finding.test, names := {})
        with pytest.raises(CAUGHT) as caught:
            names[re.search(r"test_\w+", finding.test)[0]](functools.partial(Scenario, team=checked.team))
        assert re.search("never true" if culprit == "Lazy" else PROBLEMS[culprit], f"{caught.value!r} {caught.value}")


def test_sound_plans_are_left_alone_and_a_reproduction_is_short(checked):
    assert {finding.culprit for finding in checked.findings} == set(PROBLEMS)
    assert "no situation started Shy" in checked.notes
    assert max(len(finding.test.splitlines()) for finding in checked.findings) <= 12


def test_the_situations_hold_every_mode_and_the_awkward_cases(checked):
    scenarios = [scenario for _, scenario in itertools.islice(situations(checked.team, 0), 120)]
    modes = {(mode, side >= 0) for mode in Mode for side in sides_of(mode)}
    assert {(s.mode, s.mode_is_ours) for s in scenarios} == modes
    assert {10, 11, 1} == {len(s.ours) for s in scenarios}


def test_the_command_fails_on_a_finding(checked, cli):
    result = cli("check", checked.team.folder, "--situations", 1)
    assert result.exit_code == 1
    assert re.search(r"__init__.py:\d+: Stray: it is in no state", result.output)


def test_the_bundled_team_is_sound(cli):
    result = cli("check", bundled_team_folder(), "--situations", 40, "--time-limit", 200)
    assert result.exit_code == 0, result.output
