"""Teams from folders."""

import ast
import sys

import pytest

import playbook
from playbook import load_team
from playbook.decision.loading import TEAM_PACKAGES, bundled_team_folder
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


def framework_imports(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_team_imports_only_the_public_api():
    from playbook import core

    public = {"playbook.core", *(f"playbook.{name}" for name in playbook.__all__)}
    public |= {f"playbook.core.{name}" for name in core.__all__}
    public |= {f"playbook.pitch.{name}" for name in vars(playbook.pitch) if name.isupper()}
    files = [file for package in TEAM_PACKAGES for file in (bundled_team_folder() / package).rglob("*.py")]
    used = [(file.name, name) for file in files for name in framework_imports(file) if name.startswith("playbook.")]
    assert used
    assert [(file, name) for file, name in used if name not in public] == []
