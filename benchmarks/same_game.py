"""Do two teams play the same game on two servers? `python -m benchmarks.same_game LOGS_OF_ONE LOGS_OF_THE_OTHER`

Each is a folder of game logs. A line has the two means with their standard errors, and Welch's two-sided p.
"""

from collections import defaultdict
from pathlib import Path

import typer
from scipy import stats

from playbook.experiments.events import find_events
from playbook.experiments.measures import measure
from playbook.experiments.report import find_logs
from playbook.modes import LEFT, RIGHT
from playbook.protocol.game_log import read_game_log

MEASURES = ("goals", "passes", "pass_completion", "fouls", "yellow_cards", "offsides", "restarts", "tackles", "stamina")


def samples(folder: Path) -> dict[tuple[str, str], list[float]]:
    found = defaultdict(list)
    for log in map(read_game_log, find_logs([folder])):
        if log.finished:
            story = find_events(log)
            for side, team in zip((LEFT, RIGHT), log.teams, strict=True):
                measures = measure(log, story, side)
                for name in MEASURES:
                    found[name, team].append(measures[name].amount / (measures[name].base or 1.0))
    return found


def main(one: Path, other: Path) -> None:
    first, second = samples(one), samples(other)
    for key in sorted(first, key=lambda key: MEASURES.index(key[0])):
        means = [f"{stats.tmean(x):9.3f} ± {stats.sem(x):6.3f} (n = {len(x)})" for x in (first[key], second[key])]
        p = stats.ttest_ind(first[key], second[key], equal_var=False).pvalue
        print(f"{key[0]:16}{key[1]:16}{'  '.join(means)}  p = {p:.2f}")


if __name__ == "__main__":
    typer.run(main)
