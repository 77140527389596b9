"""One step of motion for the ball and all 22 players: dashes, turns, noise, posts and collisions."""

import math

from playbook.commands import Body
from playbook.kernels.jit import kernel, routine
from playbook.kernels.maths import clamp, length, polar, wrap
from playbook.kernels.motion import accelerate, dash, turn_rate
from playbook.kernels.vision import MAX_FOCUS
from playbook.modes import Mode
from playbook.pitch import HALF_LENGTH
from playbook.sim.game import NOBODY, STANDING, Game, roll, scatter
from playbook.sim.hearing import carry_speech
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag

POST_RADIUS = 0.06
COLLISION_ROUNDS = 10
HAIR = 1e-10
BALL = PLAYERS
DASH, TURN, PLAY_ON = Body.DASH.value, Body.TURN.value, Mode.PLAY_ON.value
BALL_COLLISION, PLAYER_COLLISION = Flag.BALL_COLLISION.value, Flag.PLAYER_COLLISION.value
POST_COLLISION = Flag.POST_COLLISION.value


@routine
def _obey_head(g: Game, index: int) -> None:
    """The commands that work beside the body's, and while frozen."""
    p, player, athlete, command = g.params, g.state.players[index], g.athletes[index], g.commands[index]
    counts = player.counts
    if command.points and athlete.arm_movable == 0:
        x, y = polar(command.point_distance, player.body + player.neck + command.point_direction)
        athlete.arm_x, athlete.arm_y = player.x + x, player.y + y
        athlete.arm_movable, athlete.arm_expires = p.point_to_ban, p.point_to_duration
        counts.pointto += 1
    if command.turns_neck:
        moment = clamp(command.neck, p.minneckmoment, p.maxneckmoment)
        player.neck = clamp(player.neck + moment, p.minneckang, p.maxneckang)
        counts.turn_neck += 1
    view = command.view
    if view > 0:
        player.view_width = p.visible_angle * view / 1.5
        counts.change_view += 1
    half = 0.5 * player.view_width
    player.focus_direction = clamp(player.focus_direction, -half, half)
    if command.moves_focus:
        player.focus_distance = clamp(player.focus_distance + command.focus_distance, 0.0, MAX_FOCUS)
        player.focus_direction = clamp(wrap(player.focus_direction + command.focus_direction), -half, half)
        counts.change_focus += 1
    mate = index - index % TEAM_SIZE + command.attention - 1
    if command.attention != 0 and command.attention <= TEAM_SIZE and mate != index:
        athlete.attention = mate if command.attention > 0 else NOBODY
        counts.attentionto += 1


@routine
def _obey_legs(g: Game, index: int) -> tuple[float, float]:
    """Carry out a dash or a turn, and give the acceleration."""
    p, player, athlete, c = g.params, g.state.players[index], g.athletes[index], g.commands[index]
    kind = p.types[player.type]
    ax = ay = rotation = 0.0
    athlete.dashed = c.body == DASH and not athlete.frozen
    if athlete.dashed:
        ax, ay, rotation, paid = dash(
            p, kind, player.stamina, player.effort, player.body, c.power, c.direction, c.right_power, c.right_direction
        )
        player.stamina = max(0.0, player.stamina - paid)
        player.counts.dash += 1
    elif c.body == TURN and not athlete.frozen:
        rotation = clamp(c.direction, p.minmoment, p.maxmoment) * turn_rate(kind, length(player.vx, player.vy))
        player.counts.turn += 1
    if rotation != 0.0:
        player.body = wrap(player.body + rotation * (1.0 + p.player_rand * (2.0 * roll(g.motion_dice) - 1.0)))
    return ax, ay


@routine
def _reflect(vx: float, vy: float, nx: float, ny: float) -> tuple[float, float]:
    along = 2.0 * (vx * nx + vy * ny)
    return vx - along * nx, vy - along * ny


@routine
def _travel(
    g: Game, x: float, y: float, vx: float, vy: float, size: float, noise: float
) -> tuple[float, float, float, float, bool]:
    """(x, y, vx, vy, whether a post was hit) after a step with noise, before the decay."""
    dx, dy = scatter(g.motion_dice, noise * length(vx, vy))
    vx, vy = vx + dx, vy + dy
    post_x = math.copysign(HALF_LENGTH - POST_RADIUS, x)
    post_y = math.copysign(0.5 * g.params.goal_width + POST_RADIUS, y)
    radius, dx, dy = POST_RADIUS + size, x - post_x, y - post_y
    gap, speed = length(dx, dy), length(vx, vy)
    if gap < radius:
        nx, ny = (dx / gap, dy / gap) if gap > 0.0 else (1.0, 0.0)
        x, y, share = post_x + radius * nx, post_y + radius * ny, 0.0
    else:
        ahead = -(dx * vx + dy * vy) / (speed + HAIR)
        inside = radius * radius - gap * gap + ahead * ahead
        if ahead <= 0.0 or inside <= 0.0 or ahead - math.sqrt(inside) > speed:
            return x + vx, y + vy, vx, vy, False
        share = (ahead - math.sqrt(inside)) / speed
        x, y = x + share * vx, y + share * vy
        nx, ny = (x - post_x) / radius, (y - post_y) / radius
    vx, vy = _reflect(vx, vy, nx, ny)
    return x + (1.0 - share) * vx, y + (1.0 - share) * vy, vx, vy, True


