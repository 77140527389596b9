import json
import signal
from pathlib import Path

import pytest
from typer.testing import CliRunner

from playbook.cli import build_app


@pytest.fixture(scope="session")
def chasers():
    return Path(__file__).parent / "team"


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process. With `--json` it gives the object."""

    def run(*words):
        handler = signal.getsignal(signal.SIGTERM)
        try:
            result = CliRunner().invoke(build_app(), list(map(str, words)), catch_exceptions=False)
        finally:
            signal.signal(signal.SIGTERM, handler)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in words else result.stdout

    return run
