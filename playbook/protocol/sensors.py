"""Scanners for the messages of every step. Each starts after the message's time, and survives any bytes."""

import math
from typing import Annotated

import numpy as np

from playbook.kernels.jit import routine
from playbook.landmarks import LANDMARKS, LINES
from playbook.params import MAX_TYPES
from playbook.protocol.text import CLOSE, OPEN, QUOTE, Text, key, keys, peek, read_key, read_numbers, skip_past
from playbook.records import Chars, Record
from playbook.senses import (
    MAX_LANDMARKS,
    MAX_SAY,
    OURS,
    THEIRS,
    UNKNOWN,
    BodySense,
    PlayerSighting,
    Senses,
    Sighting,
)
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, PlayerState, Snapshot

BALL, FELT_BALL, PLAYER, FELT_PLAYER, LEFT_PLAYER, GOALIE, SHORT_GOALIE = keys("b B p P l goalie g")
TACKLING, KICKED, FOULED, YELLOW_CARD, RED_CARD = keys("t k f y r")
VIEW_MODE, NARROW, WIDE, STAMINA, SPEED, HEAD_ANGLE = keys("view_mode narrow wide stamina speed head_angle")
KICK, DASH, TURN, SAY, TURN_NECK, CATCH, MOVE = keys("kick dash turn say turn_neck catch move")
CHANGE_VIEW, CHANGE_FOCUS, ARM, FOCUS, TACKLE, FOCUS_POINT = keys(
    "change_view change_focus arm focus tackle focus_point"
)
MOVABLE, EXPIRES, TARGET, COUNT, CHARGED, CARD, YELLOW, RED = keys(
    "movable expires target count charged card yellow red"
)
HIT_BALL, HIT_PLAYER, HIT_POST, OUR = keys("ball player post our")

_FIXED = [key(name) for name in (*LANDMARKS, *LINES)]
_SLOTS = next(size for size in range(len(_FIXED), 1 << 16) if len({k % size for k in _FIXED}) == len(_FIXED))
_FIXED_KEYS = np.array(_FIXED)
_FIXED_IDS = np.zeros(_SLOTS, np.uint8)  # a perfect hash from a key to its place in `_FIXED_KEYS`
_FIXED_IDS[_FIXED_KEYS % _SLOTS] = range(len(_FIXED))


class Reader(Record):
    side: int
    name: Annotated[Chars, 16]  # our team's


@routine
def _read_team(t: Text, reader: Reader) -> int:
    """Whose the quoted name at the cursor is."""
    if peek(t) != QUOTE:
        return UNKNOWN
    t.at += 1
    size = 0
    while reader.name[size] != 0 and size < 15 and t.raw[t.at + size] == reader.name[size]:
        size += 1
    team = OURS if reader.name[size] == 0 and t.raw[t.at + size] == QUOTE else THEIRS
    skip_past(t, QUOTE)
    return team


@routine
def _read_shirt(t: Text) -> int:
    return int(t.numbers[0]) if read_numbers(t) and 1.0 <= t.numbers[0] <= TEAM_SIZE else 0


@routine
def _read_sighting(t: Text, seen: Sighting, id: int) -> int:
    """1 if there was a whole sighting to read, else 0."""
    skip_past(t, CLOSE)
    count = read_numbers(t)
    seen.id, seen.distance, seen.direction = id, t.numbers[0], t.numbers[1]
    seen.distance_change, seen.direction_change = t.numbers[2], t.numbers[3]
    return 1 if (count == 2 or count == 4) and t.numbers[0] >= 0.0 else 0


@routine
def _read_player(t: Text, reader: Reader, seen: PlayerSighting) -> int:
    seen.team = _read_team(t, reader)
    seen.number = _read_shirt(t)
    seen.goalie = read_key(t, False) == GOALIE
    skip_past(t, CLOSE)
    count = read_numbers(t)
    seen.distance, seen.direction = t.numbers[0], t.numbers[1]
    seen.distance_change, seen.direction_change = t.numbers[2] if count > 3 else math.nan, t.numbers[3]
    seen.body, seen.head, seen.pointing = t.numbers[4], t.numbers[5], t.numbers[2 if count == 3 else 6]
    letter = read_key(t, False)
    seen.kicked, seen.tackling = letter == KICKED, letter == TACKLING
    whole = count == 6 or count == 7 or (seen.number == 0 and (count == 2 or count == 3))
    return 1 if whole and t.numbers[0] >= 0.0 else 0


@routine
def forget_sights(s: Senses) -> None:
    s.saw, s.ball_count, s.landmark_count, s.line_count, s.player_count = False, 0, 0, 0, 0


@routine
def _next_object(t: Text) -> bool:
    """Move to the next name, which stands behind two opening parentheses."""
    while skip_past(t, OPEN):
        if t.raw[t.at] == OPEN:
            t.at += 1
            return True
    return False


@routine
def scan_see(t: Text, reader: Reader, s: Senses) -> None:
    forget_sights(s)
    s.saw = True
    while _next_object(t):
        name = read_key(t, True)
        id = int(_FIXED_IDS[name % _SLOTS])
        if _FIXED_KEYS[id] == name:
            if id < MAX_LANDMARKS and s.landmark_count < MAX_LANDMARKS:
                s.landmark_count += _read_sighting(t, s.landmarks[s.landmark_count], id)
            elif id >= MAX_LANDMARKS and s.line_count < 4:
                s.line_count += _read_sighting(t, s.lines[s.line_count], id - MAX_LANDMARKS)
        elif name == BALL or name == FELT_BALL:
            s.ball_count = _read_sighting(t, s.ball, 0 if name == BALL else -1)
        elif (name == PLAYER or name == FELT_PLAYER) and s.player_count < PLAYERS:
            s.player_count += _read_player(t, reader, s.players[s.player_count])


