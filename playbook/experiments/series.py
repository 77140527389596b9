"""A series of games between two sides."""

import json
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.game import Game
from playbook.experiments.sides import CommandSide, Side, TeamSide, digest, engine_digest, named_apart
from playbook.experiments.statistics import Comparison, summarise
from playbook.experiments.store import Results, claimed, write_json
from playbook.experiments.table import Table, aligned
from playbook.experiments.venue import EMBEDDED, SERVE, Venue
from playbook.experiments.workers import Workers
from playbook.snapshot import TEAM_SIZE

MOST_GAMES = 100_000  # so that series with different seeds share no game
HOPELESS = 3  # a series stops if this many games fail and none has counted
Record = dict[str, Any]


def game_seed(seed: int, number: int) -> int:
    return (seed * MOST_GAMES + number) % 2**31


def short_digest(identity: dict[str, Any]) -> str:
    return digest({"": json.dumps(identity, sort_keys=True).encode()})[:8]


@attrs.frozen
class Series:
    sides: tuple[Side, Side] = attrs.field(converter=named_apart)
    venue: Venue = attrs.Factory(Venue)
    seed: int = 1

    def __attrs_post_init__(self) -> None:
        if self.venue.server == EMBEDDED and any(isinstance(side, CommandSide) for side in self.sides):
            raise PlaybookError("a start command needs a server: use --server rcssserver or --server serve")

    @property
    def names(self) -> list[str]:
        return [side.name for side in self.sides]

    def identity(self) -> dict[str, Any]:
        """All that must be the same for games to belong together."""
        ours = self.venue.server in (EMBEDDED, SERVE) or any(isinstance(side, TeamSide) for side in self.sides)
        left, right = (side.identity() for side in self.sides)
        framework = engine_digest() if ours else None
        return {"left": left, "right": right, **self.venue.identity(), "seed": self.seed, "framework": framework}

    def default_folder(self) -> Path:
        return Path("series", f"{'-vs-'.join(self.names)}-{short_digest(self.identity())}")

    def game(self, number: int) -> Game:
        return Game(self.sides, self.venue, number, game_seed(self.seed, number))

    def play(
        self,
        games: int,
        folder: Path,
        workers: Workers,
        on_game: Callable[[Record, bool], None] = lambda record, fresh: None,
        retry_failed: bool = False,
    ) -> "Standing":
        """Play those of games 1 to `games` that `folder` does not hold yet. `on_game` is told of the others too."""
        with claimed(folder / "series.json", self.identity()):
            results, standing, missing = Results(folder), Standing(self.names), []
            stored = {number: results.get(number) for number in range(1, games + 1)}
            retry_failed |= not any(record and not record["failure"] for record in stored.values())
            for number, record in stored.items():
                if record is None or (record["failure"] and retry_failed):
                    missing.append(number)
                else:
                    standing.records.append(record)
                    on_game(record, False)
            for game, outcome in workers.run(map(self.game, missing)):
                standing.records.append(record := results.put(game.number, outcome))
                on_game(record, True)
                if not standing.counted and len(standing.records) >= HOPELESS:
                    break
            if not standing.counted:
                raise PlaybookError(f"no game could be played (see {folder / 'failed'}):\n{standing.failures()}")
            standing.records.sort(key=lambda record: record["number"])
            write_json(folder / "summary.json", standing.as_json())
            return standing


@attrs.frozen
class Standing:
    names: list[str]
    records: list[Record] = attrs.Factory(list)

    @property
    def counted(self) -> list[Record]:
        return [record for record in self.records if not record["failure"]]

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
            **self.table().as_json(),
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
        return f"{self.table()}\n\n{aligned(rows)}"
