"""What only a recording tells: where players' time went, how their plans ended, and how wrong their beliefs were."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from playbook.experiments.belief_error import KEYS, recorded_error
from playbook.experiments.events import Kind, Story
from playbook.experiments.measures import Mean
from playbook.protocol.game_log import GameLog
from playbook.runtime.recording.reader import Recording

ENDINGS = ("success", "failure", "replaced", "fault")
_BALL_EVENTS = {Kind.PASS: "passes", Kind.SHOT: "shots", Kind.TURNOVER: "turnovers"}
_BALL_COLUMNS = ("passes", "complete", "shots", "goals", "turnovers")


class Insight:
    """Of one team, over any number of recordings."""

    def __init__(self) -> None:
        self.plans: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.errors = {key: Mean() for key in KEYS}

    def add(self, recording: Recording, side: int, log: GameLog | None, story: Story | None) -> None:
        """A pass, shot or turnover is put down to the plan that made the player's last touch."""
        for player in recording.players.values():
            if player.side != side:
                continue
            for plan, count in Counter(step.plan for step in player.steps).items():
                self.plans[plan or "(none)"]["steps"] += count
            for step in player.steps:
                for plan, ending in step.ended:
                    self.plans[plan][ending] += 1
            plan_at = {step.time: step.plan for step in player.steps}
            for event in story.events if story else ():
                if event.kind in _BALL_EVENTS and (event.side, event.number) == (side, player.number):
                    counts = self.plans[plan_at.get(event.touched) or "(none)"]
                    counts[_BALL_EVENTS[event.kind]] += 1
                    counts["complete"] += event.outcome == "complete"
                    counts["goals"] += event.outcome == "goal"
        if log is not None:
            for key, error in recorded_error(recording, side, log.frames).items():
                if error is not None:
                    self.errors[key].add(error)

    def as_json(self) -> dict[str, Any]:
        columns = "steps", *ENDINGS, *_BALL_COLUMNS
        return {
            "plans": {plan: {column: counts[column] for column in columns} for plan, counts in self.plans.items()},
            "belief_error": {key: mean.value for key, mean in self.errors.items()},
        }

    def plan_rows(self) -> Iterator[list[str]]:
        total = sum(counts["steps"] for counts in self.plans.values())
        yield ["plan", "time", *ENDINGS, *_BALL_COLUMNS]
        for plan, counts in sorted(self.plans.items(), key=lambda item: -item[1]["steps"]):
            numbers = (str(counts[column] or "") for column in (*ENDINGS, *_BALL_COLUMNS))
            yield [plan, f"{counts['steps'] / total:.1%}", *numbers]

    def error_rows(self) -> Iterator[list[str]]:
        yield ["belief", *(key.replace("_", " ") for key in KEYS)]
        yield ["mean error", *("-" if mean.value is None else f"{mean.value:.3f}" for mean in self.errors.values())]
