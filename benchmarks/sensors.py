"""Compare the simulator's sensors with rcssserver's: `python -m benchmarks.sensors [--steps N] [--save FILE]`

It starts rcssserver (from PATH or RCSSSERVER). 22 players act at random while a trainer scatters them and the ball.
"""

import gzip
import json
import random
import socket
import statistics
from collections.abc import Iterator
from pathlib import Path

import typer

from benchmarks.log_fidelity import Findings
from benchmarks.sensor_fidelity import compare_senses, parse_step
from benchmarks.server import PORT, TRAINING, rcssserver
from playbook.runtime.link import Link, Seat, join
from playbook.sim.simulator import Simulator

NAMES = ("Left", "Right")


def antics(rng: random.Random) -> str:
    angle = rng.uniform(-180, 180)
    body = rng.choices([f"dash 100 {angle:.0f}", f"turn {angle}", "kick 50 0", "tackle 0"], [60, 30, 8, 1])[0]
    view = rng.choice(["narrow", "normal", "wide"])
    focus = f"{rng.uniform(-15, 15):.2f} {rng.uniform(-40, 40):.2f}"
    return f"({body})(turn_neck {rng.uniform(-60, 60):.2f})(change_view {view})(change_focus {focus})(done)"


def until_think(link: Link) -> Iterator[str]:
    while (message := link.socket.recv(8192).rstrip(b"\0").decode()) != "(think)":
        if message.startswith(("(see ", "(sense_body ", "(fullstate ")):
            yield message


def record(port: int, steps: int) -> Iterator[tuple[int, list[str]]]:
    rng, links = random.Random(0), []
    for index in range(22):
        links.append(join(Seat("127.0.0.1", port, NAMES[index // 11], index % 11 + 1)))
        links[-1].socket.settimeout(10.0)
    with socket.socket(type=socket.SOCK_DGRAM) as trainer:
        trainer.settimeout(10.0)
        trainer.sendto(b"(init (version 19))\0", ("127.0.0.1", port + 1))
        trainer.connect(trainer.recvfrom(8192)[1])
        trainer.send(b"(change_mode play_on)\0")
        for step in range(-30, steps):
            x, y, index = rng.uniform(-57, 57), rng.uniform(-39, 39), step % 22
            trainer.send(f"(move (player {NAMES[index // 11]} {index % 11 + 1}) {x} {y})\0".encode())
            trainer.send(f"(move (ball) {x + 1} {y + 1} 0 {rng.uniform(-2, 2)} {rng.uniform(-2, 2)})\0".encode())
            for index, link in enumerate(links):
                messages = list(until_think(link))
                link.send(antics(rng))
                if step >= 0:
                    yield index, messages


def main(steps: int = 500, port: int = PORT, save: Path | None = None) -> None:
    with rcssserver(port, f"{TRAINING} coach=true"):
        recording = list(record(port, steps))
    if save:
        save.write_bytes(gzip.compress(json.dumps(recording[:: max(1, len(recording) // 60) | 1]).encode(), mtime=0))
    sim, findings = Simulator(), Findings()
    for index, messages in recording:
        compare_senses(sim, index, parse_step(messages, index, NAMES), findings)
    for what, count in findings.checked.items():
        print(f"{what}: {findings.agreement(what):.3%} of {count:,} agree", *findings.misses[what][:2], sep="\n    ")
    for who, shown in findings.noise.items():
        print(f"between 20 and 40 m the {who} gives details {statistics.fmean(shown):.1%} of the time")


if __name__ == "__main__":
    typer.run(main)
