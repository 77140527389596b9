"""Holding the simulator to a game that a server played, step by step through its two logs.

Each step starts from the logged frame and runs without noise. The logged outcome must then lie within the noise's
bounds. Matters of chance (a tackle's success, a foul being seen, a touch of the ball) are settled as the log has them.
"""

import collections
import math
from collections.abc import Iterable

import attrs

from playbook.geometry import wrap
from playbook.modes import NEUTRAL, Mode, mode_name
from playbook.pitch import HALF_LENGTH
from playbook.protocol.command_log import LoggedStep
from playbook.protocol.game_log import GameLog
from playbook.sim.actions import Actions
from playbook.sim.field import distance, side_of, sign
from playbook.sim.game import NOBODY
from playbook.sim.physics import advance
from playbook.sim.referee import Announcement
from playbook.sim.simulator import Simulator
from playbook.snapshot import TEAM_SIZE, BallState, Flag, PlayerState

ROUNDING = 5e-4  # metres: what a log's four decimals may add up to
COLLIDED = Flag.BALL_COLLISION | Flag.PLAYER_COLLISION
BY_CHANCE = COLLIDED | Flag.POST_COLLISION | 0x40  # the server marks a ball collision twice
SHOVE = 0.6  # the most that collisions move anything
OUT = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
Body = BallState | PlayerState


@attrs.define
class Findings:
    checked: collections.Counter[str] = attrs.Factory(collections.Counter)
    misses: dict[str, list[str]] = attrs.Factory(lambda: collections.defaultdict(list))
    noise: dict[str, list[float]] = attrs.Factory(lambda: collections.defaultdict(list))  # as shares of the bound

    def note(self, what: str, agrees: bool, where: object) -> None:
        self.checked[what] += 1
        if not agrees:
            self.misses[what].append(str(where))

    def agreement(self, what: str) -> float:
        return 1.0 - len(self.misses[what]) / self.checked[what]


class _LoggedActions(Actions):
    replay: "_Replay"

    def happens(self, chance: float, what: str, index: int) -> bool:
        if not 0.0 < chance < 1.0:
            return chance >= 1.0
        after = self.replay.after
        if what == "foul":
            return (after.mode, after.mode_side) == (Mode.FOUL_CHARGE, side_of(index))
        if what == "card":
            return bool(after.players[index].flags & Flag.RED_CARD)
        return not after.players[index].flags & (Flag.TACKLE_MISSED if what == "tackle" else Flag.CATCH_MISSED)

    def _push(self, force: float, direction: float, noise: float) -> float:
        self.replay.kick_noise += abs(noise)
        return super()._push(force, direction, 0.0)


