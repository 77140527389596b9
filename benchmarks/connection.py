"""A match on rcssserver, measured from inside our players and from the server's command log.

    python -m benchmarks.connection --opponent 'START {port} {coach_port}'     real time, about 11 minutes
    python -m benchmarks.connection --opponent ... --fault lossy|kill|loop [--synch] [server::half_time=30 ...]

It prints one JSON object. A cycle is missed when a player's datagram did not reach the server within it. A decision's
time runs from when the step's messages are in until the command has been sent.
"""

import argparse
import array
import contextlib
import json
import logging
import multiprocessing
import os
import resource
import shutil
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import attrs
import numpy as np
import psutil

from benchmarks.attendance import attendance
from benchmarks.lossy_proxy import Proxy
from benchmarks.server import MATCH, PORT, rcssserver
from playbook import AgentPlan, load_team
from playbook.kernels.warm import warm_up
from playbook.runtime.launch import play_team


class Endless(AgentPlan):
    def evaluate_initiation(self, ctx):
        while ctx.cycle > 100:
            pass
        return -1.0


class Stopwatch:
    """An observer of one player. His times go to a file when he stops."""

    def __init__(self, player, folder):
        self.path, self.seconds = folder / f"{os.getpid()}.times", array.array("f")
        step, self.inside, self.before = player.step, 0.0, time.thread_time()

        def timed(senses):
            self.began, cpu = time.perf_counter(), time.thread_time()
            command = step(senses)
            self.inside += time.thread_time() - cpu
            return command

        player.step = timed

    def notice(self, notice):
        pass

    def step(self, senses, command):
        if command is not None:
            self.seconds.append(time.perf_counter() - self.began)

    def close(self):
        self.path.write_bytes(self.seconds)
        wakes = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
        totals = [self.inside, time.thread_time() - self.before - self.inside, wakes]
        self.path.with_suffix(".totals").write_text(json.dumps(totals))


def play(team, port, coach_port, folder):
    logging.basicConfig(filename=folder / "team.txt", format="%(message)s")
    play_team(team, "127.0.0.1", port, coach_port, observe=lambda player: Stopwatch(player, folder))


def memory(root):
    sizes = [process.memory_full_info() for process in [root, *root.children()]]
    return {
        "team_pss_mb": sum(size.pss for size in sizes) >> 20,
        "largest_rss_mb": max(size.rss for size in sizes) >> 20,
    }


def measure(args, server):
    team = load_team(args.team)
    if "loop" in args.fault:
        states = [type(state.__name__, (state,), {"others": [Endless, *state.others]}) for state in team.states]
        team = attrs.evolve(team, states=states)
    folder, ports, proxy_ports = server.folder, [args.port, args.port + 2], [args.port + 3, args.port + 5]
    fork, started, stack = multiprocessing.get_context("fork"), [], contextlib.ExitStack()
    warm_up()
    try:
        if "lossy" in args.fault:
            started.append(fork.Process(target=Proxy(dict(zip(proxy_ports, ports, strict=True))).run))
            ports = proxy_ports
        started.append(fork.Process(target=play, args=(team, *ports, folder)))
        for process in started:
            process.start()
        ours, samples = psutil.Process(started[-1].pid), []
        while len(ours.children()) < 11 and started[-1].is_alive():
            time.sleep(0.2)
        stack.enter_context(server.opponent(args.opponent))
        while server.running and started[-1].is_alive():
            time.sleep(5.0)
            if len(ours.children()) >= 11 and server.running:
                samples.append(memory(ours))
                if "kill" in args.fault and len(samples) == 5:
                    ours.children()[5].kill()
        started[-1].join(10.0)
        exited = not started[-1].is_alive()
    finally:
        for process in started:
            process.terminate()
            process.join()
        stack.close()
    seconds = np.concatenate([np.fromfile(file, np.float32) for file in folder.glob("*.times")])
    inside, outside, wakes = sum(np.array(json.loads(file.read_text())) for file in folder.glob("*.totals")) / len(
        seconds
    )
    shares = (50, 99, 99.9, 100)
    return {
        **attendance(folder, team.name),
        "decision_ms": {str(share): round(1000 * float(np.percentile(seconds, share)), 2) for share in shares},
        "per_step": {"player_us": round(1e6 * inside), "connection_us": round(1e6 * outside), "wakes": round(wakes, 2)},
        "memory": {"after_a_tenth": samples[len(samples) // 10], "at_the_end": samples[-1]},
        "exited_within_10_s": exited,
        "complaints": sorted({line for line in (folder / "team.txt").read_text().splitlines() if team.name in line}),
        "load": round(os.getloadavg()[1], 1),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--opponent", required=True, help="its start command, with {port} and {coach_port}")
    parser.add_argument("--team")
    parser.add_argument("--port", type=int, default=PORT, help="the first of six")
    parser.add_argument("--fault", choices=("lossy", "kill", "loop"), action="append", default=[])
    parser.add_argument("--synch", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new folder for the logs")
    parser.add_argument("options", nargs="*", help="for the server")
    arguments = parser.parse_args()
    with rcssserver(arguments.port, f"{MATCH} synch_mode={str(arguments.synch).lower()}", arguments.options) as host:
        print(json.dumps(measure(arguments, host), indent=1))
        if arguments.keep:
            shutil.copytree(host.folder, arguments.keep)
