import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from playbook.protocol.command_log import read_command_log
from playbook.runtime.bundle.trial import free_ports

HERE = Path(__file__).parent
PATIENCE = 180  # seconds; a first run compiles


@pytest.fixture(scope="session")
def recorded():
    """What rcssserver 19 sent to player 11 and the coach of `Us`, on the right."""
    return (HERE / "server_messages.txt").read_text().splitlines()


class Program:
    """A command in its own process group."""

    def __init__(self, command, output, env):
        self.output = output
        env = {**os.environ, "PYTHONPATH": str(HERE.parent.parent), "RCSS_CONF_DIR": str(output.parent), **env}
        with output.open("w") as file:
            self.process = subprocess.Popen(
                list(map(str, command)), cwd=output.parent, env=env, stdout=file, stderr=file, start_new_session=True
            )

    @property
    def text(self):
        return self.output.read_text()

    def wait_for(self, words, outlives=False):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text:
            assert time.monotonic() < deadline, self.text
            assert outlives or self.process.poll() is None or words in self.text, self.text
            time.sleep(0.02)
        return self

    def finish(self, seconds=PATIENCE):
        """The exit status. No process may outlive the first."""
        status = self.process.wait(seconds)
        with pytest.raises(ProcessLookupError):
            os.killpg(self.process.pid, 0)
        return status


class Arena:
    def __init__(self, folder):
        self.folder, self.programs = folder, []
        self.port, self.trainer_port, self.coach_port = free_ports(3)

    def run(self, *command, **env):
        self.programs.append(Program(command, self.folder / f"output{len(self.programs)}.txt", env))
        return self.programs[-1]

    def server(self, kind, **options):
        ports = {"port": self.port, "coach_port": self.trainer_port, "olcoach_port": self.coach_port}
        short = {"nr_normal_halfs": 1, "half_time": 4, "nr_extra_halfs": 0, "penalty_shoot_outs": "false"}
        waits = {"auto_mode": "true", "connect_wait": 9999, "kick_off_wait": 10, "game_over_wait": 1}
        options = [f"server::{name}={value}" for name, value in (ports | short | waits | options).items()]
        if kind == "serve":
            return self.run(sys.executable, "-m", "playbook", "serve", *options).wait_for("Serving")
        if not (program := os.environ.get("RCSSSERVER") or shutil.which("rcssserver")):
            pytest.skip("rcssserver is neither on PATH nor in RCSSSERVER")
        return self.run(program, *options).wait_for("Random Seed")

    def team(self, *arguments, folder=HERE / "team", **env):
        where = "--host", "127.0.0.1", "--port", self.port, "--coach-port", self.coach_port
        return self.run(sys.executable, "-m", "playbook", "team", "--team", folder, *where, *arguments, **env)

    def cycles_acted(self):
        """By (team, number): the cycles after the kick-off in which he sent a body command."""
        (log,) = self.folder.glob("*.rcl")
        acted = {}
        for step in read_command_log(log):
            for player, command in step.commands.items():
                if step.time and command.body:
                    acted.setdefault(player, set()).add(step.time)
        return acted


@pytest.fixture
def arena(tmp_path):
    arena = Arena(tmp_path)
    yield arena
    for program in arena.programs:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(program.process.pid, signal.SIGKILL)
        program.process.wait()
