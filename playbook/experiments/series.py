"""A series of games between two sides."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.game import Game
from playbook.experiments.sides import CommandSide, Side, TeamSide, digest, engine_digest, named_apart
from playbook.experiments.standing import Record, Standing
from playbook.experiments.store import Results, claimed, write_json
from playbook.experiments.venue import EMBEDDED, SERVE, Venue
from playbook.experiments.workers import Workers

MOST_GAMES = 100_000  # so that series with different seeds share no game
HOPELESS = 3  # a series stops if this many games fail and none has counted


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
    ) -> Standing:
        """Play those of games 1 to `games` that `folder` does not hold yet. `on_game` is told of the others too."""
        with claimed(folder / "series.json", self.identity()):
            results, records, missing = Results(folder), [], []
            stored = {number: results.get(number) for number in range(1, games + 1)}
            retry_failed |= not any(record and not record["failure"] for record in stored.values())
            for number, record in stored.items():
                if record is None or (record["failure"] and retry_failed):
                    missing.append(number)
                else:
                    records.append(record)
                    on_game(record, False)
            for game, outcome in workers.run(map(self.game, missing)):
                records.append(record := results.put(game.number, outcome))
                on_game(record, True)
                if len(records) >= HOPELESS and all(each["failure"] for each in records):
                    break
            standing = Standing(self.names, sorted(records, key=lambda record: record["number"]))
            if not standing.counted:
                raise PlaybookError(f"no game could be played (see {folder / 'failed'}):\n{standing.failures()}")
            write_json(folder / "summary.json", standing.as_json())
            return standing
