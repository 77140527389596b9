"""The game as the referee handles it: the things on the pitch, and ways to put them elsewhere."""

import math
import random
from collections.abc import Callable, Iterator

from playbook.kernels.motion import kick_radius
from playbook.modes import LEFT, NEUTRAL, RIGHT, Mode
from playbook.params import PlayerType
from playbook.pitch import (
    CENTRE_CIRCLE,
    GOAL_AREA_X,
    GOAL_AREA_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    MARGIN,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
)
from playbook.sim.game import NOBODY, STANDING, Game
from playbook.sim.physics import HAIR, POST_RADIUS, collide
from playbook.snapshot import PLAYERS, TEAM_SIZE, PlayerState

Spot = tuple[float, float]
INDICES = {LEFT: range(TEAM_SIZE), RIGHT: range(TEAM_SIZE, PLAYERS), NEUTRAL: range(PLAYERS)}
FENCE_X, FENCE_Y = HALF_LENGTH + MARGIN, HALF_WIDTH + MARGIN


def side_of(index: int) -> int:
    return LEFT if index < TEAM_SIZE else RIGHT


def number_of(index: int) -> int:
    return index % TEAM_SIZE + 1


def sign(value: float) -> int:
    return 1 if value > 0.0 else -1


def within(x: float, y: float, half_length: float = HALF_LENGTH, half_width: float = HALF_WIDTH) -> Spot:
    return min(max(x, -half_length), half_length), min(max(y, -half_width), half_width)


def out_of_penalty_area(side: int, x: float, y: float) -> Spot:
    """A spot in that side's penalty area goes to the area's corner. NEUTRAL means either."""
    if abs(x) >= PENALTY_AREA_X and abs(y) <= PENALTY_AREA_Y and side * x <= 0.0:
        return sign(x) * (PENALTY_AREA_X - HAIR), sign(y) * (PENALTY_AREA_Y + HAIR)
    return x, y


def out_of_goal_area(x: float, y: float) -> Spot:
    return (sign(x) * (GOAL_AREA_X - HAIR), y) if abs(x) >= GOAL_AREA_X and abs(y) <= GOAL_AREA_Y else (x, y)


def distance(player: PlayerState, spot: Spot) -> float:
    return math.hypot(player.x - spot[0], player.y - spot[1])


def on_circle(player: PlayerState, centre: Spot, radius: float) -> Spot:
    """The point of the circle that is nearest to the player."""
    dx, dy = (player.x - centre[0], player.y - centre[1]) if distance(player, centre) else (1.0, 1.0)
    scale = radius / math.hypot(dx, dy)
    return centre[0] + scale * dx, centre[1] + scale * dy


