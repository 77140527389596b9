"""One step as the page gets it. Truth is in the server's frame; what a player believes or draws is in his own."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import attrs
import numpy as np

from playbook.commands import Command
from playbook.decision.trace import Trace
from playbook.modes import Mode
from playbook.snapshot import Flag, Snapshot
from playbook.testing.report import command_words

Json: TypeAlias = dict[str, Any]

_SHOWN = ("x", "y", "vx", "vy", "body", "neck", "view_width", "focus_distance", "focus_direction", "stamina", "type")
_MARKS = {
    "goalie": Flag.GOALIE,
    "kicking": Flag.KICK | Flag.CATCH,
    "down": Flag.TACKLE | Flag.TACKLE_MISSED | Flag.FOULED,
    "booked": Flag.YELLOW_CARD,
}


def truth_json(truth: Snapshot) -> Json:
    players = [
        {name: getattr(player, name) for name in _SHOWN}
        | {"marks": [mark for mark, bits in _MARKS.items() if player.flags & bits]}
        if player.flags & Flag.STANDING.value and not player.flags & Flag.RED_CARD.value
        else None
        for player in truth.players
    ]
    return {
        "time": truth.time,
        "stoppage": truth.stoppage,
        "mode": Mode(truth.mode).name.lower(),
        "side": truth.mode_side,
        "score": list(truth.score),
        "penalties": list(truth.penalty_score) if any(truth.penalty_score) or any(truth.penalty_miss) else None,
        "ball": {name: getattr(truth.ball, name) for name in ("x", "y", "vx", "vy")},
        "players": players,
    }


def _plain(row: Any) -> Any:
    if row.ndim:
        return [_plain(item) for item in row]
    return {name: _plain(row[name]) for name in row.dtype.names} if row.dtype.names else row.item()


def _brief(trace: Trace) -> Json:
    target = next((drawing.numbers for drawing in reversed(trace.drawings) if drawing.kind == "target"), None)
    best = sorted(trace.options, key=lambda option: -option.value)[:3]
    brief = {"state": trace.state, "role": trace.role, "plan": trace.plan, "faulty": bool(trace.faults)}
    return brief | {"target": target, "kicks": [option._asdict() for option in best]}


def squad_json(traces: Mapping[int, Trace]) -> Json:
    return {str(index): _brief(trace) for index, trace in traces.items()}


def detail_json(trace: Trace, command: Command, belief: np.void | None = None, heard: Iterable[str] = ()) -> Json:
    """All about the selected player."""
    detail = {
        name: [item._asdict() if hasattr(item, "_asdict") else item for item in value]
        if isinstance(value, list)
        else value
        for name, value in attrs.asdict(trace, recurse=False).items()
    }
    return detail | {
        "command": command_words(command),
        "belief": None if belief is None else _plain(belief),
        "heard": list(heard),
    }
