"""What a section of `python -m benchmarks` is given, and what it yields."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import attrs

from benchmarks.costs import Cost

if TYPE_CHECKING:
    from playbook.experiments.venue import Venue

FULL_MATCH = 6000  # cycles
LINEAR = 12.0  # the most that ten times the input may cost: ten times as much, and a fifth for noise


@attrs.frozen
class Figure:
    name: str
    value: float | None  # None if it could not be measured
    goal: float | None = None  # at most
    basis: str = ""  # the measurements behind the value, or why there are none
    unit: str = "times"

    @property
    def met(self) -> bool | None:
        return None if self.value is None or self.goal is None else self.value <= self.goal

    def as_json(self) -> dict[str, Any]:
        return attrs.asdict(self) | {"met": self.met}

    def __str__(self) -> str:
        if self.value is None:
            return f"{self.name}: NOT MEASURED: {self.basis}"
        goal = "" if self.goal is None else f", goal {self.goal:g} {'met' if self.met else 'MISSED'}"
        return f"{self.name}: {self.value:.2f} {self.unit}{goal}" + (f" ({self.basis})" if self.basis else "")


@attrs.frozen(eq=False)
class Bench:
    root: Path  # deleted after the run
    venue: "Venue"  # of the games on rcssserver
    games: int
    starts: dict[str, str | None]  # the peers' start commands, by their options

    def folder(self) -> Path:
        """A new and empty one."""
        return Path(tempfile.mkdtemp(dir=self.root))

    def scaled(self, usual: int) -> int:
        """The size of an input: `usual`, unless `--cycles` asks for a shorter run."""
        return max(1, usual * self.venue.cycles // FULL_MATCH)

    def growth(self, name: str, usual: int, cost_of: Callable[[int], Cost]) -> Figure:
        """The CPU for ten times an input over that for the input. `{}` in `name` stands for the two sizes."""
        size = self.scaled(usual)
        small, large = cost_of(size), cost_of(10 * size)
        return Figure(name.format(f"{10 * size:,} over {size:,}"), large.cpu / small.cpu, LINEAR, f"{large} / {small}")
