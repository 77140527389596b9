"""One step as the page gets it. Truth is in the server's frame; what a player believes or draws is in his own."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import attrs
import numpy as np

from playbook.commands import Body, Command, View
from playbook.decision.trace import Trace
from playbook.modes import Mode
from playbook.snapshot import Flag, Snapshot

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


def command_words(command: Command) -> list[str]:
    body = Body(command.body)
    numbers: tuple[float, ...] = {
        Body.DASH: (command.power, command.direction),
        Body.KICK: (command.power, command.direction),
        Body.MOVE: (command.x, command.y),
    }.get(body, (command.direction,))
    if body == Body.DASH and numbers != (command.right_power, command.right_direction):
        numbers += (command.right_power, command.right_direction)
    channels = [
        body and " ".join([body.name.lower(), *(str(round(number)) for number in numbers)]),
        command.turns_neck and f"neck {command.neck:+z.0f}",
        command.view and f"view {View(command.view).name.lower()}",
        command.moves_focus and f"focus {command.focus_distance:+z.0f} {command.focus_direction:+z.0f}",
        command.points and f"point {command.point_direction:.0f}",
        command.attention and f"listen {command.attention if command.attention > 0 else 'off'}",
        command.speech and f"say “{command.speech.decode(errors='replace')}”",
    ]
    return [words for words in channels if isinstance(words, str)]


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
