"""One `show` entry of a game log, text or JSON, scanned into a `Snapshot`.

Both formats are words followed by numbers. A word says which columns the next numbers fill, and a closing bracket
hands the columns to the ball or a player. Every field of a snapshot is one 8-byte column.
"""

import functools

import numpy as np

from playbook.kernels.jit import Bytes, Floats, Ints, kernel
from playbook.snapshot import PLAYERS, TEAM_SIZE, Counts, PlayerState, Snapshot

_NAMES = [*(PlayerState.dtype.names or ())[:-1], *(Counts.dtype.names or ())]
_WIDTH = len(_NAMES)
_NAMES += ["number", "time", "unused"]
_NUMBER, _TIME, _UNUSED = range(_WIDTH, _WIDTH + 3)
_X, _FIRST_COUNT = _NAMES.index("x"), _NAMES.index("kick")
_BALL_AT, _PLAYERS_AT = (Snapshot.dtype.fields[name][1] // 8 for name in ("ball", "players"))  # type: ignore[index]
_DEFAULTS = np.array([float(getattr(PlayerState(), name, 0)) for name in _NAMES[:_WIDTH]])
_SLOTS, _STRIDE = 260, 16  # the words' hash table; a slot holds the hash, whose turn it is, and the columns
_NOBODY, _BALL, _LEFT, _RIGHT = range(4)
_OPEN, _CLOSE, _OBJECT, _END_OBJECT, _MINUS, _POINT, _ZERO, _NINE, _A, _E, _X_LETTER, _Z, _UNDERSCORE = b"(){}-.09aexz_"

_PLAYER = "number type flags x y vx vy body neck"
_TEXT_WORDS = {
    "show": "time",
    "b": "x y vx vy",
    "l": _PLAYER,
    "r": _PLAYER,
    "h": "view_width",
    "fp": "focus_distance focus_direction",
    "s": "stamina effort recovery capacity",
    "c": " ".join(Counts.dtype.names or ()),
}
_JSON_WORDS = {name: name for name in _NAMES if name != "flags"} | {
    "unum": "number",
    "state": "flags",
    "vw": "view_width",
    "fdist": "focus_distance",
    "fdir": "focus_direction",
    "ball": "",
    "l": "",
    "r": "",
}
_OWNERS = {"b": _BALL, "ball": _BALL, "l": _LEFT, "r": _RIGHT}


def _key(word: str) -> int:
    return functools.reduce(lambda key, letter: (key * 131 + letter) & 0xFFFFFFFF, word.encode(), 0)


_VIEW_KEY, _HIGH_KEY, _SIDE_KEY = map(_key, ("v", "h", "side"))


def _word_table(words: dict[str, str]) -> Ints:
    table = np.full((_SLOTS, _STRIDE), _UNUSED)
    table[:, :2] = 0
    for word, columns in words.items():
        key = _key(word)
        row = [key, _OWNERS.get(word, _NOBODY), *map(_NAMES.index, columns.split())]
        assert not table[key % _SLOTS, 0], f"{word} shares its slot: choose another _SLOTS"
        table[key % _SLOTS, : len(row)] = row
    return table.ravel()


@kernel
def _scan(line: Bytes, words: Ints, is_json: bool, held: Floats, floats: Floats, ints: Ints) -> int:
    """Returns the time, or -1 if the entry is cut short or has no ball. `line` ends with a NUL."""
    i = depth = cursor = last = 0
    owner, has_ball, previous = _NOBODY, False, 0
    for player in range(PLAYERS):
        ints[_PLAYERS_AT + player * _WIDTH] = 0
    for column in range(_WIDTH):
        held[column] = _DEFAULTS[column]
    held[_TIME] = -1.0
    while i < len(line) - 1:
        c = int(line[i])
        if _ZERO <= c <= _NINE:
            value, scale, sign = 0.0, 1.0, -1.0 if i and line[i - 1] == _MINUS else 1.0
            if line[i + 1] == _X_LETTER:
                i += 2
                while line[i] >= _ZERO:
                    value = value * 16 + (line[i] - _ZERO if line[i] <= _NINE else (line[i] | 32) - _A + 10)
                    i += 1
            fraction = False
            while _ZERO <= line[i] <= _NINE or line[i] == _POINT:
                if line[i] == _POINT:
                    fraction = True
                else:
                    value = value * 10 + (line[i] - _ZERO)
                    scale *= 10.0 if fraction else 1.0
                i += 1
            if line[i] == _E and i + 2 < len(line):
                step, exponent = 10.0 if line[i + 1] == _MINUS else 0.1, 0.0
                i += 1 if _ZERO <= line[i + 1] <= _NINE else 2
                while _ZERO <= line[i] <= _NINE:
                    exponent = exponent * 10 + (line[i] - _ZERO)
                    i += 1
                scale *= step**exponent
            if cursor < last:
                value /= scale
                held[words[cursor]] = 0.0 + sign * value if value < 1e9 else 0.0
                cursor += 1
        elif _A <= c <= _Z:
            key = 0
            while _A <= line[i] <= _Z or line[i] == _UNDERSCORE:
                key = (key * 131 + line[i]) & 0xFFFFFFFF
                i += 1
            if not is_json and previous == _VIEW_KEY:  # `(v l 90)`: low view quality, not the left side
                key = _HIGH_KEY
            slot = key % _SLOTS * _STRIDE
            cursor, last = slot + 2, slot + _STRIDE
            if words[slot] != key or (words[slot + 1] and owner and not is_json):
                last = 0
            elif words[slot + 1] == _BALL or (words[slot + 1] and (not is_json or previous == _SIDE_KEY)):
                owner = words[slot + 1]
            previous = key
        else:
            i += 1
            depth += (c in (_OPEN, _OBJECT)) - (c in (_CLOSE, _END_OBJECT))
            if owner and (c == _END_OBJECT or (c == _CLOSE and depth == 1)):
                if owner == _BALL:
                    has_ball = True
                    for column in range(4):
                        floats[_BALL_AT + column] = held[_X + column]
                elif 1 <= held[_NUMBER] <= TEAM_SIZE:
                    at = _PLAYERS_AT + ((owner - _LEFT) * TEAM_SIZE + int(held[_NUMBER]) - 1) * _WIDTH
                    for column in range(_WIDTH):
                        if _X <= column < _FIRST_COUNT:
                            floats[at + column] = held[column]
                        else:
                            ints[at + column] = int(held[column])
                owner = _NOBODY
    return int(held[_TIME]) if has_ball and depth == 0 else -1


class ShowScanner:
    """Writes the ball and the players of each entry into `snapshot`, leaving its other fields alone."""

    def __init__(self, snapshot: Snapshot, is_json: bool) -> None:
        words = _word_table(_JSON_WORDS if is_json else _TEXT_WORDS)
        columns = np.frombuffer(memoryview(snapshot), np.float64)
        self._arguments = words, is_json, np.zeros(len(_NAMES)), columns, columns.view(np.int64)

    def scan(self, entry: bytes) -> int:
        """The entry's time, or -1 if it is not whole."""
        return _scan(np.frombuffer(bytearray(entry + b"\0"), np.uint8), *self._arguments)
