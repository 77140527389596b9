"""The public names: all that a copy of the team needs, and nothing that neither it nor the manual uses."""

import ast
import re
import runpy
from pathlib import Path

import playbook
from playbook import core, pitch, testing
from playbook.decision.loading import TEAM_PACKAGES
from playbook.testing.starter import plan_tests

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "api.md"
TEAM = [file for package in TEAM_PACKAGES for file in (ROOT / package).rglob("*.py")]
PUBLIC = {f"{module.__name__}.{name}" for module in (playbook, core, testing) for name in module.__all__}
PITCH = {f"playbook.pitch.{name}" for name in vars(pitch) if name.isupper()}


def imports(files, *packages):
    names = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return {name for name in names if name.partition(".")[0] in packages}


def test_the_team_and_the_tests_that_come_with_it_import_only_public_names():
    assert imports(TEAM, "playbook") - PITCH <= {name for name in PUBLIC if ".testing." not in name}
    assert imports(plan_tests(), "playbook", "tests") - PITCH <= PUBLIC


def test_each_public_name_is_used_by_the_team_or_shown_in_the_manual():
    pages = [page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if page != PAGE]
    code = " ".join(span for page in pages for span in re.findall(r"(?s)```.*?```|`.*?`", page))
    shown = set(re.findall(r"\w+", code))
    assert {name for name in PUBLIC - imports(TEAM, "playbook") if name.rpartition(".")[2] not in shown} == set()


def test_the_reference_is_current_and_has_every_public_name():
    page = PAGE.read_text(encoding="utf-8")
    assert page == runpy.run_path(str(PAGE.with_name("make_api.py")))["page"](), "run `python docs/make_api.py`"
    names = [name.rpartition(".")[2] for name in PUBLIC | PITCH]
    assert [name for name in names if not re.search(rf"(### |`|playbook\.){name}\b", page)] == []
