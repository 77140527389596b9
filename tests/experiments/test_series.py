import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from playbook.errors import PlaybookError
from playbook.protocol.game_log import read_game_log

STATUES = f"{shlex.join([sys.executable, str(Path(__file__).with_name('statues.py'))])} {{port}} {{name}}"
GAMES = 8


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def logs(folder):
    return {path.name: path.read_bytes() for path in folder.glob("games/*.rcg.gz")}


@pytest.fixture(scope="module")
def command(chasers):
    return ["series", "--left", chasers, "--right", chasers, "--set", "Chase.power=90", "--cycles", 40]


@pytest.fixture(scope="module")
def played(cli, command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("series")
    return folder, cli(*command, "--games", GAMES, "--workers", 1, "--out", folder, "--json")


def test_sides_swap_and_results_follow_the_teams(played, cli):
    folder, result = played
    first, second = (read_game_log(folder / "games" / f"000{n}.rcg.gz") for n in (1, 2))
    assert (first.teams, second.teams) == (("Chasers", "Chasers_2"), ("Chasers_2", "Chasers"))
    assert first.params.types[1] != second.params.types[1]
    assert (result["games"], result["failed"], first.frames["time"][-1]) == (GAMES, [], 40)
    reported = cli("report", folder, "--json")["measures"]
    for name in result["teams"]:
        assert result["measures"][name] == pytest.approx(reported[name], abs=0.01)
    assert reported["Chasers"] != reported["Chasers_2"]


def test_a_folder_is_never_mixed_or_overwritten(played, cli, command, tmp_path):
    with pytest.raises(PlaybookError, match=r"different experiment.*left settings Chase power was 90\.0, is 5\.0"):
        cli(*command, "--set", "Chase.power=5", "--out", played[0])
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(PlaybookError, match="holds other files"):
        cli(*command, "--out", tmp_path)


def test_a_killed_series_leaves_no_process_and_resumes(played, cli, command, tmp_path):
    words = [*command, "--games", 5000, "--workers", 1, "--out", tmp_path]
    series = psutil.Popen([sys.executable, "-m", "playbook", *map(str, words)], stderr=subprocess.DEVNULL)
    try:
        until((tmp_path / "games" / "0002.json").exists)
        children = series.children(recursive=True)
    finally:
        series.kill()
        series.wait()
    stored = {path: path.stat().st_mtime_ns for path in tmp_path.glob("games/*.json")}
    result = cli(*command, "--games", GAMES, "--workers", 1, "--out", tmp_path, "--json")
    assert {path: path.stat().st_mtime_ns for path in stored} == stored
    assert result["measures"] == played[1]["measures"]
    assert logs(played[0]).items() <= logs(tmp_path).items()
    assert children and until(lambda: not any(map(alive, children)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_cluster_that_loses_a_worker_gives_the_same_games(played, cli, command, chasers, tmp_path):
    distributed = pytest.importorskip("distributed")
    from concurrent.futures import ThreadPoolExecutor

    team, out = shutil.copytree(chasers, tmp_path / "team"), tmp_path / "out"
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        start = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--host=127.0.0.1"]
        start += ["--nthreads=1", "--no-nanny", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        workers = [psutil.Popen(start, stderr=subprocess.DEVNULL) for _ in range(2)]

        def sabotage():
            until(lambda: workers[0].children())  # it is in the middle of a game
            shutil.rmtree(team)
            workers[0].kill()

        try:
            until(lambda: len(cluster.scheduler.workers) == 2)
            with ThreadPoolExecutor() as pool:
                killed = pool.submit(sabotage)
                words = "--left", team, "--right", team, "--games", GAMES, "--scheduler", cluster.scheduler_address
                result = cli(*command, *words, "--out", out, "--json")
                killed.result()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert (result["scores"], result["measures"]) == (played[1]["scores"], played[1]["measures"])
    assert logs(out) == logs(played[0])


def statues_left(marker):
    return [p for p in psutil.process_iter(["cmdline"]) if marker in (p.info["cmdline"] or ()) and alive(p)]


def test_a_team_against_a_command_on_our_own_server(cli, chasers, tmp_path):
    words = "--left", chasers, "--right", f"{STATUES} 77777 &", "--set", "Chase.power=90", "--server", "serve"
    result = cli("series", *words, "--games", 1, "--cycles", 20, "--out", tmp_path, "--json")
    assert (result["games"], result["failed"]) == (1, [])
    assert read_game_log(tmp_path / "games" / "0001.rcg.gz").teams == tuple(result["teams"])
    assert result["cpu"]["Chasers"]["secondsPerGame"] > 0
    assert (tmp_path / "games" / "0001.rcl.gz").exists() and not statues_left("77777")


@pytest.mark.skipif(not shutil.which(os.environ.get("RCSSSERVER", "rcssserver")), reason="rcssserver is not installed")
def test_a_lost_player_or_a_broken_command_on_rcssserver_is_not_a_result(cli, tmp_path):
    words = "series", "--left", STATUES, "--games", 1, "--cycles", 20, "--option", "kick_off_wait=1"
    with pytest.raises(PlaybookError, match="_2 lost 1 of its players, first number 4 at cycle"):
        cli(*words, "--right", f"{STATUES} 5", "--out", tmp_path / "lost")
    assert "score" not in json.loads((tmp_path / "lost" / "failed" / "0001.json").read_text())
    with pytest.raises(PlaybookError, match=r"nosuchteam ended with 0 players connected: .*not found"):
        cli(*words, "--right", "./nosuchteam {port}", "--out", tmp_path / "broken")


def test_a_hung_game_is_ended(cli, command, tmp_path):
    with pytest.raises(PlaybookError, match="game 1: not over after 1 s"):
        cli(*command, "--right-set", "Chase.trouble=hang", "--games", 1, "--timeout", 1, "--out", tmp_path)


def test_a_fault_is_counted_and_a_crash_is_not_a_result(cli, command, tmp_path):
    words = *command, "--games", 2, "--workers", 1, "--json"
    result = cli(*words, "--set", "Chase.trouble=raise", "--out", tmp_path / "raise")
    assert (result["games"], result["faults"]) == (2, [11, 0])
    assert "tripped" in (tmp_path / "raise" / "games" / "0002.txt").read_text()
    result = cli(*words, "--set", "Chase.trouble=crash", "--out", tmp_path / "crash")
    assert (result["games"], result["failed"]) == (1, [{"game": 2, "reason": "its process crashed with status 3"}])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--right", "no/such/folder"], "neither a team's folder nor a start command"),
        (["--left", "x {port}"], "settings are for team folders"),
        (["--right", "x {port}", "--server", "embedded"], "needs a server"),
        (["--server", "/no/such/server"], "no program /no/such/server"),
        (["--cycles", 50], "multiple of 20"),
        (["--ports", "80-90"], "--ports takes"),
        (["--option", "port=1"], "sets port itself"),
        (["--option", "ball_decai=1"], "did you mean server::ball_decay"),
        (["--realtime"], "real time needs a server"),
    ],
)
def test_refusals_leave_nothing(cli, command, tmp_path, words, message):
    with pytest.raises(PlaybookError, match=message):
        cli(*command, *words, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