class Field:
    def __init__(self, game: Game, rng: random.Random) -> None:
        self.game, self.rng = game, rng
        self.params, self.state, self.ball = game.params, game.state, game.state.ball
        self.players, self.athletes = list(game.state.players), list(game.athletes)
        self.types = list(game.params.types)
        self.on_touch: Callable[[int], None] = lambda index: None

    @property
    def spot(self) -> Spot:
        return self.ball.x, self.ball.y

    def present(self, side: int) -> Iterator[tuple[int, PlayerState]]:
        players = self.players
        return ((index, players[index]) for index in INDICES[side] if players[index].flags & STANDING)

    def kind(self, player: PlayerState) -> PlayerType:
        return self.types[player.type]

    def can_kick(self, player: PlayerState) -> bool:
        return distance(player, self.spot) <= kick_radius(self.params, self.kind(player))

    def place_ball(self, x: float, y: float) -> None:
        ball, game = self.ball, self.game
        ball.x, ball.y, ball.vx, ball.vy = x, y, 0.0, 0.0
        game.ball_ax, game.ball_ay, game.holder = 0.0, 0.0, NOBODY

    def refresh(self, player: PlayerState) -> None:
        player.stamina, player.capacity = self.params.stamina_max, self.params.stamina_capacity
        player.effort, player.recovery = self.kind(player).effort_max, 1.0

    def bench(self, index: int, flags: int) -> None:
        """Put a player beside the pitch, where he stands when he arrives and after he has left."""
        player = self.players[index]
        player.x, player.y = -3.0 * number_of(index) * side_of(index), -HALF_WIDTH - 3.0
        player.vx, player.vy, player.flags = 0.0, 0.0, flags
        if self.game.holder == index:
            self.game.holder = NOBODY

    def collide(self) -> None:
        touching = collide(self.game, False)
        while touching:
            for index in range(PLAYERS):
                if touching >> index & 1:
                    self.on_touch(index)
            touching = collide(self.game, True)

    def ball_in_penalty_area(self, side: int) -> bool:
        x, y, size = self.ball.x, self.ball.y, self.params.ball_size
        return (
            side * x <= 0.0
            and PENALTY_AREA_X - size <= abs(x) <= HALF_LENGTH + size
            and abs(y) <= PENALTY_AREA_Y + size
        )

    def ball_entered_goal(self, came_from: Spot) -> bool:
        (x0, y0), (x, y) = came_from, self.spot
        line, mouth = HALF_LENGTH + self.params.ball_size, 0.5 * self.params.goal_width + POST_RADIUS
        if not abs(x0) <= line < abs(x) or (abs(y0) > mouth and abs(x0) > HALF_LENGTH):
            return False
        return abs(y0 + (y - y0) * (sign(x) * line - x0) / (x - x0)) <= mouth

    def send_to_own_halves(self, kicking_off: int) -> None:
        gently = self.params.forbid_kick_off_offside and self.state.mode == Mode.KICK_OFF
        for index, player in self.present(NEUTRAL):
            side, size = side_of(index), self.kind(player).player_size
            if player.x * side > 0.0 and gently:
                player.x = -side * size
            elif player.x * side > 0.0:
                player.x = -side * self.rng.uniform(0.0, HALF_LENGTH)
                player.y = self.rng.uniform(-HALF_WIDTH, HALF_WIDTH)
            if side != kicking_off and distance(player, (0.0, 0.0)) <= CENTRE_CIRCLE + size:
                player.x, player.y = on_circle(player, (0.0, 0.0), CENTRE_CIRCLE + size)

    def clear_from_ball(self, side: int, radius: float = CENTRE_CIRCLE, goal_line_allowed: bool = False) -> None:
        for _ in range(10):
            spot, moved = self.spot, False
            for _, player in self.present(side):
                away = radius + self.kind(player).player_size
                if distance(player, spot) <= away and not (goal_line_allowed and abs(player.x) >= HALF_LENGTH):
                    player.x, player.y = self._cleared(player, radius, away, goal_line_allowed)
                    player.vx, player.vy, moved = 0.0, 0.0, True
            if not moved:
                return
            self.collide()

    def _cleared(self, player: PlayerState, radius: float, away: float, goal_line_allowed: bool) -> Spot:
        """Straight away from the ball, unless that is beyond the fence."""
        bx, by = self.spot
        x, y = on_circle(player, (bx, by), away + 1e-5)
        cornered = abs(bx) > FENCE_X - radius and abs(by) > FENCE_Y - radius
        if cornered and abs(x) > HALF_LENGTH and abs(y) > HALF_WIDTH:
            x, y = 2.0 * bx - x, 2.0 * by - y
        if goal_line_allowed and abs(x) > HALF_LENGTH and x != bx:
            x, y = sign(x) * HALF_LENGTH, by + (y - by) * (sign(x) * HALF_LENGTH - bx) / (x - bx)
        if abs(x) > FENCE_X:
            along = math.sqrt(max(0.0, away**2 - (FENCE_X - abs(bx)) ** 2)) + 1e-5
            x, y = sign(x) * FENCE_X, by - sign(by - y) * along
        if abs(y) > FENCE_Y:
            along = math.sqrt(max(0.0, away**2 - (FENCE_Y - abs(by)) ** 2)) + 1e-5
            x, y = bx - sign(bx - x) * along, sign(y) * FENCE_Y
        return (2.0 * bx - x, 2.0 * by - y) if abs(x) > FENCE_X or abs(y) > FENCE_Y else (x, y)

    def clear_penalty_area(self, intruders: int) -> None:
        """Put that side out of the other's penalty area, by the nearest edge other than the goal line."""
        for _, player in self.present(intruders):
            size, depth = self.kind(player).player_size, player.x * intruders
            front, back, flank = PENALTY_AREA_X - size, HALF_LENGTH + size, PENALTY_AREA_Y + size
            if front <= depth <= back and abs(player.y) <= flank:
                by_flank = flank - abs(player.y) <= min(depth - front, back - depth)
                if by_flank:
                    player.y = sign(player.y) * flank
                if not by_flank or depth >= HALF_LENGTH:
                    player.x = intruders * front

    def send_onside(self, side: int, offence: Spot) -> None:
        for _, player in self.present(side):
            if distance(player, offence) <= 2.5:
                player.x, player.y = on_circle(player, offence, 2.5)
            depth, line = player.x * side, offence[0] * side
            if not -HALF_LENGTH <= depth <= line or abs(player.y) > HALF_WIDTH:
                edge = line if abs(depth - line) < abs(depth + HALF_LENGTH) else -HALF_LENGTH
                player.x, player.y = side * (edge - self.params.offside_kick_margin), within(0.0, player.y)[1]
