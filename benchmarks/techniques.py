"""Each technique with the ball against the default team: `python benchmarks/techniques.py [GAMES [CYCLES]]`.

It plays the games of `playbook series --set ...` and prints the difference in expected goals with its interval.
"""

import sys
import tempfile
from pathlib import Path

from playbook import load_team
from playbook.decision.settings import configure
from playbook.experiments.series import Series
from playbook.experiments.sides import TeamSide
from playbook.experiments.statistics import compare
from playbook.experiments.venue import Venue
from playbook.experiments.workers import Workers
from playbook.kernels.warm import compile_missing

TECHNIQUES = [
    "Options.passing=direct",
    "Options.passing=safe_speed Talk.stamina_cycles=33",
    "Options.passing=receiver_selection",
    "Support.movement=forces Forces.to_ball=1 Forces.downfield=1",
    "Support.movement=shift",
    "Evaluator.circles=true",
    "Repertoire.add=Anticipate,CutOut",
    "Repertoire.add=Send,Cross",
    "Repertoire.add=Finish Repertoire.drop=Shoot",
    "Repertoire.add=Drive",
    "Repertoire.add=RunPattern",
    "Repertoire.add=Rescue",
    "Repertoire.add=Screen",
    "Options.chain=0",
]


def main(games=4, cycles=1000):
    team = load_team()
    compile_missing()
    with Workers() as workers:
        for settings in TECHNIQUES:
            sides = TeamSide.of(configure(team, (), settings.split())), TeamSide.of(team)
            with tempfile.TemporaryDirectory() as folder:
                standing = Series(sides, Venue(cycles=cycles, keep_logs=False)).play(games, Path(folder), workers)
            goals = [[side["expected_goals"][0] for side in game["measures"]] for game in standing.counted]
            effect, faults = compare([ours - theirs for ours, theirs in goals]), standing.as_json()["faults"][0]
            print(f"{settings}: {effect}; {len(goals)} games, {faults} faults", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
