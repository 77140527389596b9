"""The search over shots."""

from agent.value import SHOT_RANGE
from agent.weighing import Search, fastest_at_once, fitted, keep_better, kicks_needed
from playbook import Mode, kernel, routine
from playbook.core import Belief, bearing, length, polar, race
from playbook.pitch import HALF_LENGTH

STRAY = 2.3  # degrees


@routine
def _goal_chance(b: Belief, s: Search, direction: float, speed: float, head_start: float) -> float:
    """A shot strays, and then misses on one side or meets the goalie on the other. So three headings are raced."""
    r, chance = s.race, 0.0
    scatter, r.scatter = r.scatter, 0.55 * r.scatter
    for stray in (0.0, -STRAY, STRAY):
        vx, vy = polar(speed, direction + stray)
        race(b, r, vx, vy, head_start, 40, False)
        chance += r.goal * (0.3 if stray else 0.4)
        if chance < 0.01:
            break
    r.scatter = scatter
    return chance


@routine
def search_shots(b: Belief, s: Search) -> None:
    if length(HALF_LENGTH - b.ball.x, b.ball.y) > SHOT_RANGE + 6.0 or b.mode == Mode.INDIRECT_FREE_KICK:
        return
    for aim in range(-12, 13):
        y = aim / 12.0 * (0.5 * b.params.goal_width - 0.4)
        direction = bearing(HALF_LENGTH - b.ball.x, y - b.ball.y)
        at_once = fastest_at_once(b, s, direction)
        for speed in (at_once, 2.65, 2.95):
            steps = kicks_needed(b, s, direction, speed, at_once) if speed >= max(at_once, 0.8) else 0
            if steps:
                chance = fitted(s, s.shot_fit, _goal_chance(b, s, direction, speed, 0.6 * (steps - 1)))
                chance *= s.stage_safety ** (steps - 1)
                s.race.x, s.race.y = HALF_LENGTH, y
                keep_better(s.shot, s, chance + 0.03 * (1.0 - chance) + 0.002 * speed, chance, direction, speed, steps)


@kernel
def rolling_goal_chance(b: Belief, s: Search) -> float:
    """The chance that the ball goes into their goal if none of us touches it."""
    race(b, s.race, b.ball.vx, b.ball.vy, 1.0, 40, True)
    return s.race.goal
