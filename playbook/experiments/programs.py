"""A program and all that it starts, found by their session: start scripts leave their players behind and exit."""

import contextlib
import os
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import psutil


class Program:
    def __init__(self, command: str | list[str], output: Path, env: Mapping[str, str] = {}) -> None:
        self._output = output
        self._members: dict[int, psutil.Process] = {}
        self._cpu: dict[int, float] = {}
        with output.open("wb") as file:
            self.process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                env={**os.environ, **env},
                start_new_session=True,
            )

    def members(self) -> list[psutil.Process]:
        """The processes that are running. Looking also notes their CPU time."""
        running = []
        for pid in psutil.pids():
            with contextlib.suppress(OSError, psutil.Error):
                if os.getsid(pid) == self.process.pid:
                    member = self._members.get(pid) or self._members.setdefault(pid, psutil.Process(pid))
                    with member.oneshot():
                        self._cpu[pid] = sum(member.cpu_times()[:2])
                        if member.status() != psutil.STATUS_ZOMBIE:
                            running.append(member)
        return running

    @property
    def cpu(self) -> float:
        """Seconds, as of the last look at `members`."""
        return sum(self._cpu.values())

    def udp_ports(self) -> set[int]:
        ports: set[int] = set()
        for member in self.members():
            with contextlib.suppress(psutil.Error):
                ports.update(each.laddr.port for each in member.net_connections("udp") if each.laddr)
        return ports

    def output(self, most: int = 2**20) -> str:
        """The end of what it has printed."""
        with self._output.open("rb") as file:
            file.seek(max(0, self._output.stat().st_size - most))
            return file.read(most).decode(errors="replace")

    def last_words(self) -> str:
        return " | ".join(self.output(600).strip().splitlines()[-3:]) or "it printed nothing"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        while running := self.members():
            for member in running:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
            time.sleep(0.01)
        self.process.wait()
