"""A bundle's match on rcssserver, the way a tournament runs it.

    python -m benchmarks.bare_root BUNDLE --opponent 'START {port} {coach_port}' [--synch] [server::half_time=30 ...]

Each of the 12 agents starts 2 s after the last, as an unprivileged user, in a read-only root of its own that holds the
bundle and a static busybox: no Python and no C library. It needs bubblewrap and busybox-static.
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil

from benchmarks.attendance import attendance
from benchmarks.server import MATCH, PORT, rcssserver

NOBODY = 65534


@contextlib.contextmanager
def start_agent(bundle, number, port):
    jail = [shutil.which("bwrap"), "--unshare-pid", "--proc", "/proc", "--dev", "/dev", "--ro-bind", bundle, "/team"]
    for tool in ("sh", "dirname"):
        jail += ["--ro-bind", shutil.which("busybox"), f"/bin/{tool}"]
    command = [*jail, "--remount-ro", "/", "--chdir", "/", "/team/start", "127.0.0.1", "/team", str(number)]
    env = {"PATH": "/bin", "PLAYBOOK_PORT": str(port)}
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    output = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd="/", env=env, start_new_session=True, **output, **user) as agent:
        try:
            yield agent
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(agent.pid, signal.SIGTERM)


def megabytes(agent):
    """The resident size of all of an agent's processes, with shared pages counted in each."""
    return sum(child.memory_info().rss for child in psutil.Process(agent.pid).children(recursive=True)) >> 20


def measure(args, server):
    agents, delays, greetings, largest = [], [], [], 0
    with contextlib.ExitStack() as stack:
        for number in range(1, 13):
            began = time.monotonic()
            agents.append(stack.enter_context(start_agent(args.bundle.resolve(), number, server.port)))
            greetings.append(agents[-1].stderr.readline().strip())
            delays.append(time.monotonic() - began)
            time.sleep(max(0.0, 2.0 - delays[-1]))
        stack.enter_context(server.opponent(args.opponent))
        while server.running:
            largest = max(largest, *(megabytes(agent) for agent in agents if agent.poll() is None), 0)
            time.sleep(3.0)
        said = [agent.communicate(timeout=10)[1] for agent in agents]
    name = json.loads((args.bundle / "bundle.json").read_text())["name"]
    return {
        **attendance(server.folder, name),
        "joined_as": [re.sub(rf"{re.escape(name)} | has joined", "", greeting) for greeting in greetings],
        "longest_wait_for_the_servers_welcome_s": round(max(delays), 2),
        "largest_agent_mb": largest,
        "complaints": "".join(said),
        "load": round(os.getloadavg()[1], 1),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--opponent", required=True, help="its start command, with {port} and {coach_port}")
    parser.add_argument("--port", type=int, default=PORT)
    parser.add_argument("--synch", action="store_true")
    parser.add_argument("options", nargs="*", help="for the server")
    arguments = parser.parse_intermixed_args()
    with rcssserver(arguments.port, f"{MATCH} synch_mode={str(arguments.synch).lower()}", arguments.options) as host:
        print(json.dumps(measure(arguments, host), indent=1))
