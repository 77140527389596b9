import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sample_team():
    return Path(__file__).parent / "team"


@pytest.fixture
def team_copy(sample_team, tmp_path):
    """A copy of the sample team that a test may edit."""
    return Path(shutil.copytree(sample_team, tmp_path / "team", ignore=shutil.ignore_patterns("__pycache__")))
