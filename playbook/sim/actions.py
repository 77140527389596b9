"""The commands that act as they arrive and that the referee must hear of: kick, tackle, catch and move."""

import math
from collections.abc import Sequence

from playbook.commands import Body, Command
from playbook.geometry import clamp
from playbook.kernels import motion
from playbook.kernels.maths import bearing, polar, rotate, wrap
from playbook.modes import SHOOT_OUT, Mode
from playbook.sim.field import Field, distance, side_of
from playbook.sim.game import NOBODY, STANDING
from playbook.sim.referee import DEAD_BALL, Referee
from playbook.snapshot import Flag, PlayerState


class Actions:
    def __init__(self, field: Field, referee: Referee) -> None:
        self.field, self.referee, self.params, self.state = field, referee, field.params, field.state
        self.commands = list(field.game.commands)
        self.arrived: set[int] = set()  # whose commands have come so far in this step
        self.refused_moves: list[int] = []
        self._actions = {Body.KICK: self.kick, Body.TACKLE: self.tackle, Body.CATCH: self.catch, Body.MOVE: self.move}

    def carry_out(self, order: Sequence[int]) -> None:
        self.arrived.clear()
        for index in order:
            self.arrived.add(index)
            command, player = self.commands[index], self.field.players[index]
            if command.body >= Body.KICK and player.flags & STANDING and not self.field.athletes[index].frozen:
                self._actions[Body(command.body)](index, player, command)

    def happens(self, chance: float, what: str, index: int) -> bool:
        """Every matter of chance but noise is settled here, so that a replay of a log can settle it as it went."""
        return self.field.rng.random() < chance

    def _ball_from(self, player: PlayerState, direction: float = 0.0) -> tuple[float, float]:
        """(ahead, aside) in the frame of the body, turned by `direction`."""
        ball = self.field.ball
        return rotate(ball.x - player.x, ball.y - player.y, -player.body - direction)

    def _push(self, force: float, direction: float, noise: float) -> float:
        game, rng = self.field.game, self.field.rng
        ax, ay = polar(force, direction)
        dx, dy = polar(rng.uniform(0.0, noise), rng.uniform(-180.0, 180.0))
        game.ball_ax, game.ball_ay, game.holder = game.ball_ax + ax + dx, game.ball_ay + ay + dy, NOBODY
        return math.hypot(ax + dx, ay + dy)

    def kick(self, index: int, player: PlayerState, command: Command) -> None:
        p, field, kind = self.params, self.field, self.field.kind(player)
        player.flags |= Flag.KICK
        if self.state.mode in DEAD_BALL or not field.can_kick(player):
            player.flags |= Flag.KICK_MISSED
            self.referee.missed(index)
            return
        gap, angle = distance(player, field.spot), bearing(*self._ball_from(player))
        power = clamp(command.power, p.minpower, p.maxpower)
        noise = motion.kick_noise(p, kind, gap, angle, math.hypot(field.ball.vx, field.ball.vy), power)
        direction = player.body + clamp(command.direction, p.minmoment, p.maxmoment)
        player.counts.kick += 1
        self.referee.kicked(index, self._push(power * motion.kick_rate(p, kind, gap, angle), direction, noise))

    def tackle(self, index: int, player: PlayerState, command: Command) -> None:
        p, field = self.params, self.field
        field.athletes[index].tackle_expires = p.tackle_cycles
        player.counts.tackle += 1
        ahead, aside = self._ball_from(player)
        victims = [other for other, opponent in field.present(-side_of(index)) if field.can_kick(opponent)]
        foul = command.foul and bool(victims)
        chance = motion.tackle_chance(p, ahead, aside, p.foul_exponent if foul else p.tackle_exponent)
        if not self.happens(chance, "tackle", index):
            player.flags |= Flag.TACKLE_MISSED | (Flag.TACKLE if chance else 0)
            if ahead > 0.0 or p.tackle_back_dist:
                self.referee.missed(index)
            return
        player.flags |= Flag.TACKLE
        if self.state.mode in DEAD_BALL:
            return
        if foul:
            field.athletes[index].tackle_expires = 0
        direction = clamp(command.direction, p.minmoment, p.maxmoment)
        noise = motion.tackle_noise(p, field.kind(player), chance, math.hypot(field.ball.vx, field.ball.vy))
        force = self._push(motion.tackle_accel(p, direction, bearing(ahead, aside)), player.body + direction, noise)
        if self.state.mode in SHOOT_OUT:
            if not self._judge(index, victims, foul):
                self.referee.kicked(index, force)
        else:
            self.referee.kicked(index, force)
            if self.state.mode not in DEAD_BALL:
                self._judge(index, victims, foul)

    def _judge(self, index: int, victims: list[int], intended: bool) -> bool:
        """Call the tackle a foul, if it was one and the referee saw it."""
        field, p = self.field, self.params
        called, cards = False, 0
        for victim in victims:
            if intended:
                field.players[victim].flags |= Flag.FOULED
                field.athletes[victim].foul_expires = p.foul_cycles
                field.athletes[victim].frozen |= victim not in self.arrived
            endangered = self._endangers(field.players[index], victim)
            alert = field.kind(field.players[index]).foul_detect_probability
            if (intended or endangered) and self.happens(alert, "foul", index):
                called = True
                if endangered:
                    cards = max(cards, intended + self.happens(p.red_card_probability, "card", index))
        if called:
            self.referee.fouled(index, cards)
        return called

    def _endangers(self, tackler: PlayerState, index: int) -> bool:
        """Whether that opponent is running at the ball and the tackle goes through him from behind."""
        field, victim, athlete = self.field, self.field.players[index], self.field.athletes[index]
        dashing = index in self.arrived and self.commands[index].body == Body.DASH and not athlete.frozen
        line = bearing(field.ball.x - tackler.x, field.ball.y - tackler.y)
        ahead, aside = rotate(victim.x - tackler.x, victim.y - tackler.y, -line)
        return (
            (athlete.dashed or dashing)
            and ahead >= 0.0
            and math.hypot(ahead, aside) <= distance(tackler, field.spot)
            and abs(aside) <= field.kind(victim).player_size + field.kind(tackler).player_size
            and abs(wrap(victim.body - line)) <= 90.0
        )

    def catch(self, index: int, player: PlayerState, command: Command) -> None:
        p, field, athlete, kind = self.params, self.field, self.field.athletes[index], self.field.kind(player)
        player.flags |= Flag.CATCH | Flag.CATCH_MISSED
        live = self.state.mode == Mode.PLAY_ON or self.state.mode in SHOOT_OUT
        if not live or athlete.catch_ban or not player.flags & Flag.GOALIE:
            return
        athlete.catch_ban = p.catch_ban_cycle
        direction = clamp(command.direction, p.min_catch_angle, p.max_catch_angle)
        ahead, aside = self._ball_from(player, direction)
        if not 0.0 <= ahead <= motion.catch_lengths(p, kind)[1] or abs(aside) > 0.5 * p.catchable_area_w:
            return
        player.counts.catch += 1
        athlete.moves, ball = 0, field.ball
        held = self.happens(motion.catch_chance(p, kind, ahead, aside), "catch", index)
        if held:
            player.flags &= ~Flag.CATCH_MISSED
            player.body = bearing(ball.x - player.x, ball.y - player.y)
            dx, dy = polar(kind.player_size + p.ball_size + 1e-9, player.body)
            player.x, player.y, player.vx, player.vy = ball.x - dx, ball.y - dy, 0.0, 0.0
        else:
            along, _ = rotate(ball.vx, ball.vy, -player.body - direction)
            self._push(-2.0 * along, player.body + direction, 0.0)
        self.referee.handled(index, held)

    def move(self, index: int, player: PlayerState, command: Command) -> None:
        field, athlete, side = self.field, self.field.athletes[index], side_of(index)
        if self.state.mode in (Mode.BEFORE_KICK_OFF, Mode.GOAL):
            player.x, player.y = side * command.x, side * command.y
            field.collide()
        elif field.game.holder != index:
            return
        elif 0 <= self.params.goalie_max_moves <= athlete.moves:
            self.refused_moves.append(index)
        else:
            player.x, player.y = side * command.x, side * command.y
            athlete.moves += 1
        player.counts.move += 1
