import json
import sys

from typer.testing import CliRunner

from benchmarks.__main__ import app
from benchmarks.bench import Figure

NO_PEERS = {"CYRUS_START": None, "HELIOS_START": None}


def test_a_missing_peer_is_named_and_gives_no_figure():
    result = CliRunner().invoke(app, ["peers", "embedded"], env=NO_PEERS | {"RCSSSERVER": sys.executable})
    assert result.exit_code == 1 and "rcssserver is missing" not in result.stdout
    assert "NOT MEASURED: Cyrus2DBase is missing: give its start command" in result.stdout
    assert result.stdout.count("as --helios or in HELIOS_START") == 2


def test_a_missing_server_is_named_in_json():
    words = ["peers", "--json", "--cyrus", "start {port}"]
    result = CliRunner().invoke(app, words, env=NO_PEERS | {"RCSSSERVER": "/no/such/server"})
    cyrus, helios = json.loads(result.stdout)["sections"]["peers"]
    assert (cyrus["value"], cyrus["met"], cyrus["goal"]) == (None, None, 0.5)
    assert cyrus["basis"] == "rcssserver is missing: put it on PATH or in RCSSSERVER"
    assert helios["basis"].startswith("helios-base is missing") and helios["basis"].endswith(cyrus["basis"])


def test_a_figure_stands_beside_its_goal():
    assert str(Figure("CPU", 0.6, 0.5, "6 s / 10 s")) == "CPU: 0.60 times, goal 0.5 MISSED (6 s / 10 s)"
