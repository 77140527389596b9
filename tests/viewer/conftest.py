import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import playbook
from playbook.modes import LEFT
from playbook.runtime.recording.writer import create_recording
from playbook.sim.match import Match
from playbook.sim.recorder import recording

PATIENCE = 90  # seconds, for a cold kernel cache on a busy machine


@pytest.fixture(scope="session")
def sample_team():
    return Path(__file__).parent / "team"


@pytest.fixture
def team_copy(sample_team, tmp_path):
    """A copy of the sample team that a test may edit."""
    return Path(shutil.copytree(sample_team, tmp_path / "team", ignore=shutil.ignore_patterns("__pycache__")))


@pytest.fixture(scope="session")
def recorded(sample_team, tmp_path_factory):
    """150 cycles of the sample team against itself, with the left side traced."""
    path, team = tmp_path_factory.mktemp("recorded") / "game.pbr", playbook.load_team(sample_team)
    create_recording(path)
    match = Match(team, team, seed=1)
    with recording(match, path, [LEFT]) as record:
        match.step()
        for index, player in enumerate(match.sim.state.players):
            player.x, player.y = (index % 11 * 3 + 1) * (-1 if index < 11 else 1), index % 11 * (-1) ** index
        record()
        match.play(150, lambda _: record())
    return path


@pytest.fixture(scope="session")
def started():
    """`with started("view", ...) as process:` runs a command, and ends it as Ctrl-C does if it is still running."""
    environment = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|BROWSER", name)}
    environment["PYTHONPATH"] = str(Path(playbook.__file__).parent.parent)

    @contextlib.contextmanager
    def started(*arguments, cwd=None, module="playbook"):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        command = [sys.executable, "-m", module, *map(str, arguments)]
        with subprocess.Popen(command, cwd=cwd, env=environment, **pipes) as process:
            try:
                yield process
            finally:
                process.send_signal(signal.SIGINT)
                try:
                    process.wait(PATIENCE)
                finally:
                    process.kill()

    return started


@pytest.fixture(scope="session")
def url_of():
    def url_of(process):
        said = ""
        while not (found := re.search(r"Viewer: (\S+)", said)):
            line = process.stdout.readline()
            assert line, said
            said += line
        return found[1]

    return url_of


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A tab in which any script error, or any request that leaves this machine, fails the test."""
    problems = []
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or problems.append(request.url))
        yield page
    assert not problems
