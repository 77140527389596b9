"""One game on a server of its own, over UDP on this machine."""

import contextlib
import os
import random
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.programs import Program
from playbook.experiments.sides import HOST, Side
from playbook.experiments.venue import SERVE, Venue
from playbook.snapshot import TEAM_SIZE

CONNECT_SECONDS = 180.0  # a team may have to compile first
KICK_OFF_WAIT = 30  # steps; coaches choose their player types some 12 steps after they connect
_JOINED = re.compile(r"player \((\S+) (\d+)\) connected")


def _free_port(ports: range) -> int:
    """The first of three in a row: for the players, the trainer and the coaches."""
    firsts = ports[:-2:3]
    for port in random.SystemRandom().sample(firsts, min(len(firsts), 100)):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            for offset in range(3):
                stack.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)).bind((HOST, port + offset))
            return port
    raise PlaybookError(f"no three ports in a row are free from {ports.start} to {ports.stop - 1}")


def _arguments(venue: Venue, seed: int, port: int, folder: Path) -> list[str]:
    ours = {
        "port": port,
        "coach_port": port + 1,
        "olcoach_port": port + 2,
        "auto_mode": "true",
        "synch_mode": str(not venue.realtime).lower(),
        "connect_wait": 1_000_000,
        "kick_off_wait": KICK_OFF_WAIT,
        "game_over_wait": 1,
        "game_log_dir": f"'{folder}'",
        "text_log_dir": f"'{folder}'",
        "text_logging": str(venue.keep_logs).lower(),
    }
    options = {f"server::{name}": value for name, value in ours.items()} | {"player::random_seed": seed}
    if venue.server == SERVE:
        options["server::random_seed"] = seed
    return [f"{name}={value}" for name, value in (options | venue.rules).items()]


def _waiting(what: str) -> Iterator[None]:
    deadline = time.monotonic() + CONNECT_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(0.02)
    raise PlaybookError(f"{what} within {CONNECT_SECONDS:g} s")


@attrs.define
class Hosting:
    """Leaves the logs and each program's output in `folder`. The programs end when `stack` is closed."""

    venue: Venue
    folder: Path
    stack: contextlib.ExitStack
    programs: dict[str, Program] = attrs.Factory(dict)  # "(server)", then each side by its name
    start_up: dict[str, float] = attrs.Factory(dict)  # the CPU seconds of each when all players had joined

    def _start(self, name: str, command: str | list[str], **env: str) -> Program:
        output = self.folder / f"{name}.txt"
        self.programs[name] = self.stack.enter_context(Program(command, output, env))
        return self.programs[name]

    def _start_server(self, seed: int) -> tuple[Program, int]:
        for _ in range(3):  # another game may take the ports before our server does
            port = _free_port(self.venue.ports)
            command = [*self.venue.program(), *_arguments(self.venue, seed, port, self.folder)]
            server = self._start("(server)", command, RCSS_CONF_DIR=str(self.folder), PYTHONUNBUFFERED="1")
            for _ in _waiting("the server did not start"):
                if port + 2 in server.udp_ports():
                    return server, port
                if server.process.poll() is not None:
                    break
        raise PlaybookError(f"the server would not start: {server.last_words()}")

    def _await_players(self, server: Program, index: int, side: Side, count: int) -> None:
        team = self.programs[side.name]
        for _ in _waiting(f"{side.name} did not connect {TEAM_SIZE} players"):
            gone = team.process.poll() is not None and not team.members()
            names = [name for name, _ in _JOINED.findall(server.output())]
            joined = sum(names.count(name) for name in list(dict.fromkeys(names))[index : index + 1])
            if joined >= count:
                return
            if server.process.poll() is not None:
                raise PlaybookError(f"the server ended before the kick-off: {server.last_words()}")
            if gone:
                raise PlaybookError(f"{side.name} ended with {joined} players connected: {team.last_words()}")

    def _share_cores(self) -> None:
        """As batch jobs, woken players wait for the server to finish sending, which saves a tenth of a game's CPU."""
        if sys.platform == "linux" and not self.venue.realtime and os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
            self.stack.callback(os.sched_setscheduler, 0, os.SCHED_OTHER, os.sched_param(0))

    def _look(self) -> None:
        for program in self.programs.values():
            program.members()

    def play(self, sides: tuple[Side, Side], seed: int) -> None:
        """The side that connects first plays left, so the second starts once the first has a player in."""
        self._share_cores()
        server, port = self._start_server(seed)
        for index, side in enumerate(sides):
            self._start(side.name, side.start_command(port, port + 2, self.folder))
            self._await_players(server, index, side, 1)
        for index, side in enumerate(sides):
            self._await_players(server, index, side, TEAM_SIZE)
        self._look()
        self.start_up = {name: program.cpu for name, program in self.programs.items()}
        while server.process.poll() is None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.process.wait(1.0)
            self._look()
