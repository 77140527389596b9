"""Who marks whom, told from positions alone, so that any team's log will do."""

import numpy as np

from playbook.experiments.events import Story
from playbook.modes import Mode
from playbook.protocol.game_log import GameLog
from playbook.snapshot import TEAM_SIZE, Flag

TIGHT = 2.5  # metres from his man within which a player marks him
AWAY = 5.0  # metres from the ball; any nearer, and they are contesting it
SPELL = 5  # cycles in a row; any fewer, and he is passing by


def marking_cycles(log: GameLog, story: Story, ours: slice, theirs: slice, side: int) -> tuple[int, int]:
    """Of the cycles of open play with the ball theirs: those in which we mark a man, and those with two on one."""
    frames = log.frames
    if len(frames) < SPELL:
        return 0, 0
    defending = (frames["mode"] == Mode.PLAY_ON) & (story.holder == -side)
    players, ball = frames["players"], frames["ball"][defending]
    at = players["x"][defending] + 1j * players["y"][defending]
    outfield = players["flags"][defending] & (Flag.STANDING | Flag.GOALIE) == Flag.STANDING
    gaps = np.where(outfield[:, None, theirs], np.abs(at[:, ours, None] - at[:, None, theirs]), np.inf)
    man = gaps.argmin(axis=2)  # for each frame and each of us, the nearest of them
    from_ball = np.abs(np.take_along_axis(at[:, theirs], man, 1) - (ball["x"] + 1j * ball["y"])[:, None])
    close = (gaps.min(axis=2) < TIGHT) & (from_ball > AWAY) & outfield[:, ours]
    men = np.full((len(frames), TEAM_SIZE), -1, np.int8)
    men[defending] = np.where(close, man, -1)
    spells = np.lib.stride_tricks.sliding_window_view(men, SPELL, axis=0)
    marked = np.sort(np.where((spells == spells[..., :1]).all(axis=2), spells[..., 0], -1), axis=1)
    doubled = (marked[:, 1:] == marked[:, :-1]) & (marked[:, 1:] >= 0)
    return int(np.sum(marked[:, -1] >= 0)), int(np.sum(doubled.any(axis=1)))