@routine
def _push_apart(
    g: Game, a: int, ax: float, ay: float, b: int, bx: float, by: float, touching: float, share: float
) -> None:
    """Propose places at which two objects just touch. `a` makes `share` of the way."""
    gap = length(bx - ax, by - ay)
    nx, ny = ((bx - ax) / gap, (by - ay) / gap) if gap > HAIR else polar(1.0, 360.0 * roll(g.motion_dice))
    overlap = touching + 2.0 * HAIR - gap
    first, second = g.contacts[a], g.contacts[b]
    first.x += ax - share * overlap * nx
    first.y += ay - share * overlap * ny
    second.x += bx + (1.0 - share) * overlap * nx
    second.y += by + (1.0 - share) * overlap * ny
    first.count += 1
    second.count += 1


@routine
def _touching_ball(g: Game) -> int:
    ball, touching = g.state.ball, 0
    for index in range(PLAYERS):
        player = g.state.players[index]
        reach = g.params.ball_size + g.params.types[player.type].player_size
        if player.flags & STANDING and index != g.holder and length(player.x - ball.x, player.y - ball.y) < reach:
            touching |= 1 << index
    return touching


@routine
def _separate(g: Game, touching: int) -> bool:
    """One round: every object goes to the mean of the places that its collisions propose."""
    ball, players = g.state.ball, g.state.players
    for i in range(PLAYERS):
        one = players[i]
        size = g.params.types[one.type].player_size
        if touching >> i & 1:
            one.flags |= BALL_COLLISION
            share = 0.5 if g.state.mode == PLAY_ON else 0.0
            _push_apart(g, BALL, ball.x, ball.y, i, one.x, one.y, size + g.params.ball_size, share)
        for j in range(i + 1, PLAYERS):
            other = players[j]
            reach, dx, dy = size + g.params.types[other.type].player_size, one.x - other.x, one.y - other.y
            if dx * dx + dy * dy < reach * reach and one.flags & other.flags & STANDING:
                one.flags |= PLAYER_COLLISION
                other.flags |= PLAYER_COLLISION
                _push_apart(g, i, one.x, one.y, j, other.x, other.y, reach, 0.5)
    moved = False
    for i in range(PLAYERS + 1):
        contact = g.contacts[i]
        if contact.count:
            x, y = contact.x / contact.count, contact.y / contact.count
            if i == BALL:
                ball.x, ball.y = x, y
            else:
                players[i].x, players[i].y = x, y
            contact.x, contact.y, contact.count, contact.hit, moved = 0.0, 0.0, 0, True, True
    return moved


@kernel
def collide(g: Game, resume: bool) -> int:
    """Resolve all overlaps. It stops to return a bit for each player on the ball, for the referee: `resume` goes on."""
    if not resume:
        g.collision_round = 0
    while g.collision_round < COLLISION_ROUNDS:
        touching = _touching_ball(g)
        if touching and not resume:
            return touching
        resume = False
        g.collision_round += 1
        if not _separate(g, touching):
            break
    for i in range(PLAYERS):
        if g.contacts[i].hit:
            player = g.state.players[i]
            player.vx, player.vy, g.contacts[i].hit = -0.1 * player.vx, -0.1 * player.vy, False
    if g.contacts[BALL].hit:
        ball = g.state.ball
        ball.vx, ball.vy, g.contacts[BALL].hit = -0.1 * ball.vx, -0.1 * ball.vy, False
    return 0


@kernel
def advance(g: Game, moving: bool) -> None:
    """Carry out all commands but kicks, tackles, catches and moves, then move everything."""
    p, ball = g.params, g.state.ball
    for index in range(PLAYERS):
        if g.state.players[index].flags & STANDING:
            _obey_head(g, index)
    carry_speech(g)
    for index in range(PLAYERS):
        player, athlete = g.state.players[index], g.athletes[index]
        if not player.flags & STANDING:
            continue
        ax, ay = _obey_legs(g, index)
        athlete.tackle_expires = max(0, athlete.tackle_expires - 1)
        athlete.foul_expires = max(0, athlete.foul_expires - 1)
        athlete.catch_ban = max(0, athlete.catch_ban - 1)
        athlete.arm_movable = max(0, athlete.arm_movable - 1)
        athlete.arm_expires = max(0, athlete.arm_expires - 1)
        athlete.frozen = athlete.tackle_expires + athlete.foul_expires > 0
        if not moving:
            player.vx = player.vy = 0.0
            continue
        kind = p.types[player.type]
        vx, vy = accelerate(player.vx, player.vy, ax, ay, p.player_accel_max, kind.player_speed_max)
        player.x, player.y, vx, vy, hit = _travel(g, player.x, player.y, vx, vy, kind.player_size, p.player_rand)
        player.vx, player.vy = vx * kind.player_decay, vy * kind.player_decay
        if hit:
            player.flags |= POST_COLLISION
    if not moving:
        return
    vx, vy = accelerate(ball.vx, ball.vy, g.ball_ax, g.ball_ay, p.ball_accel_max, p.ball_speed_max)
    ball.x, ball.y, vx, vy, _ = _travel(g, ball.x, ball.y, vx, vy, p.ball_size, p.ball_rand)
    ball.vx, ball.vy, g.ball_ax, g.ball_ay = vx * p.ball_decay, vy * p.ball_decay, 0.0, 0.0
