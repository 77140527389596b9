"""`new`, `plans`, the settings options, and what a failing test prints."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from playbook import load_team
from playbook.errors import PlaybookError
from playbook.runtime.recording.reader import Recording

ASSEMBLY = '''
import attrs
from playbook import AgentPlan, RunTo, Team, TeamState, sequence, Turn

@attrs.define
class Stroll(AgentPlan):
    """Walk up the pitch."""

    to: float = 9.0  # metres

    def evaluate_initiation(self, ctx):
        return ctx.because(0.4 / self.to * 9, "nice day")

    def initiate(self, ctx):
        return sequence(RunTo((self.to, 20)), Turn())

class Spare(Stroll):
    pass

class Always(TeamState):
    modes = list(__import__("playbook").Mode)
    others = [Stroll]

team = Team(name="Strollers", states=[Always])
'''
FAILING = """
from team_states import Stroll

def test_run(scenario):
    s = scenario(me=7, ball=(30, 0), ours={7: (0, 20), 10: (20, -20)}, theirs={4: (31, 0)})
    s.play(Stroll).never(lambda w: w.me.pos.x > 2)

def test_score(scenario):
    assert scenario().initiation(Stroll) > 0.5

def test_fault(scenario):
    scenario().play(Stroll(to=0))

def test_slip(scenario):
    scenario().play(cycles=3).end.nothing
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "team" / "team_states").mkdir(parents=True)
    (tmp_path / "team" / "team_states" / "__init__.py").write_text(ASSEMBLY)
    return tmp_path / "team"


def test_a_new_team_is_named_after_its_folder_and_keeps_what_was_there(cli, tmp_path):
    home = tmp_path / "Île de France United"
    home.mkdir()
    (home / "README.md").write_text("mine")
    assert cli("new", home).exit_code == 0
    assert load_team(home).name == "le_de_France_Un"
    assert (home / "README.md").read_text() == "mine"
    plans = {f"test_{path.name}" for path in (home / "plans").glob("[!_]*.py")}
    assert {path.name for path in (home / "tests" / "plans").iterdir()} == plans | {"conftest.py"}
    assert tomllib.loads((home / "pyproject.toml").read_text())["project"]["dependencies"] == []


def test_new_overwrites_nothing(cli, folder):
    with pytest.raises(PlaybookError, match="already has team_states"):
        cli("new", folder)
    assert [path.name for path in folder.iterdir()] == ["team_states"]
    with pytest.raises(PlaybookError, match="bad team name"):
        cli("new", folder / "other", "--name", 'x"y')
    with pytest.raises(PlaybookError, match="cannot make a team"):
        cli("new", folder / "team_states" / "__init__.py")


def test_plans_lists_states_plans_and_settings(cli, folder):
    text = " ".join(cli("plans", folder, "--set", "Stroll.to=3").output.split())
    assert "others Stroll Plans Stroll: Walk up the pitch. Stroll.to=3.0 metres (default 9.0)" in text
    assert "Plans in no state Spare" in text


def test_the_teams_own_settings_file_reads_back(cli, tmp_path):
    (tmp_path / "all.toml").write_text(cli("plans", "--toml").output)
    assert cli("plans", "--settings", tmp_path / "all.toml").output == cli("plans").output


def test_each_side_of_a_match_has_its_own_settings(cli, folder, tmp_path):
    match = ["match", "--left", folder, "--right", folder, "--cycles", 1, "--json", "--out", tmp_path]
    for option, faulty in {"--set": [True, False], "--right-set": [False, True]}.items():
        assert list(map(bool, json.loads(cli(*match, option, "Stroll.to=0").stdout)["faults"])) == faulty


def test_a_failure_shows_the_pitch_the_ranking_the_tree_and_a_replay(folder, run_pytest):
    (folder / "test_it.py").write_text(FAILING)
    (folder / "pytest.ini").write_text("[pytest]\npythonpath = .")
    _, run, score, fault, slip = re.split(r"_+ test_\w+ _+", run_pytest(folder).stdout)
    assert re.search(r"never: the condition is true at step \d", run)
    assert re.search(r"(?s) 10 .* o x4.*\[7\] +\+", run)
    assert re.search(r"> +0.40 +Stroll +continuation, nice day", run)
    assert re.search(r"Sequence +RUNNING\n +RunTo +RUNNING.*\n +Turn +-", run)
    assert "Rerun:  pytest test_it.py::test_run" in run
    assert re.search(r"0.40 +Stroll +nice day", score)
    assert "ZeroDivisionError" in fault and "mind.py" not in fault and re.search(r"Stroll +fault", fault)
    assert "no attribute 'nothing'" in slip and "Step 3:" in slip
    with Recording(folder / re.search(r"Replay: playbook view (\S+)", run)[1]) as recording:
        (player,) = recording.players.values()
        assert player.trace(3).plan == "Stroll" and len(recording.truth) > 20


def test_the_plugin_and_new_load_nothing_heavy():
    modules = "playbook.testing.plugin, playbook.testing.starter"
    code = f"import sys, {modules}; print({{'numpy', 'numba', 'py_trees'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
