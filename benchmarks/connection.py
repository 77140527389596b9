"""A match on rcssserver, measured from inside our players and from the server's command log.

    python benchmarks/connection.py --opponent 'START {port} {coach_port}'     real time, about 11 minutes
    python benchmarks/connection.py --opponent ... --fault lossy|kill|loop [--synch] [server::half_time=30 ...]

It prints one JSON object. A cycle is missed when a player's datagram did not reach the server within it. A decision's
time runs from when the step's messages are in until the command has been sent.
"""

import argparse
import array
import collections
import contextlib
import json
import logging
import multiprocessing
import os
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import attrs
import numpy as np
import psutil
from lossy_proxy import Proxy

from playbook import AgentPlan, load_team
from playbook.kernels.warm import warm_up
from playbook.runtime.bundle.trial import free_ports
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


def read_log(path, name):
    """How many of the play_on cycles of each player had a datagram from him, and how many a body command."""
    line_of = re.compile(rf"(\d+),0\tRecv {re.escape(name)}_(\d+): (.*)")
    mode, since, cycles = "", 0, set()
    heard, acted = collections.defaultdict(set), collections.defaultdict(set)
    for line in path.read_text(errors="replace").splitlines():
        if call := re.match(r"(\d+),\d+\t\(referee (?!yellow|red_)(\w+)", line):
            if mode == "play_on":  # only whole cycles count
                cycles.update(range(since + 1, int(call[1])))
            mode, since = call[2], int(call[1])
        elif found := line_of.match(line):
            heard[found[2]].add(int(found[1]))
            if re.match(r"\((dash|turn|kick|tackle|catch) ", found[3]):
                acted[found[2]].add(int(found[1]))
    heard, acted = ([times & cycles for times in by_player.values()] for by_player in (heard, acted))
    total = 11 * len(cycles) or 1
    return {
        "finished": mode == "time_over",
        "players_at_the_end": sum(max(times, default=0) > max(cycles) - 20 for times in heard),
        "missed_cycles_percent": round(100 - 100 * sum(map(len, heard)) / total, 3),
        "body_commands_percent": round(100 * sum(map(len, acted)) / total, 2),
    }


def spawn(command, folder, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, cwd=folder, start_new_session=True, **quiet | options)


def start_server(folder, ports, synch, extra):
    options = "port={} coach_port={} olcoach_port={}".format(*ports) + f" synch_mode={str(synch).lower()}"
    options += " auto_mode=true connect_wait=2400 kick_off_wait=100 game_over_wait=20"
    options += " nr_extra_halfs=0 penalty_shoot_outs=false"
    command = [os.environ.get("RCSSSERVER") or "rcssserver", *(f"server::{option}" for option in options.split())]
    server = spawn([*command, *extra], folder, env={**os.environ, "RCSS_CONF_DIR": str(folder)})
    time.sleep(2.0)
    return server


def stop(groups):
    for group in groups:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(group.pid, signal.SIGTERM)
        group.wait()


def measure(args, folder):
    team = load_team(args.team)
    if "loop" in args.fault:
        states = [type(state.__name__, (state,), {"others": [Endless, *state.others]}) for state in team.states]
        team = attrs.evolve(team, states=states)
    warm_up()
    port, trainer_port, coach_port, *proxy_ports = free_ports(5)
    server = start_server(folder, (port, trainer_port, coach_port), args.synch, args.options)
    fork, started, groups, ports = multiprocessing.get_context("fork"), [], [server], [port, coach_port]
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
        groups.append(spawn(args.opponent.format(port=port, coach_port=coach_port), folder, shell=True))
        while server.poll() is None and started[-1].is_alive():
            time.sleep(5.0)
            if len(ours.children()) >= 11 and server.poll() is None:
                samples.append(memory(ours))
                if "kill" in args.fault and len(samples) == 5:
                    ours.children()[5].kill()
        started[-1].join(10.0)
        exited = not started[-1].is_alive()
    finally:
        for process in started:
            process.terminate()
            process.join()
        stop(groups)
    (log,) = folder.glob("*.rcl")
    seconds = np.concatenate([np.fromfile(file, np.float32) for file in folder.glob("*.times")])
    inside, outside, wakes = sum(np.array(json.loads(file.read_text())) for file in folder.glob("*.totals")) / len(
        seconds
    )
    shares = (50, 99, 99.9, 100)
    return {
        "result": log.stem.partition("-")[2],
        **read_log(log, team.name),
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
    parser.add_argument("--fault", choices=("lossy", "kill", "loop"), action="append", default=[])
    parser.add_argument("--synch", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new folder for the logs")
    parser.add_argument("options", nargs="*", help="for the server")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(arguments, Path(scratch)), indent=1))
        if arguments.keep:
            shutil.copytree(scratch, arguments.keep)
