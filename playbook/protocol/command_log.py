"""Reading a command log (`.rcl`): what each player sent and what the referee said, step by step."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

import attrs

from playbook.commands import Body, Command, View
from playbook.errors import PlaybookError
from playbook.protocol.log_file import log_lines

MAX_LINES = 2_000_000  # a match has about 170,000
_LINE = re.compile(rb"(\d{1,9})(?:,(\d{1,9}))?\s+(?:Recv (\S+)_(\d{1,2}): (.*)|\(referee (\w+)\)|.*)")
COMMAND = re.compile(rb'\((\w+) *("[^"]*"|(?:\([^()]*\)|[^()])*)\)')
_LEG = re.compile(rb"\(([lr])\w* +([^()]*)\)")
_BODIES = {body.name.lower().encode(): body for body in Body}


@attrs.define
class LoggedStep:
    """The commands that turn the frame at this time and stoppage into the next one."""

    time: int
    stoppage: int
    commands: dict[tuple[str, int], Command] = attrs.Factory(dict)  # by team name and number; values as sent
    calls: list[str] = attrs.Factory(list)  # the referee's words, such as `goal_l_1`


def _numbers(text: bytes) -> tuple[float, float]:
    first, *rest = text.split()
    return float(first), float(rest[0]) if rest else 0.0


def _read_body(command: Command, body: Body, text: bytes) -> None:
    if body == Body.DASH:
        legs = dict(_LEG.findall(text)) or {b"l": text, b"r": text}
        command.power, command.direction = _numbers(legs.get(b"l", b"0"))
        command.right_power, command.right_direction = _numbers(legs.get(b"r", b"0"))
    elif body == Body.KICK:
        command.power, command.direction = _numbers(text)
    elif body == Body.MOVE:
        command.x, command.y = _numbers(text)
    else:
        command.direction, command.foul = float(text.split()[0]), text.endswith((b"on", b"true"))
    command.body = body


def read_command(command: Command, name: bytes, text: bytes) -> None:
    """Add one match of `COMMAND` to what the player has sent in this step."""
    if name in _BODIES:
        if not command.body:
            _read_body(command, _BODIES[name], text)
    elif name == b"turn_neck" and not command.turns_neck:
        command.neck, command.turns_neck = float(text), True
    elif name == b"change_view":
        command.view = View[text.split()[0].decode().upper()]
    elif name == b"change_focus":
        (command.focus_distance, command.focus_direction), command.moves_focus = _numbers(text), True
    elif name == b"pointto" and text != b"off":
        (command.point_distance, command.point_direction), command.points = _numbers(text), True
    elif name == b"attentionto":
        command.attention = -1 if text == b"off" or text.startswith(b"opp") else int(text.split()[1])
    elif name == b"say":
        command.speech = text.strip(b'"')


def read_command_log(path: Path | str) -> Iterator[LoggedStep]:
    """Plain or gzipped, whole or cut short. As on the server, a player's first body command of a step counts."""
    step = None
    for line in log_lines(Path(path), MAX_LINES):
        if not (match := _LINE.match(line)):
            if step is None:
                raise PlaybookError(f"{path}: not a command log: it does not start with a time")
            continue
        time, stoppage, team, number, datagram, call = match.groups()
        moment = int(time), int(stoppage or 0)
        if step is None or moment != (step.time, step.stoppage):
            if step is not None:
                yield step
            step = LoggedStep(*moment)
        if call:
            step.calls.append(call.decode())
        elif team:
            command = step.commands.setdefault((team.decode(errors="replace"), int(number)), Command())
            with contextlib.suppress(ValueError, LookupError):  # the server, too, drops the rest of a bad datagram
                for name, text in COMMAND.findall(datagram[:8192]):
                    read_command(command, name, text)
    if step is not None:
        yield step
