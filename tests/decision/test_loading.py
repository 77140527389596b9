"""Teams from folders."""

import sys

import pytest

from playbook import load_team
from playbook.decision.loading import TEAM_PACKAGES, bundled_team_folder
from playbook.decision.settings import all_settings, with_settings
from playbook.errors import PlaybookError

PLAN = """
from agent.taste import MOMENT
from playbook import AgentPlan, Skill, Status

class Turn(Skill):
    def act(self, ctx):
        ctx.act.turn(MOMENT)
        return Status.RUNNING

class Spin(AgentPlan):
    def evaluate_initiation(self, ctx):
        return 1.0

    def initiate(self, ctx):
        return Turn()
"""
STATES = """
from plans.spin import Spin
from playbook import Team, TeamState

class Playing(TeamState):
    others = [Spin]

team = Team(name="Spinners", states=[Playing])
"""


def write_team(folder, taste):
    for package in TEAM_PACKAGES:
        (folder / package).mkdir(parents=True)
        (folder / package / "__init__.py").write_text(STATES if package == "team_states" else "")
    (folder / "plans" / "spin.py").write_text(PLAN)
    (folder / "agent" / "taste.py").write_text(taste)
    return folder


@pytest.fixture(autouse=True)
def own_team():
    return load_team(bundled_team_folder())


def test_two_folders_with_the_same_module_names_play_in_one_process(bench, tmp_path, own_team):
    modules = dict(sys.modules)
    benches = [bench(team=load_team(write_team(tmp_path / f"{n}", f"MOMENT = {n}"))) for n in (20, 50)]
    assert [b.directions(1) for b in benches * 2] == [[20], [50], [20], [50]]
    assert sys.modules["team_states"] is modules["team_states"]
    assert load_team(bundled_team_folder()).states == own_team.states


def test_an_import_error_names_the_file_and_line_and_harms_no_other_team(tmp_path, own_team):
    with pytest.raises(PlaybookError, match=r'(?s)taste.py", line 2.*NameError'):
        load_team(write_team(tmp_path, "\nMOMENT = moment"))
    assert load_team(bundled_team_folder()).states == own_team.states


def test_a_folder_without_a_team_is_refused(tmp_path):
    with pytest.raises(PlaybookError, match="is not a team"):
        load_team(tmp_path)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("[Spin]", "[Spin, ...]", r"Playing.others holds \.\.\., which is no AgentPlan"),
        ("[Spin]", "[Spin()]", "write Spin without brackets"),
        ("[Spin]", "Spin", "must be a list"),
        ("[Spin]", "[Spin]; modes = ['play_on']", "Playing.modes must be a list such as"),
        ("[Playing]", "[Playing, Spin]", "which is no TeamState"),
    ],
)
def test_a_wrong_list_is_refused_by_name(tmp_path, right, wrong, message):
    (write_team(tmp_path, "MOMENT = 1") / "team_states" / "__init__.py").write_text(STATES.replace(right, wrong))
    with pytest.raises(PlaybookError, match=message):
        load_team(tmp_path)


POSTPONED = """
from __future__ import annotations
from typing import TYPE_CHECKING, Literal
import attrs
from playbook import AgentPart
if TYPE_CHECKING:
    from playbook import PlayerView
MOMENT = 1

@attrs.define
class Taste(AgentPart):
    foot: Literal["left", "right"] = "left"
    speed: float = 1
    mate: PlayerView | None = attrs.field(init=False, default=None)
"""


def test_settings_have_their_types_under_postponed_annotations(tmp_path):
    team = load_team(write_team(tmp_path, POSTPONED))
    assert list(all_settings(team)) == ["Taste.foot", "Taste.speed"]
    assert with_settings(team, {"Taste": {"foot": "RIGHT", "speed": "1.5"}}).settings == {
        "Taste": {"foot": "right", "speed": 1.5}
    }
