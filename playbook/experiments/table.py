"""Teams' measures over many games, and how they are shown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from playbook.experiments.measures import RESTART_NAMES, THIRDS, TURNOVER_CAUSES, Mean


class Row(NamedTuple):
    label: str  # indented if it is a part of the row above
    measure: str
    style: str = ".1f"
    share: str = ""  # a second measure, shown in brackets


def _parts(prefix: str, names: Iterable[str], share: str = "") -> list[Row]:
    return [
        Row(f"  {name.replace('_', ' ')}", f"{prefix}_{name}", share=share and f"{prefix}_{name}_{share}")
        for name in names
    ]


ROWS = [
    Row("goals", "goals", ".2f"),
    Row("expected goals", "expected_goals", ".2f"),
    Row("shots (mean quality)", "shots", share="shot_quality"),
    Row("  on goal", "shots_on_goal"),
    Row("box entries", "box_entries"),
    Row("attacking third entries", "third_entries"),
    Row("possession", "possession", ".1%"),
    Row("ball in their half", "territory", ".1%"),
    Row("passes (complete)", "passes", share="pass_completion"),
    Row("  forward", "forward_passes", share="forward_completion"),
    Row("turnovers", "turnovers"),
    *_parts("turnovers", THIRDS),
    *_parts("turnovers", TURNOVER_CAUSES),
    Row("tackles (hit)", "tackles", share="tackles_hit"),
    Row("marking cycles", "marking_cycles"),
    Row("  two markers on one", "double_marking", ".1%"),
    Row("restarts (kept)", "restarts", share="restarts_kept"),
    *_parts("restarts", RESTART_NAMES, "kept"),
    Row("fouls", "fouls"),
    Row("  yellow cards", "yellow_cards"),
    Row("  red cards", "red_cards", ".2f"),
    Row("offsides", "offsides"),
    Row("other offences", "faults"),
    Row("stamina", "stamina", ".0f"),
    Row("  time under 40%", "stamina_low", ".1%"),
    Row("  recovery drops", "recovery_drops"),
    Row("  capacity spent", "capacity_spent"),
    Row("missed cycles", "missed_share", ".2%"),
    Row("  players lost", "players_lost"),
]
MEASURES = [name for row in ROWS for name in (row.measure, row.share) if name]
_COUNTS = (".1f", ".2f")


def aligned(rows: Iterable[Sequence[str]]) -> str:
    rows = [["".join(c if c.isprintable() else "?" for c in cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Table:
    """The means of each team's measures, by its name."""

    def __init__(self) -> None:
        self.teams: dict[str, defaultdict[str, Mean]] = {}

    def add(self, team: str, measures: Mapping[str, Sequence[float]]) -> None:
        means = self.teams.setdefault(team, defaultdict(Mean))
        for name, ratio in measures.items():
            means[name].add(*ratio)

    def as_json(self) -> dict[str, Any]:
        def each(field: str) -> dict[str, Any]:
            return {
                team: {name: getattr(mean, field) for name, mean in means.items()} for team, means in self.teams.items()
            }

        return {"measures": each("value"), "standardErrors": each("error")}

    def rows(self) -> Iterator[list[str]]:
        """A heading, then a label and a cell for each team. Parts that are zero for all are left out."""
        games = {team: means["goals"].games for team, means in self.teams.items()}
        yield ["", *(team if count == 1 else f"{team} ({count} games)" for team, count in games.items())]
        for row in ROWS:
            if not row.label.startswith(" ") or any(means[row.measure].value for means in self.teams.values()):
                yield [row.label, *(_cell(row, means) for means in self.teams.values())]

    def __str__(self) -> str:
        return aligned(self.rows())


def _cell(row: Row, means: Mapping[str, Mean]) -> str:
    mean = means[row.measure]
    if mean.value is None:
        return "-"
    if mean.error is None:
        whole = row.style in _COUNTS and mean.value.is_integer()
        text = format(mean.value, ".0f" if whole else row.style)
    else:
        text = f"{mean.value:{row.style}} ±{mean.error:{row.style}}"
    share = means[row.share].value if row.share else None
    return text if share is None else f"{text} ({share:.0%})"
