"""The referee's part in a penalty shoot-out. Players who stand wrongly are moved, as the server does by default."""

from collections.abc import Callable

from playbook.modes import LEFT, NEUTRAL, RIGHT, SIDE_LETTERS, Mode
from playbook.pitch import CENTRE_CIRCLE, HALF_LENGTH, HALF_WIDTH, PENALTY_AREA_Y
from playbook.sim.field import INDICES, Field, Spot, distance, on_circle, side_of, sign
from playbook.sim.game import NOBODY
from playbook.snapshot import Flag, PlayerState

CENTRE = (0.0, 0.0)
RUN_UP = 2.0  # how far from the ball the taker may wait
DECIDED = (Mode.PENALTY_MISS, Mode.PENALTY_SCORE)


class ShootOut:
    def __init__(self, field: Field, change_mode: Callable[[Mode, int], None], announce: Callable[[str], None]) -> None:
        self.field, self.params, self.state = field, field.params, field.state
        self.change_mode, self.announce = change_mode, announce
        self.goal = RIGHT  # the side whose goal both teams shoot at
        self.taker = NOBODY
        self.have_shot: set[int] = set()
        self.over = False

    def start(self) -> None:
        field = self.field
        self.goal = field.rng.choice((LEFT, RIGHT))
        self.announce(f"penalty_onfield_{SIDE_LETTERS[self.goal]}")
        for _, player in field.present(-self.goal):
            if player.flags & Flag.GOALIE:
                player.x, player.y = -self.goal * (HALF_LENGTH - 10.0), 10.0
        self._set_up(field.rng.choice((LEFT, RIGHT)))

    def _set_up(self, side: int) -> None:
        self.taker = NOBODY
        self.field.place_ball(-self.goal * (HALF_LENGTH - self.params.pen_dist_x), 0.0)
        self.change_mode(Mode.PENALTY_SETUP, side)

    def kicked(self, index: int) -> None:
        mode, takers, side = self.state.mode, self.state.mode_side, side_of(index)
        if mode in DECIDED:
            self.field.place_ball(*self.field.spot)
        elif mode == Mode.PENALTY_SETUP or not self._may_kick(index):
            self.offend(side)
        else:
            if side == takers:
                self.taker = index
            if mode == Mode.PENALTY_READY:
                self.have_shot.add(index)
                if all(mate in self.have_shot for mate, _ in self.field.present(side)):
                    self.have_shot.difference_update(INDICES[side])
                self.change_mode(Mode.PENALTY_TAKEN, takers)

    def _may_kick(self, index: int) -> bool:
        if side_of(index) != self.state.mode_side:
            return bool(self.field.players[index].flags & Flag.GOALIE)
        if self.state.mode == Mode.PENALTY_READY:
            return index not in self.have_shot
        return self.params.pen_allow_mult_kicks and self.taker in (NOBODY, index)

    def handled(self, side: int) -> None:
        mode = self.state.mode
        if mode == Mode.PENALTY_TAKEN and side != self.state.mode_side and self.field.ball_in_penalty_area(self.goal):
            self._decide(scored=False)
        elif mode in (Mode.PENALTY_TAKEN, Mode.PENALTY_READY):
            self.offend(side)
        self.field.place_ball(*self.field.spot)

    def offend(self, side: int) -> None:
        if self.state.mode not in DECIDED:
            self.announce(f"penalty_foul_{SIDE_LETTERS[side]}")
            self._decide(scored=side != self.state.mode_side)

    def review(self, age: int, ball_came_from: Spot) -> None:
        p, field, mode, side = self.params, self.field, self.state.mode, self.state.mode_side
        if self.over:
            self.change_mode(Mode.TIME_OVER, NEUTRAL)
        elif mode in DECIDED:
            if age > p.pen_before_setup_wait:
                self._set_up(-side)
        elif mode == Mode.PENALTY_SETUP:
            if age > p.pen_setup_wait:
                self._arrange()
                self.change_mode(Mode.PENALTY_READY, side)
        else:
            self._arrange()
            x, y = field.spot
            if age > (p.pen_ready_wait if mode == Mode.PENALTY_READY else p.pen_taken_wait):
                self._decide(scored=False)
            elif abs(x) > HALF_LENGTH + p.ball_size or abs(y) > HALF_WIDTH + p.ball_size:
                self._decide(scored=x * self.goal < 0.0 and field.ball_entered_goal(ball_came_from))

    def _decide(self, scored: bool) -> None:
        state, p, side = self.state, self.params, self.state.mode_side
        self.field.place_ball(*self.field.spot)
        (state.penalty_score if scored else state.penalty_miss)[0 if side == LEFT else 1] += 1
        self.change_mode(Mode.PENALTY_SCORE if scored else Mode.PENALTY_MISS, side)
        (left, right), (left_misses, right_misses) = state.penalty_score, state.penalty_miss
        taken = left + right + left_misses + right_misses
        kicks = max(p.pen_nr_kicks, (taken + 1) // 2)  # each, by the end of the first five or of this pair
        if taken > 2 * (p.pen_nr_kicks + p.pen_max_extra_kicks):
            verdict = "penalty_draw"
        elif left > kicks - right_misses:
            verdict = "penalty_winner_l"
        elif right > kicks - left_misses:
            verdict = "penalty_winner_r"
        else:
            return
        self.announce(verdict)
        self.over = True

    def _arrange(self) -> None:
        field, takers = self.field, self.state.mode_side
        waiting = self.state.mode != Mode.PENALTY_TAKEN
        taker = self.taker if self.taker != NOBODY else self._next_taker()
        goalie_line = HALF_LENGTH - self.params.pen_max_goalie_dist_x
        for index, player in field.present(NEUTRAL):
            if index == taker:
                if waiting:
                    _keep_within(player, field.spot, RUN_UP)
            elif not player.flags & Flag.GOALIE:
                _keep_within(player, CENTRE, CENTRE_CIRCLE - field.kind(player).player_size)
            elif side_of(index) != takers:
                if waiting and -self.goal * player.x < goalie_line:
                    player.x, player.y = -self.goal * (goalie_line + 1.5), 0.0
            elif abs(player.x) < HALF_LENGTH - 1.5 or abs(player.y) < PENALTY_AREA_Y - 1.5:
                _keep_within(player, (-self.goal * (HALF_LENGTH + 2.0), sign(player.y) * 25.0), 2.0)

    def _next_taker(self) -> int:
        """Of those who have not shot: whoever is at the ball, else the nearest, the goalie last."""
        candidates = []
        for index, player in self.field.present(self.state.mode_side):
            if index not in self.have_shot:
                gap = distance(player, self.field.spot)
                candidates.append((bool(player.flags & Flag.GOALIE) and gap > RUN_UP + 1e-6, gap, index))
        return min(candidates)[2] if candidates else NOBODY


def _keep_within(player: PlayerState, centre: Spot, radius: float) -> None:
    if distance(player, centre) > radius:
        player.x, player.y = on_circle(player, centre, radius)
