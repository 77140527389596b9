"""What the timeline shows: the game's events, faults, and one player's plans and states."""

from collections.abc import Iterable

from playbook.experiments.events import Event, Kind, find_events
from playbook.modes import LEFT
from playbook.protocol.logged_game import GameLog
from playbook.viewer.frames import Json

MAX_FAULTS = 2000
_MARKED = {
    Kind.GOAL: "goal",
    Kind.SHOT: "shot",
    Kind.TURNOVER: "turnover",
    Kind.RESTART: "restart",
    Kind.CARD: "card",
}


def _describe(event: Event, names: tuple[str, str]) -> str:
    what = event.detail.replace("_", " ") if event.kind is Kind.RESTART else event.kind.value
    who = f"{names[event.side != LEFT]} {event.number or ''}".strip()
    return f"{what.capitalize()}: {who}" + (f", {event.outcome}" if event.outcome else "")


def game_marks(log: GameLog, first: int = 0) -> list[Json]:
    """`first` is the index of the log's first frame."""
    return [
        {"index": first + event.frame, "kind": _MARKED[event.kind], "side": event.side, "text": text}
        for event in (find_events(log).events if len(log.frames) else [])
        if event.kind in _MARKED and (text := _describe(event, log.teams))
    ]


def fault_mark(index: int, player: int, number: int, sources: Iterable[str]) -> Json:
    return {
        "index": index,
        "kind": "fault",
        "player": player,
        "text": f"Fault in {', '.join(sources)}: player {number}",
    }


def switches(steps: Iterable[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    """Of (index, state, plan) for each step, those at which the state or the plan is new."""
    found: list[tuple[int, str, str]] = []
    for step in steps:
        if step[1] and (not found or found[-1][1:] != step[1:]):
            found.append(step)
    return found
