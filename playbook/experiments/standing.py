"""What the games of a series add up to."""

import functools
from collections import defaultdict
from typing import Any

import attrs

from playbook.experiments.statistics import Comparison, summarise
from playbook.experiments.table import Table, aligned
from playbook.snapshot import TEAM_SIZE

Record = dict[str, Any]


@attrs.frozen
class Standing:
    names: list[str]
    records: list[Record]

    @property
    def counted(self) -> list[Record]:
        return [record for record in self.records if not record["failure"]]

    @functools.cached_property
    def table(self) -> Table:
        table = Table()
        for record in self.counted:
            for name, measures in zip(self.names, record["measures"], strict=True):
                table.add(name, measures)
        return table

    def cpu(self) -> dict[str, dict[str, float]]:
        """Mean seconds a game of each program, and for a side the milliseconds per player and step once connected."""
        cpu: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        counted = self.counted
        for record in counted:
            for name, seconds in record["cpu"].items():
                cpu[name]["secondsPerGame"] += seconds / len(counted)
                if name in self.names:
                    each = (seconds - record["startUpCpu"][name]) / (TEAM_SIZE * record["steps"])
                    cpu[name]["msPerPlayerStep"] += 1000 * each / len(counted)
        return {name: dict(figures) for name, figures in cpu.items()}

    def failures(self) -> str:
        return "\n".join(f"game {each['number']}: {each['failure']}" for each in self.records if each["failure"])

    def as_json(self) -> dict[str, Any]:
        counted = self.counted
        scores = [record["score"] for record in counted]
        return {
            **summarise(self.names, scores, sum(record["seconds"] for record in counted)),
            "teams": self.names,
            "scores": scores,
            "failed": [{"game": each["number"], "reason": each["failure"]} for each in self.records if each["failure"]],
            "faults": [sum(record["faults"][index] for record in counted) for index in (0, 1)],
            "cpu": self.cpu(),
            **self.table.as_json(),
        }

    def __str__(self) -> str:
        result = self.as_json()
        difference, rate, tally = result["goalDifference"], result["winRate"], result["results"]
        cpu = [
            f"{name} {each['secondsPerGame']:.1f} s"
            + (f" ({each['msPerPlayerStep']:.3f} ms per player and step)" if name in self.names else "")
            for name, each in result["cpu"].items()
        ]
        rows = [
            ["mean score", result["summary"]],
            ["games", f"{result['games']}, which took {result['totalDuration']} in all"],
            ["won, drawn, lost", f"{tally['winsLeft']}, {tally['ties']}, {tally['winsRight']}"],
            ["win rate", "{:.0%}, 95% interval {:.0%} to {:.0%}".format(rate["left"], *rate["interval95"])],
            [
                "goal difference",
                str(Comparison(difference["mean"], difference["interval95"], result["twoSidedPValue"])),
            ],
            ["CPU a game", ", ".join(cpu)],
            *(
                ["faults", f"{count} in the code of {name}; the games' .txt files have the tracebacks"]
                for name, count in zip(self.names, result["faults"], strict=True)
                if count
            ),
            *(["not counted", f"game {each['game']}: {each['reason'].splitlines()[-1]}"] for each in result["failed"]),
            ["verdict", f"{result['verdict']} (two-sided paired t-test, 5% level)"],
        ]
        return f"{self.table}\n\n{aligned(rows)}"
