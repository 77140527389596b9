"""Step the simulator through games that rcssserver played: `python -m benchmarks.fidelity GAME.rcg...`

Each game log needs its command log (`.rcl`) beside it.
"""

import statistics
from pathlib import Path

import typer

from benchmarks.log_fidelity import Findings, replay_logs
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log


def main(games: list[Path], show: int = typer.Option(0, help="How many misses of each kind to list.")) -> None:
    total = Findings()
    for game in games:
        found = replay_logs(read_game_log(game), read_command_log(game.with_name(game.name.replace(".rcg", ".rcl"))))
        total.checked += found.checked
        for what in found.checked:
            total.misses[what] += [f"{game.name}: {miss}" for miss in found.misses[what]]
        for what, shares in found.noise.items():
            total.noise[what] += shares
    for what, count in total.checked.items():
        print(f"{what}: {total.agreement(what):.4%} of {count:,} agree ({len(total.misses[what])} do not)")
        for miss in total.misses[what][:show]:
            print("   ", miss)
    for what, shares in total.noise.items():
        print(f"noise on the {what}: {statistics.fmean(shares):.3f} of its bound on average (the simulator's is 0.5)")


if __name__ == "__main__":
    typer.run(main)
