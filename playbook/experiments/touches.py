"""Who played the ball, and when, read from a game's frames."""

from collections.abc import Iterable

import attrs
import numpy as np

from playbook.modes import LEFT, RIGHT, SHOOT_OUT, Mode
from playbook.protocol.logged_game import GameLog
from playbook.snapshot import TEAM_SIZE, Flag


@attrs.frozen
class Touch:
    frame: int  # the last before it
    player: int
    how: str  # "kick", "tackle" or "catch"
    hit: bool  # a tackle or catch may miss the ball

    @property
    def side(self) -> int:
        return side_of(self.player)


def side_of(player: int) -> int:
    return LEFT if player < TEAM_SIZE else RIGHT


def attempts(log: GameLog) -> list[Touch]:
    """The kicks, then the tackles, then the catches. A shoot-out has none."""
    players = log.frames["players"]
    in_match = ~np.isin(log.frames["mode"], [Mode.TIME_OVER, *SHOOT_OUT])
    return [
        Touch(frame, player, how, not players["flags"][frame + 1, player] & missed)
        for how, missed in (("kick", 0), ("tackle", Flag.TACKLE_MISSED), ("catch", Flag.CATCH_MISSED))
        for frame, player in np.argwhere((np.diff(players["counts"][how], axis=0) > 0) & in_match[:-1, None]).tolist()
    ]


def by_frame(tries: Iterable[Touch]) -> dict[int, list[Touch]]:
    """Those that met the ball, under the frame that first shows them, in order of frame."""
    touches: dict[int, list[Touch]] = {}
    for touch in sorted(tries, key=lambda each: each.frame):
        if touch.hit:
            touches.setdefault(touch.frame + 1, []).append(touch)
    return touches
