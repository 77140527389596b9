import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import playbook
from playbook.cli import build_app
from playbook.decision.loading import bundled_team_folder, load_team


@pytest.fixture
def cli():
    """Runs a `playbook` command in this process, leaving the bundled team's modules the imported ones."""
    load_team(bundled_team_folder())
    return lambda *arguments: CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def run_pytest(tmp_path):
    def run(folder, *arguments):
        environment = os.environ | {"PYTHONPATH": str(Path(playbook.__file__).parent.parent), "COLUMNS": "200"}
        command = [sys.executable, "-m", "pytest", "-q", f"--basetemp={tmp_path / 'inner'}", *arguments]
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=280)

    return run
