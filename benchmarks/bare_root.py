"""A bundle's match on rcssserver, the way a tournament runs it.

    python benchmarks/bare_root.py BUNDLE --opponent 'START {port} {coach_port}' [--synch] [server::half_time=30 ...]

Each of the 12 agents starts 2 s after the last, as an unprivileged user, in a read-only root of its own that holds the
bundle and a static busybox: no Python and no C library. It needs bubblewrap and busybox-static.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
from connection import free_ports, read_log, spawn, start_server, stop

NOBODY = 65534


def start_agent(bundle, number, ports):
    jail = [shutil.which("bwrap"), "--unshare-pid", "--proc", "/proc", "--dev", "/dev", "--ro-bind", bundle, "/team"]
    for tool in ("sh", "dirname"):
        jail += ["--ro-bind", shutil.which("busybox"), f"/bin/{tool}"]
    command = [*jail, "--remount-ro", "/", "--chdir", "/", "/team/start", "127.0.0.1", "/team", str(number)]
    env = {"PATH": "/bin", "PLAYBOOK_PORT": str(ports[0]), "PLAYBOOK_COACH_PORT": str(ports[2])}
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
    return spawn(command, "/", env=env, stderr=subprocess.PIPE, text=True, **user)


def megabytes(agent):
    """The resident size of all of an agent's processes, with shared pages counted in each."""
    return sum(child.memory_info().rss for child in psutil.Process(agent.pid).children(recursive=True)) >> 20


def measure(args, folder):
    ports, agents, delays, greetings, largest = free_ports(3), [], [], [], 0
    groups = [server := start_server(folder, ports, args.synch, args.options)]
    try:
        for number in range(1, 13):
            began = time.monotonic()
            agents.append(start_agent(args.bundle.resolve(), number, ports))
            greetings.append(agents[-1].stderr.readline().strip())
            delays.append(time.monotonic() - began)
            time.sleep(max(0.0, 2.0 - delays[-1]))
        groups.append(spawn(args.opponent.format(port=ports[0], coach_port=ports[2]), folder, shell=True))
        while server.poll() is None:
            largest = max(largest, *(megabytes(agent) for agent in agents if agent.poll() is None), 0)
            time.sleep(3.0)
        said = [agent.communicate(timeout=10)[1] for agent in agents]
    finally:
        stop(groups + agents)
    (log,) = folder.glob("*.rcl")
    name = json.loads((args.bundle / "bundle.json").read_text())["name"]
    return {
        "result": log.stem.partition("-")[2],
        **read_log(log, name),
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
    parser.add_argument("--synch", action="store_true")
    parser.add_argument("options", nargs="*", help="for the server")
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(parser.parse_intermixed_args(), Path(scratch)), indent=1))
