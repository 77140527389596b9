"""The referee. He works by events, so he is plain Python: in open play a step costs him a few comparisons."""

import math
from typing import NamedTuple

from playbook.modes import LEFT, NEUTRAL, OFFENCES, RESTARTS, RIGHT, SHOOT_OUT, SIDE_LETTERS, Mode, mode_name
from playbook.pitch import CENTRE_CIRCLE, GOAL_AREA_X, GOAL_AREA_Y, HALF_LENGTH, HALF_WIDTH
from playbook.sim.field import (
    Field,
    Spot,
    distance,
    number_of,
    out_of_goal_area,
    out_of_penalty_area,
    side_of,
    sign,
    within,
)
from playbook.sim.game import NOBODY
from playbook.sim.shoot_out import ShootOut
from playbook.snapshot import Flag

OFFENCE_WAIT, GOAL_WAIT, CLEARING = 30, 50, 5  # steps; offenders are cleared from the ball in the wait's last ones
STOPPAGES = OFFENCES | {Mode.GOAL}  # the clock stands, but the players run
DEAD_BALL = STOPPAGES | {Mode.BEFORE_KICK_OFF, Mode.TIME_OVER}
FOULS = frozenset({Mode.FOUL_CHARGE, Mode.FOUL_PUSH})
NO_OFFSIDE = frozenset({Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK})


class Announcement(NamedTuple):
    time: int
    stoppage: int
    text: str