class _Replay(Simulator):
    def __init__(self, log: GameLog) -> None:
        super().__init__(log.params)
        self.log, self.findings = log, Findings()
        self.params.player_rand = self.params.ball_rand = 0.0
        self.actions = actions = _LoggedActions(self.field, self.referee)
        actions.replay = self
        self.after, self.kick_noise = log.snapshot(0), 0.0
        self.bounds: dict[int, float] = {}  # of those whom the noise alone does not explain; the ball is NOBODY

    def run(self, steps: Iterable[LoggedStep]) -> Findings:
        logged = {(step.time, step.stoppage): step for step in steps}
        last_stoppage = dict(sorted(logged))
        expected: collections.Counter[Announcement] = collections.Counter()
        made: collections.Counter[Announcement] = collections.Counter()
        for frame in range(1, len(self.log.frames)):
            before, self.after = self.after, self.log.snapshot(frame)
            if before.mode == Mode.KICK_OFF:  # a frame does not tell how long the interval before it lasted
                before.stoppage = last_stoppage.get(before.time, 0)
            moment = before.time, before.stoppage
            if (before.mode, before.mode_side) != (self.state.mode, self.state.mode_side):
                self.referee.change_mode(Mode(before.mode), before.mode_side)
                self.referee.announcements.clear()
            memoryview(self.state).cast("B")[:] = memoryview(before).cast("B")
            self._step(logged.get(moment, LoggedStep(*moment)))
            made.update(self.announcements)
            if self.state.mode != Mode.BEFORE_KICK_OFF:  # the log leaves out the interval
                self._compare([player.body for player in before.players])
            for key in {moment, (before.time, before.stoppage + 1), (self.state.time, 0)} & logged.keys():
                expected |= collections.Counter(Announcement(*key, text) for text in logged[key].calls)
        first = self.log.snapshot(0)
        intervals = {call.time for call in expected if call.text == "before_kick_off"}  # the operator ends these
        for call in sorted(expected | made):
            if call.time > first.time and not (call.text.startswith("kick_off") and call.time in intervals):
                self.findings.note("referee's calls", expected[call] == made[call], (*call, f"made {made[call]} times"))
        return self.findings

    def _step(self, step: LoggedStep) -> None:
        self.kick_noise, self.bounds, order = 0.0, {}, []
        for (team, number), command in step.commands.items():
            order.append(self.log.teams.index(team) * TEAM_SIZE + number - 1)
            self.commands[order[-1]] = command
        for index, player in self.field.present(NEUTRAL):
            if player.type != self.after.players[index].type:
                self.change_type(index, self.after.players[index].type)
        self.step(order)

    def _move(self, mode: int) -> None:
        """Fly without noise, and take over what the log has wherever noise explains the difference."""
        field, after, p = self.field, self.after, self.log.params
        advance(self.game, True)
        touching = [index for index, _ in field.present(NEUTRAL) if after.players[index].flags & Flag.BALL_COLLISION]
        for index, player in field.present(NEUTRAL):
            decay, logged = field.kind(player).player_decay, after.players[index]
            bound = p.player_rand * math.hypot(player.vx, player.vy) / decay
            self._adopt(index, player, logged, bound, decay, bool(logged.flags & COLLIDED))
        self._carry_ball()
        ball = field.ball
        bound = self.kick_noise + p.ball_rand * (math.hypot(ball.vx, ball.vy) / p.ball_decay + self.kick_noise)
        if (holder := self.game.holder) != NOBODY:  # it swings with his turn
            bound = 0.1 * math.pi * (field.kind(field.players[holder]).player_size + p.ball_size)
        if after.mode in OUT and mode != after.mode:  # the noise may have taken it over the line
            if abs(after.ball.y) > 33.5 and abs(ball.x) < HALF_LENGTH + bound:
                ball.y += sign(ball.y) * bound
            else:
                ball.x += sign(ball.x) * bound
            self.bounds[NOBODY] = bound + ROUNDING
        elif after.mode == Mode.GOAL and math.dist(field.spot, (after.ball.x, after.ball.y)) <= bound + ROUNDING:
            ball.x, ball.y = after.ball.x, after.ball.y
        else:
            self._adopt(NOBODY, ball, after.ball, bound, p.ball_decay, bool(touching))
        for index in touching:
            self.referee.touched(index)

    def _adopt(self, index: int, body: Body, logged: Body, bound: float, decay: float, collided: bool) -> None:
        factor = -0.1 if collided else 1.0
        gap = math.hypot(logged.x - body.x, logged.y - body.y)
        drift = math.hypot(logged.vx - factor * body.vx, logged.vy - factor * body.vy)
        if gap > bound + ROUNDING + SHOVE * collided or drift > abs(factor) * decay * bound + ROUNDING:
            self.bounds[index] = bound + ROUNDING + SHOVE * collided
            body.vx, body.vy = factor * body.vx, factor * body.vy
            return
        if bound > 0.02 and not collided and not self.kick_noise and self.game.holder == NOBODY:
            self.findings.noise["ball" if index == NOBODY else "players"].append(gap / bound)
        body.x, body.y, body.vx, body.vy = logged.x, logged.y, logged.vx, logged.vy

    def _compare(self, facing: list[float]) -> None:
        """After the referee has had his turn, and has perhaps put things elsewhere."""
        note, state, after = self.findings.note, self.state, self.after
        when = f"{after.time},{after.stoppage} {mode_name(after.mode, after.mode_side)}"
        same_mode = (state.time, state.mode, state.mode_side) == (after.time, after.mode, after.mode_side)
        note("clock and mode", same_mode, when)
        note("ball steps", self._within(NOBODY, state.ball, after.ball), when)
        for index, ours in self.field.present(NEUTRAL):
            theirs, where = after.players[index], f"{when} player {index}"
            turn = self.log.params.player_rand * abs(wrap(ours.body - facing[index]))
            angles = abs(wrap(ours.body - theirs.body)) <= turn + 0.05 and abs(ours.neck - theirs.neck) <= 0.01
            note("player steps", angles and self._within(index, ours, theirs), where)
            stamina = abs(ours.stamina - theirs.stamina) <= 0.02 and abs(ours.capacity - theirs.capacity) <= 1.01
            wear = abs(ours.effort - theirs.effort) + abs(ours.recovery - theirs.recovery) <= 1e-5
            note("stamina", stamina and wear, where)
            theirs.counts.change_focus = ours.counts.change_focus  # version 5 does not log it
            flags = not (ours.flags ^ theirs.flags) & ~BY_CHANCE
            note("flags and counters", flags and ours.counts == theirs.counts, where)

    def _within(self, index: int, ours: Body, theirs: Body) -> bool:
        bound = self.bounds.get(index, ROUNDING)
        if index != NOBODY and distance(self.after.players[index], (self.after.ball.x, self.after.ball.y)) < 10.0:
            bound += self.bounds.get(NOBODY, 0.0) * (self.state.mode in OUT)  # cleared from a spot that noise chose
        gap, drift = (
            math.hypot(ours.x - theirs.x, ours.y - theirs.y),
            math.hypot(ours.vx - theirs.vx, ours.vy - theirs.vy),
        )
        return max(gap, drift) <= bound


def replay_logs(log: GameLog, steps: Iterable[LoggedStep]) -> Findings:
    """Normal and extra time only: in a shoot-out the server draws more than the logs tell."""
    return _Replay(log).run(steps)
