"""The messages of every step, as rcssserver writes them for protocols 18 and 19."""

import functools
import math

import numpy as np

from playbook.kernels.jit import Bytes
from playbook.kernels.maths import bearing, wrap
from playbook.modes import LEFT, SIDE_LETTERS, mode_name
from playbook.pitch import HALF_LENGTH
from playbook.protocol.text import Text
from playbook.sim.field import distance, number_of, side_of
from playbook.sim.game import NOBODY, STANDING
from playbook.sim.serve.sight import write_see
from playbook.sim.simulator import Simulator
from playbook.snapshot import Flag, PlayerState

_WIDTHS = ("", "narrow", "normal", "wide")
_KICK, _YELLOW, _RED, _GOALIE = map(int, (Flag.KICK, Flag.YELLOW_CARD, Flag.RED_CARD, Flag.GOALIE))
_CARDS = ("none", "yellow", "red")


@functools.lru_cache
def _letters_of(name: str) -> Bytes:
    return np.array(list(name.encode()), np.uint8)


def see(sim: Simulator, index: int, names: tuple[str, str], page: Text) -> str:
    """`page` is room to write in."""
    ours, theirs = names[:: side_of(index)]
    write_see(page, sim.senses[index], _letters_of(ours), _letters_of(theirs))
    return str(page.raw, "ascii")


def _arm_target(sim: Simulator, index: int) -> tuple[float, float]:
    """Distance and direction, in the server's frame."""
    player, athlete = sim.field.players[index], sim.field.athletes[index]
    return distance(player, (athlete.arm_x, athlete.arm_y)), bearing(athlete.arm_x - player.x, athlete.arm_y - player.y)


def _arm(sim: Simulator, index: int) -> str:
    player, athlete, target = sim.field.players[index], sim.field.athletes[index], "0 0"
    if athlete.arm_expires:
        gap, direction = _arm_target(sim, index)
        target = f"{gap:g} {int(wrap(direction - player.body - player.neck))}"
    return (
        f"(arm (movable {athlete.arm_movable}) (expires {athlete.arm_expires}) (target {target})"
        f" (count {player.counts.pointto}))"
    )


def sense_body(sim: Simulator, index: int) -> str:
    b = sim.senses[index].body
    n = b.counts
    attention = f"{SIDE_LETTERS[side_of(index)]} {b.attention}" if b.attention else "none"
    collision = " (ball)" * b.hit_ball + " (player)" * b.hit_player + " (post)" * b.hit_post or " none"
    return (
        f"(sense_body {b.time} (view_mode high {_WIDTHS[b.view]}) (stamina {b.stamina:g} {b.effort:g} {b.capacity:g})"
        f" (speed {b.speed:g} {b.speed_direction:g}) (head_angle {b.neck:g}) (kick {n.kick}) (dash {n.dash})"
        f" (turn {n.turn}) (say {n.say}) (turn_neck {n.turn_neck}) (catch {n.catch}) (move {n.move})"
        f" (change_view {n.change_view}) (change_focus {n.change_focus}) {_arm(sim, index)}"
        f" (focus (target {attention}) (count {n.attentionto}))"
        f" (tackle (expires {b.tackle_expires}) (count {n.tackle})) (collision{collision})"
        f" (foul (charged {b.foul_charged}) (card {_CARDS[b.card]}))"
        f" (focus_point {b.focus_distance:g} {b.focus_direction:g}))"
    )


def speech(sim: Simulator, index: int, ours: bool) -> str | None:
    voice = sim.field.athletes[index].ours if ours else sim.field.athletes[index].theirs
    if voice.speaker == NOBODY:
        return None
    who = f"our {number_of(voice.speaker)}" if ours else "opp"
    return f'(hear {sim.state.time} {voice.direction:g} {who} "{voice.text.decode()}")'


def _letters(sim: Simulator, index: int) -> str:
    flags, athlete = sim.field.players[index].flags, sim.field.athletes[index]
    doing = " t" if athlete.tackle_expires else " k" if flags & _KICK else " f" if athlete.foul_expires else ""
    return doing + (" r" if flags & _RED else " y" if flags & _YELLOW else "")


def _motion(player: PlayerState) -> str:
    return f"{player.x:g} {player.y:g} {player.vx:g} {player.vy:g}"


def _ball(sim: Simulator) -> str:
    ball = sim.field.ball
    return f"((b) {ball.x:g} {ball.y:g} {ball.vx:g} {ball.vy:g})"


def everybody(sim: Simulator) -> str:
    """The part of fullstate that is the same for all."""
    parts = [_ball(sim)]
    for index, p in enumerate(sim.field.players):
        if p.flags & STANDING:
            name = f"p {SIDE_LETTERS[side_of(index)]} {number_of(index)}{' g' * bool(p.flags & _GOALIE)} {p.type}"
            arm = ""
            if sim.field.athletes[index].arm_expires:
                gap, direction = _arm_target(sim, index)
                arm = f" {gap:g} {math.radians(wrap(direction - p.body - p.neck)):g}"  # sic
            parts.append(
                f"(({name}) {_motion(p)} {p.body:g} {p.neck:g}{arm}"
                f" (focus_point {p.focus_distance:g} {p.focus_direction:g})"
                f" (stamina {p.stamina:g} {p.effort:g} {p.recovery:g} {p.capacity:g}){_letters(sim, index)})"
            )
    return " ".join(parts)


def fullstate(sim: Simulator, index: int, shared: str) -> str:
    senses = sim.senses[index]
    truth, n = senses.truth, senses.body.counts
    ours, theirs = truth.score[:: side_of(index)]
    return (
        f"(fullstate {truth.time} (pmode {mode_name(truth.mode, truth.mode_side)})"
        f" (vmode high {_WIDTHS[senses.body.view]}) (count {n.kick} {n.dash} {n.turn} {n.catch} {n.move} {n.turn_neck}"
        f" {n.change_view} {n.say} {n.change_focus}) {_arm(sim, index)} (score {ours} {theirs}) {shared})"
    )


def player_name(sim: Simulator, index: int, names: tuple[str, str]) -> str:
    goalie = " goalie" if sim.field.players[index].flags & _GOALIE else ""
    return f'(p "{names[side_of(index) != LEFT]}" {number_of(index)}{goalie})'


def overview(sim: Simulator, names: tuple[str, str]) -> str:
    """What follows the time in a coach's see_global."""
    parts = [f"((g r) {HALF_LENGTH} 0) ((g l) {-HALF_LENGTH} 0)", _ball(sim)]
    for index, p in enumerate(sim.field.players):
        if p.flags & STANDING:
            arm = f" {round(_arm_target(sim, index)[1])}" if sim.field.athletes[index].arm_expires else ""
            name, angles = player_name(sim, index, names), f"{round(p.body)} {round(p.neck)}"
            parts.append(f"({name} {_motion(p)} {angles}{arm}{_letters(sim, index)})")
    return " ".join(parts)