class Referee:
    def __init__(self, field: Field) -> None:
        self.field, self.params, self.state = field, field.params, field.state
        field.on_touch = self.touched
        self.shoot_out = ShootOut(field, self.change_mode, self.announce)
        self.announcements: list[Announcement] = []
        self.on_duty = True  # if not, only a trainer changes the mode
        self.age = 0  # steps in this mode
        self.period = 0  # halves completed
        self.anchor, self.stuck = (0.0, 0.0), 0
        self.offside_marks: dict[int, Spot] = {}
        self.offside_spot = (0.0, 0.0)
        self.marked_at = (-1, -1)
        self.taker, self.taker_dashes = NOBODY, 0  # of a restart, until somebody else has touched the ball
        self.indirect, self.indirect_taker = False, NOBODY
        self.last_touch, self.last_touch_time, self.last_touch_force = NOBODY, -1, 0.0
        self.passer, self.passer_before, self.passed_at = NOBODY, NOBODY, -1  # the last two to kick
        self.sides_touching: set[int] = set()  # in this step

    def announce(self, text: str) -> None:
        self.announcements.append(Announcement(self.state.time, self.state.stoppage, text))

    def change_mode(self, mode: Mode, side: int = NEUTRAL) -> None:
        self.state.mode, self.state.mode_side, self.age = mode, side, 0
        if mode != Mode.PLAY_ON:
            self.offside_marks = {}
            self.taker = self.last_touch = self.passer = self.passer_before = NOBODY
            if mode != Mode.DROP_BALL:
                self.indirect, self.indirect_taker = mode == Mode.INDIRECT_FREE_KICK, NOBODY
        if mode in RESTARTS or mode == Mode.DROP_BALL:
            self._clear(-side)
        if mode != Mode.GOAL:
            self.announce(mode_name(mode, side))

    def award(self, mode: Mode, side: int, spot: Spot) -> None:
        self.field.place_ball(*spot)
        self.change_mode(mode, side)

    def drop_ball(self) -> None:
        self.award(Mode.DROP_BALL, NEUTRAL, out_of_penalty_area(NEUTRAL, *within(*self.field.spot)))
        self.change_mode(Mode.PLAY_ON)

    def kick_off(self) -> None:
        if self.period < self.params.nr_normal_halfs:
            for _, player in self.field.present(NEUTRAL):
                self.field.refresh(player)
        self.award(Mode.KICK_OFF, self._opening_side, (0.0, 0.0))

    # What players do.

    def kicked(self, index: int, force: float) -> None:
        """A kick or a tackle has reached the ball."""
        if not self.on_duty:
            return
        if self.state.mode in SHOOT_OUT:
            self.shoot_out.kicked(index)
            return
        self._mark_offside(index)
        self._follow_restart(index, kicked=True)
        self._note_touch(index, force)
        if len(self.sides_touching) == 1:
            if self.passer != index:
                self.passer_before, self.passer = self.passer, index
            self.passed_at = self.state.time

    def touched(self, index: int) -> None:
        if self.on_duty and self.state.mode not in SHOOT_OUT:
            self._mark_offside(index)
            self._follow_restart(index, kicked=False)
            self._note_touch(index, 0.0)

    def missed(self, index: int) -> None:
        """Trying for a ball that is near counts as playing it."""
        near = self.params.offside_active_area_size
        if index in self.offside_marks and distance(self.field.players[index], self.field.spot) < near:
            self._call_offside(index)

    def fouled(self, index: int, cards: int) -> None:
        """`cards` is 1 for a yellow and 2 for a red."""
        side, player = side_of(index), self.field.players[index]
        if self.state.mode in SHOOT_OUT:
            self.shoot_out.offend(side)
        elif self.on_duty:
            spot = out_of_penalty_area(-side, *out_of_goal_area(*within(player.x, player.y)))
            self.award(Mode.FOUL_CHARGE, side, spot)
            if cards:
                self.book(index, cards)

    def book(self, index: int, cards: int) -> None:
        player, name = self.field.players[index], f"{SIDE_LETTERS[side_of(index)]}_{number_of(index)}"
        if cards == 1:
            self.announce(f"yellow_card_{name}")
        if cards == 2 or player.flags & Flag.YELLOW_CARD:
            self.announce(f"red_card_{name}")
            self.field.bench(index, Flag.DISCARDED | Flag.RED_CARD)
        else:
            player.flags |= Flag.YELLOW_CARD

    def handled(self, index: int, held: bool) -> None:
        """A goalie has caught the ball, or has punched it."""
        field, side = self.field, side_of(index)
        if held:
            if self.state.mode not in SHOOT_OUT:
                self.announce(mode_name(Mode.GOALIE_CATCH_BALL, side))
            field.collide()
        self.touched(index)
        if not self.on_duty:
            return
        if self.state.mode in SHOOT_OUT:
            self.shoot_out.handled(side)
        elif not field.ball_in_penalty_area(side):
            self._call_fault(Mode.CATCH_FAULT, side)
        elif self._is_back_pass(index, held):
            field.players[self.passer].flags |= Flag.BACK_PASS
            self.award(Mode.BACK_PASS, side, out_of_goal_area(*within(*field.spot)))
        elif held:
            self.award(Mode.FREE_KICK, side, within(*field.spot))
            field.game.holder = index
        elif self.passer != index:
            self.passer = self.passer_before = NOBODY

    def _is_back_pass(self, goalie: int, held: bool) -> bool:
        side = side_of(goalie)
        if not self.params.back_passes or self.passer == NOBODY or side_of(self.passer) != side:
            return False
        before = NEUTRAL if self.passer_before == NOBODY else side_of(self.passer_before)
        if self.passed_at == self.state.time:
            return held and before == side
        return not (self.passer == goalie and before == -side)

    def _note_touch(self, index: int, force: float) -> None:
        self.sides_touching.add(side_of(index))
        if len(self.sides_touching) == 2:
            self.passer = self.passer_before = NOBODY
        if abs(self.field.ball.x) > HALF_LENGTH + self.params.ball_size:
            return
        if self.state.mode == Mode.PLAY_ON and self.indirect_taker not in (NOBODY, index):
            self.indirect = False
        self.indirect_taker = index if self.indirect else NOBODY
        if self.last_touch_time != self.state.time or self.last_touch_force <= force:
            self.last_touch, self.last_touch_time, self.last_touch_force = index, self.state.time, force

    def _follow_restart(self, index: int, kicked: bool) -> None:
        mode, side, player = self.state.mode, side_of(index), self.field.players[index]
        if mode == Mode.GOAL_KICK and side != self.state.mode_side:
            self._award_goal_kick(-side)
        elif self.taker == index and player.counts.dash > self.taker_dashes and self.params.free_kick_faults:
            player.flags |= Flag.FREE_KICK_FAULT
            self._call_fault(Mode.FREE_KICK_FAULT, side)
        elif kicked and mode != Mode.PLAY_ON and mode not in DEAD_BALL:
            self.taker, self.taker_dashes = index, player.counts.dash
            if mode != Mode.GOAL_KICK:
                self.change_mode(Mode.PLAY_ON)
        elif self.taker != index:
            self.taker = NOBODY

    def _call_fault(self, mode: Mode, side: int) -> None:
        self.award(mode, side, out_of_penalty_area(side, *within(*self.field.spot)))

    def _award_goal_kick(self, side: int) -> None:
        self.award(Mode.GOAL_KICK, side, (-side * GOAL_AREA_X, sign(self.field.ball.y) * GOAL_AREA_Y))

    def _mark_offside(self, index: int) -> None:
        now, side, field = (self.state.time, self.state.stoppage), side_of(index), self.field
        contested, self.marked_at = self.marked_at == now, now
        if not contested and index in self.offside_marks:
            self._call_offside(index)
        elif contested or not self.params.use_offside or self.state.mode in NO_OFFSIDE:
            self.offside_marks = {}
        else:
            depths = sorted([0.0, 0.0, *(player.x * side for _, player in field.present(-side))])
            line = max(depths[-2], field.ball.x * side)
            self.offside_marks = {
                mate: (line * side, player.y)
                for mate, player in field.present(side)
                if player.x * side > line and mate != index
            }

    def _call_offside(self, index: int) -> None:
        x, y = self.offside_spot = self.offside_marks[index]
        margin = self.params.ckick_margin
        if abs(x) > HALF_LENGTH or (abs(x) >= GOAL_AREA_X and abs(y) <= GOAL_AREA_Y):
            x, y = sign(x) * GOAL_AREA_X, sign(y) * GOAL_AREA_Y
        self.award(Mode.OFFSIDE, side_of(index), within(x, y, HALF_LENGTH - margin, HALF_WIDTH - margin))

    # After each step. The order of these checks is the server's, and decides the step on which a wait ends.

    def review(self, ball_came_from: Spot) -> None:
        state, field = self.state, self.field
        if not self.on_duty:
            return
        if state.mode not in DEAD_BALL:
            self._keep_time()
        self._watch_for_stuck_ball()
        if state.mode in SHOOT_OUT:
            self.age += 1
            self.shoot_out.review(self.age, ball_came_from)
            return
        if state.mode != Mode.PLAY_ON:
            self._keep_order()
        if state.mode == Mode.GOAL:
            self._wait_after_goal()
        elif state.mode != Mode.TIME_OVER:
            self._watch_the_lines(ball_came_from)
        self.sides_touching.clear()
        if (holder := field.game.holder) != NOBODY and not field.ball_in_penalty_area(side_of(holder)):
            self._call_fault(Mode.CATCH_FAULT, side_of(holder))
        elif state.mode in OFFENCES and state.mode not in (Mode.OFFSIDE, Mode.FREE_KICK_FAULT):
            self._wait_after_offence()
        if self._shoot_out_is_due():
            self.shoot_out.start()
            self.age = 1  # the server counts this step already

    def end_of(self, period: int) -> float:
        """The time at which that many halves are over."""
        p = self.params
        if p.half_time <= 0:
            return math.inf
        normal = min(period, p.nr_normal_halfs)
        return (normal * p.half_time + (period - normal) * p.extra_half_time) * 1000 // p.simulator_step

    @property
    def full_time(self) -> float:
        """When the match will end, as far as is known now."""
        return self.end_of(self.params.nr_normal_halfs if self.period < self.params.nr_normal_halfs else self._periods)

    @property
    def _periods(self) -> int:
        return self.params.nr_normal_halfs + self.params.nr_extra_halfs

    @property
    def _opening_side(self) -> int:
        return RIGHT if self.period % 2 else LEFT

    def follow_clock(self) -> None:
        """Somebody has set the time."""
        self.period = sum(self.end_of(period) <= self.state.time for period in range(1, self._periods))

    def _shoot_out_is_due(self) -> bool:
        state = self.state
        return (
            self.period + 1 >= self._periods
            and self.params.penalty_shoot_outs
            and state.time >= self.end_of(self._periods)
            and state.score[0] == state.score[1]
            and state.mode not in (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER)
        )

    def _keep_time(self) -> None:
        state, p = self.state, self.params
        end = self.end_of(min(self.period + 1, self._periods))
        if state.time < end or self._shoot_out_is_due():
            return
        self.period += 1
        if self.period >= self._periods or (self.period == p.nr_normal_halfs and state.score[0] != state.score[1]):
            self.announce("time_up")
            self.change_mode(Mode.TIME_OVER)
            return
        self.announce("half_time" if self.period < p.nr_normal_halfs else "time_extended")
        self.award(Mode.BEFORE_KICK_OFF, NEUTRAL, (0.0, 0.0))
        state.time = int(end)
        if self.period == p.nr_normal_halfs:
            for _, player in self.field.present(NEUTRAL):
                player.capacity = p.stamina_capacity
        self.field.send_to_own_halves(self._opening_side)

    def _watch_for_stuck_ball(self) -> None:
        spot, p = self.field.spot, self.params
        self.stuck += 1
        if self.state.mode != Mode.PLAY_ON or math.dist(spot, self.anchor) > p.ball_stuck_area:
            self.anchor, self.stuck = spot, 0
        elif self.stuck >= p.drop_ball_time > 0 and p.ball_stuck_area > 0.0:
            self.anchor, self.stuck = spot, 0
            self.drop_ball()

    def _keep_order(self) -> None:
        state, field = self.state, self.field
        if state.mode in (Mode.BEFORE_KICK_OFF, Mode.KICK_OFF) and self.params.forbid_kick_off_offside:
            field.send_to_own_halves(state.mode_side or self._opening_side)
        if state.mode == Mode.OFFSIDE:
            self._wait_after_offence()
        if state.mode == Mode.FREE_KICK_FAULT:
            self._wait_after_offence()
        elif state.mode == Mode.BEFORE_KICK_OFF:
            self._clear(-self._opening_side)
        elif state.mode == Mode.GOAL:
            self._clear(state.mode_side)
        elif state.mode in RESTARTS:
            self._wait_for_restart()

    def _wait_for_restart(self) -> None:
        field, side = self.field, self.state.mode_side
        if self.state.mode == Mode.GOAL_KICK:
            field.clear_penalty_area(-side)
            taken = not field.ball_in_penalty_area(NEUTRAL)
        else:
            self._clear(-side)
            taken = bool(field.ball.vx or field.ball.vy)
        self.age += 1
        if taken:
            self.change_mode(Mode.PLAY_ON)
        elif self.age == self.params.drop_ball_time:
            self.drop_ball()

    def _clear(self, side: int) -> None:
        mode = self.state.mode
        indirect = mode in FOULS or mode in (Mode.BACK_PASS, Mode.INDIRECT_FREE_KICK)
        close = mode in (Mode.BACK_PASS, Mode.ILLEGAL_DEFENSE) or (
            mode in FOULS and self.field.ball_in_penalty_area(side)
        )
        self.field.clear_from_ball(side, HALF_LENGTH - GOAL_AREA_X if close else CENTRE_CIRCLE, indirect)

    def _wait_after_offence(self) -> None:
        mode, side = self.state.mode, self.state.mode_side
        self.age += 1
        if self.age > OFFENCE_WAIT - CLEARING:
            self._clear(side)
        if mode == Mode.OFFSIDE:
            self.field.send_onside(side, self.offside_spot)
        if self.age > OFFENCE_WAIT:
            indirect = mode == Mode.BACK_PASS or (mode in FOULS and self.field.ball_in_penalty_area(side))
            self.change_mode(Mode.INDIRECT_FREE_KICK if indirect else Mode.FREE_KICK, -side)

    def _wait_after_goal(self) -> None:
        self.age += 1
        if self.age > GOAL_WAIT:
            self.award(Mode.KICK_OFF, -self.state.mode_side, (0.0, 0.0))
            self.field.send_to_own_halves(self.state.mode_side)

    def _watch_the_lines(self, came_from: Spot) -> None:
        field, p = self.field, self.params
        x, y = field.spot
        if abs(x) <= HALF_LENGTH + p.ball_size and abs(y) <= HALF_WIDTH + p.ball_size:
            return
        last = NEUTRAL if self.last_touch == NOBODY else side_of(self.last_touch)
        attackers, holder = sign(x), field.game.holder
        if abs(x) <= HALF_LENGTH + p.ball_size:
            if last == NEUTRAL:
                self.drop_ball()
            else:
                self.award(Mode.KICK_IN, -last, within(x, y))
        elif not self.indirect and field.ball_entered_goal(came_from) and (holder < 0 or side_of(holder) != attackers):
            self._score(attackers)
        elif last == -attackers:
            corner = attackers * (HALF_LENGTH - p.ckick_margin), sign(y) * (HALF_WIDTH - p.ckick_margin)
            self.award(Mode.CORNER_KICK, attackers, corner)
        elif holder == NOBODY:
            self._award_goal_kick(-attackers)

    def _score(self, side: int) -> None:
        team = 0 if side == LEFT else 1
        self.state.score[team] += 1
        self.announce(f"goal_{SIDE_LETTERS[side]}_{self.state.score[team]}")
        if self.params.golden_goal and self.period >= self.params.nr_normal_halfs:
            self.award(Mode.TIME_OVER, NEUTRAL, self.field.spot)
        else:
            self.award(Mode.GOAL, side, self.field.spot)
