"""The manual's code, followed as a reader would."""

import re
import shlex
from pathlib import Path

import typer

from playbook.cli import build_app
from playbook.testing.starter import PLAN_TESTS, plan_tests

DOCS = Path(__file__).parents[2] / "docs"
SHORTER = {"check": ["--situations", "6"], "match": ["--cycles", "30"]}


def blocks(*pages):
    for page in pages:
        yield from re.findall(r"(?ms)^```(python|toml|sh)\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))


def edit(file, block):
    """Add the block's imports, and the name that it puts at the head of a list."""
    imports = "".join(re.findall(r"(?m)^from .*\n", block))
    opening, name = re.search(r"(\w+ = \[)(\w+), \.\.\.\]", block).groups()
    owner = "".join(re.findall(r"(?m)^class .*:", block))
    before, found, after = file.read_text().partition(owner) if owner else ("", "", file.read_text())
    assert found == owner and opening in after, f"{file} no longer looks as the manual says"
    file.write_text(imports + before + found + after.replace(opening, f"{opening}{name}, ", 1))


def test_the_manual_can_be_followed_from_a_new_team_to_a_match(tmp_path, monkeypatch, cli, run_pytest):
    monkeypatch.chdir(tmp_path)
    for language, block in blocks("tutorial.md", "testing.md", "extending.md", "examples.md"):
        if language != "sh":
            editing, name = re.match(r"# (in )?(\S+)\n", block).groups()
            edit(Path(name), block) if editing else Path(name).write_text(block)
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program == "pytest":  # all tests are run once, at the end
                assert all(Path(argument).exists() for argument in arguments)
            elif arguments[0] == "view":  # it serves until it is interrupted
                assert Path(arguments[1]).stat().st_size
                typer.main.get_command(build_app()).commands["view"].make_context("view", arguments[1:])
            else:
                result = cli(*arguments, *SHORTER.get(arguments[0], []))
                assert result.exit_code == 0, result.output
    own = set(Path("tests").rglob("test_*.py")) - {PLAN_TESTS / test.name for test in plan_tests()}
    result = run_pytest(Path.cwd(), *own, PLAN_TESTS / "test_shoot.py")  # this suite runs the other plans' tests itself
    assert result.returncode == 0, result.stdout
    assert int(re.search(r"(\d+) passed", result.stdout)[1]) >= 15


def test_the_readmes_plan_passes_its_test(scenario):
    ((_, block),) = blocks("../README.md")
    names = {"__name__": __name__}
    exec(block, names)
    names["test_passes_out_of_pressure"](scenario)
