"""The yardstick of the running drills: a beam search over turns and all pairs of leg directions, without noise."""

import math
from typing import Annotated

from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import bearing, clamp, length, wrap
from playbook.kernels.motion import accelerate, coast, dash, dash_rate, turn_rate
from playbook.params import Params, PlayerType
from playbook.records import Record
from playbook.snapshot import PlayerState

WIDTH, DEPTH = 6, 4  # states kept, and cycles searched before the rest is run in a straight line
ANGLES = 14  # for each leg: -15 to 180 degrees towards the target's side


class Node(Record):
    miss: float
    x: float
    y: float
    vx: float
    vy: float
    body: float


class Beam(Record):
    now: Annotated[list[Node], WIDTH]
    next: Annotated[list[Node], WIDTH]


@routine
def _miss(p: Params, t: PlayerType, dx: float, dy: float, speed: float, body: float, cycles: int) -> float:
    """What is left of (dx, dy) after dashing at it with the body as it is, or after one turn."""
    distance, error = length(dx, dy), abs(wrap(bearing(dx, dy) - body))
    push = p.max_dash_power * t.dash_power_rate * t.effort_max / (1.0 - t.player_decay)
    way = push * (cycles - t.player_decay * coast(t.player_decay, cycles))
    rest = max(0.0, error - p.maxmoment * turn_rate(t, speed))
    turned = (way - push * (1.0 - math.pow(t.player_decay, cycles))) * dash_rate(p, rest)
    return distance - max(way * dash_rate(p, error), turned)


@kernel
def least_miss(p: Params, me: PlayerState, x: float, y: float, cycles: int, beam: Beam) -> float:
    """How near to (x, y) he can be after `cycles`."""
    t = p.types[me.type]
    gain = coast(t.player_decay, cycles)
    best = _miss(p, t, x - me.x - me.vx * gain, y - me.y - me.vy * gain, length(me.vx, me.vy), me.body, cycles)
    for node in beam.next:
        node.miss = math.inf
    first = beam.next[0]
    first.miss, first.x, first.y, first.vx, first.vy, first.body = best, me.x, me.y, me.vx, me.vy, me.body
    for left in range(cycles - 1, max(-1, cycles - 1 - DEPTH), -1):
        for index in range(WIDTH):
            beam.now[index] = beam.next[index]
            beam.next[index].miss = math.inf
        gain = 1.0 + t.player_decay * coast(t.player_decay, left)
        for node in beam.now:
            if node.miss == math.inf:
                continue
            error = wrap(bearing(x - node.x - node.vx * gain, y - node.y - node.vy * gain) - node.body)
            step, power = math.copysign(15.0, error), p.max_dash_power
            for action in range(ANGLES * ANGLES + 1):
                one, other = step * (action // ANGLES - 1), step * (action % ANGLES - 1)
                ax, ay, swing, _ = dash(p, t, p.stamina_max, t.effort_max, node.body, power, one, power, other)
                if action == ANGLES * ANGLES:
                    most = p.maxmoment * turn_rate(t, length(node.vx, node.vy))
                    ax, ay, swing = 0.0, 0.0, clamp(error, -most, most)
                vx, vy = accelerate(node.vx, node.vy, ax, ay, p.player_accel_max, t.player_speed_max)
                dx, dy = x - node.x - vx * gain, y - node.y - vy * gain
                miss = _miss(p, t, dx, dy, length(vx, vy) * t.player_decay, node.body + swing, left)
                worst = beam.next[0]
                for kept in beam.next:
                    worst = kept if kept.miss > worst.miss else worst
                if miss < worst.miss:
                    best, worst.miss, worst.body = min(best, miss), miss, node.body + swing
                    worst.x, worst.y = node.x + vx, node.y + vy
                    worst.vx, worst.vy = vx * t.player_decay, vy * t.player_decay
    return best


def fewest_cycles(p: Params, me: PlayerState, path: list[tuple[float, float]], radius: float) -> int:
    """The first cycle in which he can be within `radius` of `path[cycle]`, or else the last of the path."""
    beam, speed = Beam(), p.types[me.type].player_speed_max
    for cycles, (x, y) in enumerate(path):
        near = math.hypot(x - me.x, y - me.y) - radius <= cycles * speed
        if near and least_miss(p, me, x, y, cycles, beam) <= radius:
            return cycles
    return len(path) - 1
