"""What a command or a call costs."""

import os
import subprocess
import sys
import time
from collections.abc import Callable

import attrs

from playbook.errors import PlaybookError

# A process inherits its parent's peak memory, so commands are started from this small one.
_METER = """
import resource, subprocess, sys, time
began = time.monotonic()
status = subprocess.call([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status)
"""


@attrs.frozen
class Cost:
    wall: float  # seconds
    cpu: float
    megabytes: float | None = None  # of a command's largest process

    def __str__(self) -> str:
        return f"{self.cpu:.3g} s of CPU" + (f" and {self.megabytes:.0f} MB" if self.megabytes else "")


def python(*words: object, **env: str) -> Cost:
    """A new interpreter with these arguments, and the processes that it waits for."""
    arguments = list(map(str, words))
    done = subprocess.run(
        [sys.executable, "-c", _METER, *arguments], env=os.environ | env, capture_output=True, errors="replace"
    )
    if done.returncode:
        raise PlaybookError(f"`python {' '.join(arguments[:4])}` failed: {done.stderr[-600:].strip()}")
    return Cost(*map(float, done.stdout.split()))


def playbook(*words: object, **env: str) -> Cost:
    """A `playbook` command, start-up included."""
    return python("-m", "playbook", *words, **env)


def call(function: Callable[..., object], *arguments: object) -> Cost:
    """In this process."""
    began, cpu = time.monotonic(), time.process_time()
    function(*arguments)
    return Cost(time.monotonic() - began, time.process_time() - cpu)
