"""Writing a game log (`.rcg`, text versions 5 and 6), and the frames that a monitor is sent."""

import operator
from collections.abc import Callable, Mapping

import numpy as np

from playbook.errors import PlaybookError
from playbook.modes import Mode, mode_name
from playbook.params import Params
from playbook.protocol.server_parameters import parameter_messages
from playbook.snapshot import PLAYERS, TEAM_SIZE, Counts, PlayerState, Snapshot

VERSIONS = (5, 6)
_COUNTS = Counts.dtype.names or ()
_FIELDS = [*(PlayerState.dtype.names or ())[:-1], *_COUNTS]  # each is one 8-byte column of a snapshot
_WHOLE = {"flags", "type", *_COUNTS}
_BALL_AT, _PLAYERS_AT = (Snapshot.dtype.fields[name][1] // 8 for name in ("ball", "players"))  # type: ignore[index]


class ShowWriter:
    """The ball and the players of a snapshot as one formatting operation."""

    def __init__(self, version: int) -> None:
        focus, counts = (["focus_distance", "focus_direction"], _COUNTS) if version >= 6 else ([], _COUNTS[:-1])
        fields = ["type", "flags", "x", "y", "vx", "vy", "body", "neck", "view_width", *focus]
        fields += ["stamina", "effort", "recovery", "capacity", *counts]
        player = "%d %#x %g %g %g %g %g %g (v h %g)" + " (fp %g %g)" * bool(focus)
        player += " (s %g %g %g %g) (c" + " %d" * len(counts) + ")"
        self._template = "((b) %g %g %g %g)" + "".join(
            f" (({'lr'[index // TEAM_SIZE]} {index % TEAM_SIZE + 1}) {player})" for index in range(PLAYERS)
        )
        cells = [(column, "x") for column in range(_BALL_AT, _BALL_AT + 4)]
        cells += [
            (_PLAYERS_AT + index * len(_FIELDS) + _FIELDS.index(name), name)
            for index in range(PLAYERS)
            for name in fields
        ]
        reals, wholes = [cell for cell in cells if cell[1] not in _WHOLE], [cell for cell in cells if cell[1] in _WHOLE]
        self._reals, self._wholes = np.array([at for at, _ in reals]), np.array([at for at, _ in wholes])
        self._scales = np.array([1e6 if name in ("effort", "recovery") else 1e4 for _, name in reals])
        places = {cell: place for place, cell in enumerate(reals + wholes)}
        self._arrange = operator.itemgetter(*(places[cell] for cell in cells))

    def __call__(self, snapshot: Snapshot) -> str:
        columns = np.frombuffer(memoryview(snapshot), np.float64)
        reals = np.rint(columns[self._reals] * self._scales) / self._scales + 0.0
        values: tuple[float, ...] = self._arrange(reals.tolist() + columns.view(np.int64)[self._wholes].tolist())
        return self._template % values


def standing(names: tuple[str, str], snapshot: Snapshot) -> str:
    """The teams and the score, as in a log's `team` line."""
    text = f"{names[0] or 'null'} {names[1] or 'null'} {snapshot.score[0]} {snapshot.score[1]}"
    (left, right), (left_misses, right_misses) = snapshot.penalty_score[:], snapshot.penalty_miss[:]
    return f"{text} {left} {left_misses} {right} {right_misses}" if left + right + left_misses + right_misses else text


class GameLogWriter:
    """Give it every step's snapshot. As on the server, the waits before a half and after the end are left out."""

    def __init__(
        self, write: Callable[[str], object], params: Params, version: int = 6, others: Mapping[str, str] | None = None
    ) -> None:
        if version not in VERSIONS:
            raise PlaybookError(f"game logs are written in version 5 or 6, not {version}")
        self._write, self._show = write, ShowWriter(version)
        self._mode, self._standing = (-1, 0), ""
        messages = parameter_messages(params, {**(others or {}), "game_log_version": str(version)})
        write("\n".join([f"ULG{version}", *messages, ""]))

    def add(self, snapshot: Snapshot, names: tuple[str, str]) -> None:
        time, mode = snapshot.time, (snapshot.mode, snapshot.mode_side)
        if mode[0] == Mode.BEFORE_KICK_OFF or mode[0] == self._mode[0] == Mode.TIME_OVER:
            return
        if mode != self._mode:
            self._mode = mode
            self._write(f"(playmode {time} {mode_name(*mode)})\n")
        if (teams := standing(names, snapshot)) != self._standing:
            self._standing = teams
            self._write(f"(team {time} {teams})\n")
        self._write(f"(show {time} {self._show(snapshot)})\n")
