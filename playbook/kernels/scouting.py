"""What a coach sees, and what he works out from it: the opponents' types and his own players' stamina."""

from typing import Annotated

from playbook.kernels.belief import Belief, Track
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import bearing, length, quantise, wrap
from playbook.kernels.motion import dash_rate, recover
from playbook.params import MAX_TYPES, UNKNOWN_TYPE, Params
from playbook.records import Record
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, Snapshot

PRINTED = 3e-4  # how far off a velocity can seem when positions have six digits
SHORTEST_STRIDE = 0.1  # metres; a shorter step says too little about the decay
CAUTION = 0.97  # noise makes a dash look harder than it was, and a fit player must never look spent
PROOF = 2.5  # metres of running that a type is judged on


class Dossier(Record):
    """On one player, since he came on."""

    run: float
    misfit: Annotated[list[float], MAX_TYPES]  # by type
    recovery: float
    capacity: float


class Scout(Record):
    dossiers: Annotated[list[Dossier], PLAYERS]


@routine
def _identify(p: Params, track: Track, dossier: Dossier, dx: float, dy: float, vx: float, vy: float) -> None:
    """Unless he collided or was moved, his velocity is exactly his displacement times his type's decay."""
    closest = 1.0
    for kind in range(p.player_types):
        closest = min(closest, length(vx - p.types[kind].player_decay * dx, vy - p.types[kind].player_decay * dy))
    if closest > PRINTED or length(dx, dy) < SHORTEST_STRIDE:
        return
    dossier.run += length(dx, dy)
    best, tied = 0, False
    for kind in range(p.player_types):
        dossier.misfit[kind] += length(vx - p.types[kind].player_decay * dx, vy - p.types[kind].player_decay * dy)
        if kind and dossier.misfit[kind] <= dossier.misfit[best]:
            best, tied = kind, dossier.misfit[kind] == dossier.misfit[best]
    if dossier.run >= PROOF and not tied:
        track.type = best


@routine
def _tire(p: Params, track: Track, dossier: Dossier, dx: float, dy: float, vx: float, vy: float) -> None:
    """The dash is the displacement less the old velocity, give or take the noise, which averages out."""
    t = p.types[track.type]
    ax, ay = dx - track.vx, dy - track.vy
    push = length(ax, ay)
    ran = length(vx - t.player_decay * dx, vy - t.player_decay * dy) <= PRINTED
    if ran and push > 1.2 * p.player_rand * length(dx, dy):
        power = CAUTION * push / (t.effort_max * t.dash_power_rate * dash_rate(p, wrap(bearing(ax, ay) - track.body)))
        track.stamina = max(0.0, track.stamina - min(power, 1.2 * p.max_dash_power))
    track.stamina, track.effort, dossier.recovery, dossier.capacity = recover(
        p, t, track.stamina, track.effort, dossier.recovery, dossier.capacity
    )


@kernel
def watch_step(b: Belief, scout: Scout, truth: Snapshot) -> None:
    """Take from the truth only what see_global tells, turned so that we attack towards +x."""
    side, ball = b.side, b.ball
    b.cycle, b.step, b.mode_age = truth.time, b.step + 1, b.mode_age + 1
    ball.x, ball.y, ball.vx, ball.vy = (
        side * truth.ball.x,
        side * truth.ball.y,
        side * truth.ball.vx,
        side * truth.ball.vy,
    )
    ball.known, ball.age = True, 0
    for index in range(PLAYERS):
        track, dossier = b.players[index], scout.dossiers[index]
        true = truth.players[index if side > 0 else (index + TEAM_SIZE) % PLAYERS]
        x, y, vx, vy = side * true.x, side * true.y, side * true.vx, side * true.vy
        if index < TEAM_SIZE:
            _tire(b.params, track, dossier, x - track.x, y - track.y, vx, vy)
        elif track.type == UNKNOWN_TYPE:
            _identify(b.params, track, dossier, x - track.x, y - track.y, vx, vy)
        track.known = true.flags & Flag.STANDING.value != 0 and true.flags & Flag.RED_CARD.value == 0
        track.goalie, track.age = true.flags & Flag.GOALIE.value != 0, 0
        track.x, track.y, track.vx, track.vy = x, y, vx, vy
        track.body = wrap(quantise(true.body, 1.0) + (0.0 if side > 0 else 180.0))
        track.ball_distance = length(x - ball.x, y - ball.y)
