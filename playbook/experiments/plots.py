"""What the report's page draws for one team, gathered over any number of games. The team attacks towards +x."""

from collections import Counter, deque

import numpy as np

from playbook.experiments.events import Event, Kind, Story
from playbook.experiments.measures import team_slice
from playbook.modes import Mode
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.protocol.game_log import GameLog
from playbook.snapshot import TEAM_SIZE, Flag

CELLS = 30, 20
MOST_MARKS = 500  # the latest shots and turnovers are kept
_EXTENT = (-HALF_LENGTH, HALF_LENGTH), (-HALF_WIDTH, HALF_WIDTH)


class Plots:
    def __init__(self) -> None:
        self.shots: deque[Event] = deque(maxlen=MOST_MARKS)
        self.turnovers: deque[Event] = deque(maxlen=MOST_MARKS)
        self.links: Counter[tuple[int, int]] = Counter()  # complete passes, by passer and receiver
        self.ball_heat, self.player_heat = np.zeros(CELLS), np.zeros(CELLS)
        self._places = np.zeros((3, TEAM_SIZE))  # sums of x, y and 1, while in possession

    def add(self, log: GameLog, story: Story, side: int) -> None:
        self.shots += story.of(Kind.SHOT, side)
        self.turnovers += story.of(Kind.TURNOVER, side)
        self.links.update((event.number, event.receiver) for event in story.of(Kind.PASS, side) if event.receiver)
        ball, players = log.frames["ball"], log.frames["players"][:, team_slice(side)]
        live = log.frames["mode"] == Mode.PLAY_ON
        ours = live & (story.holder == side)
        x, y, standing = players["x"] * side, players["y"] * side, players["flags"] & Flag.STANDING != 0
        outfield = standing & live[:, None] & (players["flags"] & Flag.GOALIE == 0)
        self.ball_heat += np.histogram2d(ball["x"][ours] * side, ball["y"][ours] * side, CELLS, _EXTENT)[0]
        self.player_heat += np.histogram2d(x[outfield], y[outfield], CELLS, _EXTENT)[0]
        self._places += [(values * standing)[ours].sum(axis=0) for values in (x, y, 1.0)]

    @property
    def places(self) -> dict[int, tuple[float, float]]:
        """Each player's mean position while the team has the ball."""
        return {number: (x / n, y / n) for number, (x, y, n) in enumerate(self._places.T.tolist(), 1) if n}

    @staticmethod
    def cells(heat: np.ndarray[tuple[int, ...], np.dtype[np.float64]]) -> list[tuple[float, float, float]]:
        """(x, y, shade from 0 to 1) of the corner of each cell that was visited."""
        if not heat.any():
            return []
        shades = np.minimum(heat / np.quantile(heat[heat > 0], 0.98), 1.0)
        return [
            ((2 * i / CELLS[0] - 1) * HALF_LENGTH, (2 * j / CELLS[1] - 1) * HALF_WIDTH, shades[i, j])
            for i, j in np.argwhere(heat).tolist()
        ]