@routine
def scan_sense_body(t: Text, body: BodySense) -> None:
    """A field that is missing keeps its value."""
    counts, section = body.counts, 0
    body.hit_ball = body.hit_player = body.hit_post = False
    while skip_past(t, OPEN):
        word = read_key(t, False)
        count = read_numbers(t)
        if count:
            first = t.numbers[0]
            whole = int(first)
            if word == STAMINA and count == 3:
                body.stamina, body.effort, body.capacity = first, t.numbers[1], t.numbers[2]
            elif word == SPEED and count == 2:
                body.speed, body.speed_direction = first, t.numbers[1]
            elif word == FOCUS_POINT and count == 2:
                body.focus_distance, body.focus_direction = first, t.numbers[1]
            elif word == HEAD_ANGLE:
                body.neck = first
            elif word == KICK:
                counts.kick = whole
            elif word == DASH:
                counts.dash = whole
            elif word == TURN:
                counts.turn = whole
            elif word == SAY:
                counts.say = whole
            elif word == TURN_NECK:
                counts.turn_neck = whole
            elif word == CATCH:
                counts.catch = whole
            elif word == MOVE:
                counts.move = whole
            elif word == CHANGE_VIEW:
                counts.change_view = whole
            elif word == CHANGE_FOCUS:
                counts.change_focus = whole
            elif word == MOVABLE:
                body.arm_movable = whole
            elif word == CHARGED:
                body.foul_charged = whole
            elif word == EXPIRES and section == TACKLE:
                body.tackle_expires = whole
            elif word == COUNT and section == ARM:
                counts.pointto = whole
            elif word == COUNT and section == FOCUS:
                counts.attentionto = whole
            elif word == COUNT and section == TACKLE:
                counts.tackle = whole
        elif word == ARM or word == FOCUS or word == TACKLE:
            section = word
        elif word == VIEW_MODE:
            read_key(t, False)
            width = read_key(t, False)
            body.view = 1 if width == NARROW else 3 if width == WIDE else 2
        elif word == TARGET:
            read_key(t, False)
            body.attention = _read_shirt(t)
        elif word == CARD:
            card = read_key(t, False)
            body.card = 1 if card == YELLOW else 2 if card == RED else 0
        else:
            body.hit_ball |= word == HIT_BALL
            body.hit_player |= word == HIT_PLAYER
            body.hit_post |= word == HIT_POST


@routine
def scan_speech(t: Text, direction: float, s: Senses) -> None:
    """Starts after the direction. Only a team-mate's words are kept."""
    if read_key(t, False) == OUR:
        speaker = _read_shirt(t)
        if speaker and skip_past(t, QUOTE):
            s.speaker, s.speaker_direction = speaker, direction
            for place in range(MAX_SAY):
                inside = t.raw[t.at] != QUOTE and t.raw[t.at] != 0
                s.heard[place] = t.raw[t.at] if inside else 0
                t.at += inside


@routine
def _read_state(t: Text, player: PlayerState) -> None:
    """What follows a player's name in fullstate and see_global."""
    skip_past(t, CLOSE)
    if read_numbers(t) < 6:
        player.flags = 0
        return
    player.x, player.y, player.vx, player.vy = t.numbers[0], t.numbers[1], t.numbers[2], t.numbers[3]
    player.body, player.neck = t.numbers[4], t.numbers[5]
    while peek(t) == OPEN:
        t.at += 1
        word = read_key(t, False)
        count = read_numbers(t)
        if word == FOCUS_POINT and count == 2:
            player.focus_distance, player.focus_direction = t.numbers[0], t.numbers[1]
        elif word == STAMINA and count == 4:
            player.stamina, player.effort = t.numbers[0], t.numbers[1]
            player.recovery, player.capacity = t.numbers[2], t.numbers[3]
        skip_past(t, CLOSE)
    for _ in range(2):
        letter = read_key(t, False)
        player.flags |= Flag.TACKLE.value * (letter == TACKLING) | Flag.KICK.value * (letter == KICKED)
        player.flags |= Flag.FOULED.value * (letter == FOULED) | Flag.YELLOW_CARD.value * (letter == YELLOW_CARD)
        player.flags |= Flag.RED_CARD.value * (letter == RED_CARD)


@routine
def scan_truth(t: Text, reader: Reader, truth: Snapshot) -> None:
    """The ball and the players of a fullstate, or of a coach's see_global, which has neither types nor stamina."""
    for index in range(PLAYERS):
        truth.players[index].flags = 0
    while _next_object(t):
        name = read_key(t, False)
        if name == BALL:
            skip_past(t, CLOSE)
            if read_numbers(t) == 4:
                ball = truth.ball
                ball.x, ball.y, ball.vx, ball.vy = t.numbers[0], t.numbers[1], t.numbers[2], t.numbers[3]
        elif name == PLAYER:
            team = _read_team(t, reader)
            left = read_key(t, False) == LEFT_PLAYER if team == UNKNOWN else team * reader.side > 0
            number = _read_shirt(t)
            if number:
                player = truth.players[number - 1 + (0 if left else TEAM_SIZE)]
                kind, goalie = t.numbers[1], read_key(t, False)
                if read_numbers(t):
                    kind = t.numbers[0]
                if 0.0 <= kind < MAX_TYPES:
                    player.type = int(kind)
                player.flags = Flag.STANDING.value | Flag.GOALIE.value * (goalie == GOALIE or goalie == SHORT_GOALIE)
                _read_state(t, player)
