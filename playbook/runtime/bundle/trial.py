"""A short match of a bundle against itself on `playbook serve`, through each of its scripts."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.protocol.command_log import read_command_log
from playbook.runtime.link import COACH
from playbook.snapshot import PLAYERS

PATIENCE = 300.0  # seconds for each stage; the simulator may have to compile first
OPTIONS = ("half_time=10", "nr_extra_halfs=0", "penalty_shoot_outs=false", "kick_off_wait=10", "game_over_wait=1")
_TROUBLE = re.compile(r"^(Traceback|Compiling|playbook:)|the server says: error| is stuck| died ", re.MULTILINE)


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) for _ in range(count)]
        for sock in sockets:
            sock.bind(("127.0.0.1", 0))
        return [sock.getsockname()[1] for sock in sockets]


class _Trial:
    def __init__(self, folder: Path) -> None:
        self.folder, self.output = folder, folder / "output.txt"
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self, *command: str | Path, env: dict[str, str] | None = None) -> subprocess.Popen[bytes]:
        with self.output.open("ab") as output:
            self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, stdout=output, stderr=output))
        return self.processes[-1]

    def fail(self, reason: str) -> PlaybookError:
        return PlaybookError(
            f"the bundle failed its trial: {reason}\n{self.output.read_text(errors='replace')[-4000:]}"
        )

    def wait(self, what: str, done: Callable[[str], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not done(text := self.output.read_text(errors="replace")):
            if time.monotonic() > deadline or "playbook:" in text or any(p.poll() for p in self.processes):
                raise self.fail(f"no sign of {what}")
            time.sleep(0.05)


@contextlib.contextmanager
def _trial(root: Path) -> Iterator[_Trial]:
    with tempfile.TemporaryDirectory() as folder:
        trial = _Trial(Path(folder))
        try:
            yield trial
        finally:
            subprocess.run([root / "kill"], check=False)
            for process in trial.processes:
                process.kill()
                process.wait()


def try_bundle(root: Path, team: Team) -> None:
    """Raises unless the match ends, all 22 players act in it, and nothing raises or compiles."""
    port, trainer_port, coach_port = map(str, free_ports(3))
    options = [f"server::{option}" for option in (*OPTIONS, f"coach_port={trainer_port}", f"olcoach_port={coach_port}")]
    bare = {"PATH": os.defpath, "PLAYBOOK_PORT": port, "PLAYBOOK_COACH_PORT": coach_port}
    with _trial(root) as trial:
        server = trial.start(sys.executable, "-m", "playbook", "serve", "--synch", "--port", port, *options)
        trial.wait("the simulator", lambda text: "Serving" in text)
        trial.output.write_text("")
        for number in range(1, COACH + (team.coach is not None)):
            trial.start(root / "start", "127.0.0.1", root, str(number), env=bare)
            trial.wait(f"agent {number}", lambda text: text.count(" has joined") == len(trial.processes) - 1)
        trial.start(root / "start.sh", "-h", "127.0.0.1", "-t", "Left" if team.name == "Right" else "Right", env=bare)
        trial.wait("the end of the match", lambda _: server.poll() is not None)
        if _TROUBLE.search(trial.output.read_text(errors="replace")):
            raise trial.fail("the agents complained")
        steps = (step for log in trial.folder.glob("*.rcl") for step in read_command_log(log))
        acted = {player for step in steps for player, command in step.commands.items() if any(bytes(command))}
        if len(acted) < PLAYERS:
            raise trial.fail(f"only {len(acted)} of the {PLAYERS} players did anything")
