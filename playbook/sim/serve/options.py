"""`server::name=value` and `player::name=value`, as rcssserver takes them."""

import difflib
import math
import re
from collections.abc import Iterable

import attrs

from playbook.errors import PlaybookError
from playbook.params import MAX_TYPES, Params
from playbook.protocol.server_parameters import (
    DEFAULT_TYPE_FIELDS,
    OTHER_PLAYER_PARAMETERS,
    OTHER_SERVER_PARAMETERS,
    PLAYER_FIELDS,
    SERVER_FIELDS,
)

_OPTION = re.compile(r"-{0,2}(server|player)::(\w+)\s*=\s*(?:'(.*)'|\"(.*)\"|(.*))", re.DOTALL)
_WORDS = {"true": 1.0, "on": 1.0, "false": 0.0, "off": 0.0}
_OTHERS = OTHER_SERVER_PARAMETERS | OTHER_PLAYER_PARAMETERS
_NAMES = {
    "server": {*SERVER_FIELDS, *DEFAULT_TYPE_FIELDS, *OTHER_SERVER_PARAMETERS, "random_seed"},
    "player": {*PLAYER_FIELDS, *OTHER_PLAYER_PARAMETERS},
}
# Of the names outside `Params`, those that may differ from the server's default. The last line's change nothing.
_FREE = re.compile(
    r"auto_mode|(|coach_|olcoach_)port|coach|coach_w_referee|(connect|kick_off|game_over)_wait|slow_down_factor"
    r"|(game|text)_log.*|log_date_format|max_monitors|start_goal_[lr]|team_[lr]_start|random_seed"
    r"|keepaway_log.*|log_times|profile|verbose|synch_micro_sleep|synch_offset|record_messages|send_comms"
)
_SIGNED = re.compile(r"min.*|half_time|stamina_capacity|goalie_max_moves|max_monitors|random_seed")
_POSITIVE = re.compile(r".*_(size|margin|speed_max)|ball_decay|maxpower|quantize_step.*|visible_angle|slow_down_factor")
_RANGES = {
    "player_types": (1, MAX_TYPES),
    "simulator_step": (1, 10_000),
    "say_msg_size": (0, 15),
    "player_decay": (0, 0.8),
    "game_log_version": (5, 6),
    "nr_normal_halfs": (0, 100),
    "nr_extra_halfs": (0, 100),
    "random_seed": (-(2**53), 2**53),
    **dict.fromkeys(("port", "coach_port", "olcoach_port"), (1, 65535)),
    **dict.fromkeys(("game_log_compression", "text_log_compression"), (0, 9)),
}


@attrs.define
class Options:
    params: Params = attrs.Factory(Params)
    others: dict[str, str] = attrs.Factory(lambda: dict(_OTHERS))  # the rest, as on the wire
    seed: int | None = None

    def number(self, name: str) -> int:
        return int(self.others[name])

    def text(self, name: str) -> str:
        return self.others[name][1:-1]

    def set(self, option: str) -> None:
        if not (match := _OPTION.fullmatch(option.strip())):
            raise PlaybookError(f"{option!r} is not of the form server::name=value or player::name=value")
        group, name, value = match[1], match[2], match[3] or match[4] or match[5] or ""
        if name not in _NAMES[group]:
            known = [f"{kind}::{name}" for kind, names in _NAMES.items() for name in names]
            close = difflib.get_close_matches(f"{group}::{name}", known, 1, 0.75)
            raise PlaybookError(f"unknown option {group}::{name}" + "".join(f"; did you mean {c}?" for c in close))
        if (group, name) == ("server", "random_seed"):
            self.seed = int(_number(name, value, int))
        elif name in _OTHERS:
            self._set_other(group, name, value)
        else:
            record = self.params.types[0] if name in DEFAULT_TYPE_FIELDS else self.params
            field = DEFAULT_TYPE_FIELDS.get(name, name)
            kind = type(getattr(record, field))
            setattr(record, field, kind(_number(name, value, kind)))

    def _set_other(self, group: str, name: str, value: str) -> None:
        default, free = _OTHERS[name], _FREE.fullmatch(name)
        if default.startswith('"'):
            value = f'"{value}"'
        else:
            value = f"{_number(name, value, int if free else float, checked=bool(free)):.16g}"
        if value != default and not free:
            raise PlaybookError(
                f"{group}::{name} can only be {default} here: the simulator does not model other values"
            )
        self.others[name] = value

    @property
    def announced(self) -> dict[str, str]:
        """`others` as clients and logs are told them: without this machine's folders and commands."""
        return {name: value for name, value in self.others.items() if not value.startswith('"')}


def _number(name: str, text: str, kind: type, checked: bool = True) -> float:
    try:
        value = _WORDS[text.lower()] if text.lower() in _WORDS else float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value) or (kind is not float and value % 1):
        wanted = {bool: "true or false", int: "a whole number", float: "a number"}[kind]
        raise PlaybookError(f"{name} must be {wanted}, not {text!r}")
    lowest = -1e6 if _SIGNED.fullmatch(name) else 1e-6 if _POSITIVE.fullmatch(name) else 0
    low, high = _RANGES.get(name, (lowest, 1 if kind is bool else 1e9))
    if checked and not low <= value <= high:
        raise PlaybookError(f"{name} must be between {low:g} and {high:g}, not {text}")
    return value


def read_options(options: Iterable[str]) -> Options:
    """Later ones win. The coaches' ports follow the players' unless they are given."""
    result = Options()
    result.others |= {"coach_port": "", "olcoach_port": ""}
    for option in options:
        result.set(option)
    for offset, name in enumerate(("coach_port", "olcoach_port"), 1):
        if not result.others[name]:
            result.set(f"server::{name}={result.number('port') + offset}")
    return result
