"""Belief error, its tails, and what perception, attention and speech cost.

    python -m benchmarks.perception [--cycles N] [--seed N]       a match of the default team in the simulator
    python -m benchmarks.perception --log GAME.rcg [--cycles N]   the right side of any logged game

With a log, the bodies move as they did in that game (its .rcl must lie beside it), while the senses, the necks, the
views and the speech are ours. That measures against any opponent's real play, and the same play every time.
"""

import argparse
import collections
import time
from collections.abc import Iterator
from pathlib import Path

import attrs
import numpy as np

from playbook import load_team
from playbook.experiments.belief_error import HOLDING, NEAR, belief_errors, mean_errors
from playbook.kernels.belief import BallTrack, Track
from playbook.kernels.warm import warm_up
from playbook.modes import RIGHT, Mode, mode_name
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log
from playbook.runtime.player import Player
from playbook.senses import Call
from playbook.sim.match import Match
from playbook.sim.physics import advance
from playbook.sim.sensors import sense
from playbook.sim.simulator import Simulator
from playbook.snapshot import PLAYERS, TEAM_SIZE, Snapshot

ROW = np.dtype([("ball", BallTrack.dtype), ("players", Track.dtype, (PLAYERS,))])
BODY_FIELDS = ("body", "power", "direction", "right_power", "right_direction", "x", "y")
Step = tuple[Simulator, list[Player]]


def simulated(team, seed: int) -> Iterator[Step]:
    match = Match(team, team, seed)
    while not match.over:
        match.step()
        yield match.sim, match.players[TEAM_SIZE:]


def replayed(team, seed: int, path: Path) -> Iterator[Step]:
    log = read_game_log(path)
    logged = {(step.time, step.stoppage): step.commands for step in read_command_log(path.with_suffix(".rcl"))}
    sim = Simulator(log.params, seed)
    sim.game.params = log.params
    players = [Player(team, RIGHT, number, log.params, strict=True) for number in range(1, TEAM_SIZE + 1)]
    state, mode = np.frombuffer(sim.state, Snapshot.dtype), None
    for frame in log.frames:
        bodies, now = state["players"][0], frame["players"]
        for index in np.flatnonzero(now["counts"]["tackle"] > bodies["counts"]["tackle"]):
            sim.game.athletes[index].tackle_expires = log.params.tackle_cycles - 1
        for field in ("time", "stoppage", "mode", "ball"):
            state[field] = frame[field]
        for field in ("flags", "type", "x", "y", "vx", "vy", "body", "stamina", "effort"):
            bodies[field] = now[field]
        for field in ("kick", "dash", "turn", "catch", "move", "tackle"):
            bodies["counts"][field] = now["counts"][field]
        sense(sim.game, True, False)
        previous, mode = mode, mode_name(int(frame["mode"]), int(frame["mode_side"]))
        sent = logged.get((frame["time"], frame["stoppage"]), {})
        for index, player in enumerate(players, TEAM_SIZE):
            if mode != previous:
                player.notify(Call(mode))
            player.belief.players[player.number - 1].type = now["type"][index]
            player.perceive(sim.senses[index])
            if command := sent.get((log.teams[1], player.number)):
                for field in BODY_FIELDS:
                    setattr(player.ctx.act, field, getattr(command, field))
            for habit in team.habits:
                habit(player.ctx)
            sim.commands[index] = player.ctx.act
        yield sim, players
        advance(sim.game, False)


def points(rows, x="x", y="y"):
    return rows[x] + 1j * rows[y]


def tails(truth, beliefs) -> dict[str, float]:
    """`beliefs` has a row per step and a column per player of the right side."""
    playing = truth["mode"] == Mode.PLAY_ON
    ball, velocity, bodies = -points(truth["ball"]), -points(truth["ball"], "vx", "vy"), -points(truth["players"])
    gap = abs(bodies[:, TEAM_SIZE:] - ball[:, None])
    near = (gap < NEAR) & playing[:, None]
    error = abs(points(beliefs["ball"]) - ball[:, None])
    speed_error = abs(points(beliefs["ball"], "vx", "vy") - velocity[:, None])
    kicks = np.flatnonzero(playing[1:-2] & (abs(velocity[1:-2] - 0.94 * velocity[:-3]) > 1.0)) + 1
    holders = np.argwhere(playing[:, None] & (gap < HOLDING))
    unknown = close = 0
    for step, holder in holders:
        tracks = beliefs["players"][step, holder, TEAM_SIZE:]
        for opponent in bodies[step, :TEAM_SIZE]:
            if abs(opponent - ball[step]) < NEAR:
                close += 1
                unknown += abs(points(tracks)[tracks["known"]] - opponent).min(initial=99.0) > 2.0
    return {
        "ball within 2 m": error[near & (gap < 2.0)].mean(),
        "its velocity": speed_error[near & (gap < 2.0)].mean(),
        "velocity in the cycle after a kick": speed_error[kicks][near[kicks]].mean(),
        "share of kicks not noticed at once": (speed_error[kicks][near[kicks]] > 0.5).mean(),
        "share not noticed a cycle later": (speed_error[kicks + 1][near[kicks]] > 0.5).mean(),
        "share of near balls lost or 3 m out": (~beliefs["ball"]["known"] | (error > 3.0))[near].mean(),
        "share of the holder's opponents 2 m out": unknown / max(close, 1),
    }


def costs(team, seed: int, cycles: int) -> dict[str, float]:
    """CPU microseconds per player and step within a match, where 22 players share the caches."""
    spent = collections.Counter()

    def timed(name, function):
        def call(*args):
            start = time.thread_time()
            function(*args)
            spent[name] += time.thread_time() - start

        return call

    habits = [timed(habit.__name__, habit) for habit in (*team.habits, _idle)]
    team = attrs.evolve(team, habits=habits, listen=timed("listen", team.listen))
    match = Match(team, team, seed)
    for player in match.players:
        player.perception.update = timed("perception", player.perception.update)
    match.play(cycles)
    clock = spent.pop("_idle")
    return {
        f"{name}, us": (seconds - clock * (name != "listen")) * 1e6 / (match.steps * PLAYERS)
        for name, seconds in spent.items()
    }


def _idle(ctx) -> None:
    """Timed like the others, to take off what the clock itself costs."""


def watch(steps: Iterator[Step], cycles: int):
    truth, beliefs, counts = bytearray(), bytearray(), collections.Counter()
    for sim, players in steps:
        truth += sim.state
        for player, senses in zip(players, sim.senses[TEAM_SIZE:], strict=True):
            beliefs += player.belief.ball
            beliefs += player.belief.players
            counts.update(steps=1, sees=senses.saw, heard=senses.speaker > 0)
        if sim.state.time >= cycles:
            break
    return np.frombuffer(truth, Snapshot.dtype), np.frombuffer(beliefs, ROW).reshape(-1, TEAM_SIZE), counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--log", type=Path)
    parser.add_argument("--cycles", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    team = load_team(Path(__file__).parents[1])
    warm_up()
    steps = replayed(team, args.seed, args.log) if args.log else simulated(team, args.seed)
    truth, beliefs, counts = watch(steps, args.cycles)
    figures = mean_errors(belief_errors(truth, beliefs[:, n], RIGHT, n + 1) for n in range(TEAM_SIZE))
    figures |= tails(truth, beliefs) | {
        f"{what} per step": counts[what] / counts["steps"] for what in ("sees", "heard")
    }
    if not args.log:
        figures |= costs(team, args.seed, min(args.cycles, 600))
    for name, value in figures.items():
        print(f"{name:<42}{value:.3f}")


if __name__ == "__main__":
    main()
