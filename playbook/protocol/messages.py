"""The server's occasional messages: parameters, referee calls, type changes, advice and complaints."""

import math
import re

import attrs

from playbook.params import MAX_TYPES, UNKNOWN_TYPE, Params, PlayerType
from playbook.protocol.text import LARGEST
from playbook.records import Record
from playbook.senses import Advice, Call, Notice, TypeChange

_PAIR = re.compile(r"\((\w+) ([^\s()\"]+)\)")
_CALL = re.compile(r"\(hear (\d{1,9}) referee ([\w ]+)\)")
_ADVICE = re.compile(r'\(hear \d+ online_coach_(l|r)\w+ \(freeform "([^"]*)"\)')
_TYPE_CHANGE = re.compile(r"\(change_player_type (\d\d?)(?: (\d\d?))?\)")
_NEW_GOALIE = re.compile(r"\(change_player_type ([lr]) (\d\d?) goalie\)")
_COMPLAINT = re.compile(r"\((error|warning) (.*)\)")


@attrs.frozen
class Complaint:
    kind: str  # "error" or "warning"
    text: str


@attrs.frozen
class TimedCall:
    time: int
    call: Call


def _pairs(text: str) -> dict[str, float]:
    pairs = {}
    for name, word in _PAIR.findall(text):
        try:
            value = float(word)
        except ValueError:
            continue
        if math.isfinite(value) and abs(value) <= LARGEST:
            pairs[name] = value
    return pairs


def _assign(record: Record, pairs: dict[str, float]) -> None:
    for name in pairs.keys() & (record.dtype.names or ()):
        if (kind := type(getattr(record, name))) in (float, int, bool):
            setattr(record, name, kind(pairs[name]))


def read_parameters(text: str, params: Params) -> bool:
    """Copy a server_param, player_param or player_type message into `params`. False for any other message."""
    if text.startswith(("(server_param ", "(player_param ")):
        _assign(params, _pairs(text))
        params.player_types = max(1, min(params.player_types, MAX_TYPES))
    elif text.startswith("(player_type "):
        pairs = _pairs(text)
        if 0 <= (index := int(pairs.get("id", -1))) < MAX_TYPES:
            kinds: list[PlayerType] = [params.types[index], *([params.types[UNKNOWN_TYPE]] if index == 0 else [])]
            for kind in kinds:
                _assign(kind, pairs)
    else:
        return False
    return True


def read_message(text: str, side: str) -> Notice | TimedCall | Complaint | None:
    """What a message means to a client on side "l" or "r", or None if it means nothing to him."""
    if found := _CALL.match(text):
        return TimedCall(int(found[1]), Call(found[2]))
    if found := _TYPE_CHANGE.match(text):
        return TypeChange(found[2] is not None, int(found[1]), int(found[2]) if found[2] else None)
    if found := _NEW_GOALIE.match(text):
        return Call(f"new_goalie_{found[1]}_{found[2]}")
    if found := _ADVICE.match(text):
        return Advice(found[2]) if found[1] == side else None
    if found := _COMPLAINT.match(text):
        return Complaint(found[1], found[2])
    return None
