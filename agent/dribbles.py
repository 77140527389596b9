"""The search over dribbles."""

import math

from agent.weighing import Search, hits_me, keep_better, worth
from playbook import kernel, routine
from playbook.core import Belief, coast, exposure, length, polar, race, wrap
from playbook.pitch import HALF_LENGTH, HALF_WIDTH


@routine
def _carry_value(b: Belief, s: Search, vx: float, vy: float, cycles: int, to_beat: float) -> float:
    race(b, s.race, vx, vy, 0.6, cycles, True)
    s.race.goal = 0.0
    s.race.kept *= 0.995
    breaking = s.race.kept > 0.9 and s.race.x > b.ball.x + 1.5  # a free run may be worth far more than its place
    return worth(b, s, 1.0, b.me, -1.0 if breaking else to_beat)


@routine
def search_dribbles(b: Belief, s: Search) -> None:
    """A kick, a turn if need be, then dashes, with the ball ending up just ahead of him and a little to one side."""
    me, runner, ball = b.players[b.me], b.runners[b.me], b.ball
    decay = b.params.types[me.type].player_decay
    spare_stamina = me.stamina - b.params.recover_dec_thr * b.params.stamina_max - 100.0
    for step in range(25):
        direction = me.body if step == 24 else wrap(15.0 * step)
        ux, uy = polar(1.0, direction)
        turn = abs(wrap(direction - me.body))
        turning = turn / 100.0 if turn < 57.0 else 1.0 if turn < 100.0 else 1.4
        for cycles in (2, 3, 4, 6, 9, 13, 17):
            dashes = cycles - 1 - turning
            if dashes < 0.9 or 55.0 * dashes > spare_stamina or abs(direction) > 330.0 - 16.0 * cycles:
                continue
            ahead = 0.98 * runner.speed * (dashes - runner.lag * (1.0 - math.pow(decay, dashes))) + 0.62 - 0.01 * cycles
            for aside in (-0.35, 0.35):
                x, y = runner.x + ahead * ux - aside * uy, runner.y + ahead * uy + aside * ux
                travel = coast(b.params.ball_decay, cycles)
                vx, vy = (x - ball.x) / travel, (y - ball.y) / travel
                off_pitch = abs(x) > HALF_LENGTH - 1.0 or abs(y) > HALF_WIDTH - 1.0
                if off_pitch or length(vx - ball.vx, vy - ball.vy) > s.push or hits_me(b, vx, vy):
                    continue
                value = _carry_value(b, s, vx, vy, cycles, s.dribble.value if s.dribble.found else -1.0)
                s.race.x, s.race.y, s.race.cycles = x, y, cycles
                keep_better(s.dribble, s, value, s.race.kept, direction, length(vx, vy), 1)


@kernel
def value_of_carrying_on(b: Belief, s: Search, cycles: int) -> float:
    """What it is worth to leave the ball alone and meet it in `cycles`. The chance is left in `race.kept`."""
    value = _carry_value(b, s, b.ball.vx, b.ball.vy, cycles, -1.0)
    s.race.kept *= 1.0 - (0.5 * exposure(b, b.path_x[1], b.path_y[1]) if cycles > 1 else 0.0)
    return value
