"""One client's traffic: datagrams gathered into steps, and a command written as one datagram."""

import numpy as np

from playbook.commands import SAY_ALPHABET, Body, Command
from playbook.kernels.jit import kernel, routine
from playbook.protocol.sensors import (
    Reader,
    forget_sights,
    scan_see,
    scan_sense_body,
    scan_speech,
    scan_truth,
)
from playbook.protocol.text import (
    CLOSE,
    MAX_DATAGRAM,
    OPEN,
    QUOTE,
    SPACE,
    Text,
    keys,
    peek,
    read_key,
    read_numbers,
    write_byte,
    write_key,
    write_number,
)
from playbook.records import Record
from playbook.senses import Senses
from playbook.snapshot import TEAM_SIZE

# What `take` makes of a datagram:
TAKEN = 0  # it went into the senses, or was late or doubled and was dropped
THINK = 1  # the step is whole, or the server waits for our command
NEWER = 2  # it belongs to a later step: set `gathering` to False and offer it again
RARE = 3  # it is for `read_message`

_THINK, _SENSE_BODY, _SEE, _HEAR, _FULLSTATE, _SEE_GLOBAL, _SELF = keys(
    "think sense_body see hear fullstate see_global self"
)
_DASH, _LEFT_LEG, _RIGHT_LEG, _TURN, _KICK, _TACKLE, _CATCH, _MOVE = keys(
    "(dash (l (r (turn (kick (tackle (catch (move"
)
_NECK, _CHANGE, _VIEW, _FOCUS, _NARROW, _NORMAL, _WIDE = keys("_neck (change_ view focus narrow normal wide")
_POINTTO, _ATTEN, _TIONTO, _OUR, _ON, _OFF, _SAY, _DONE = keys("(pointto (atten tionto our on off (say (done)")
_SAYABLE = np.array([chr(byte) in SAY_ALPHABET for byte in range(256)])


class Wire(Record):
    gathering: bool  # `senses` holds a step that has not been handed on
    has_body: bool  # that step's sense_body has come
    asked: bool  # its (think) has come
    answered: bool  # we have answered it, and its (think) is yet to come
    expects_change: bool  # our last command must show in the next sense_body's counters
    synch: bool  # commands end in (done)
    time: int = -1  # of the newest step
    size: int  # of the datagram in `received`, when a kernel put it there
    see_age: int  # steps since the last see
    moves_left: int = -1  # before the server would answer a move with an error; negative for no limit
    reader: Reader
    received: Text
    senses: Senses
    sent: Text


@routine
def _begin_step(w: Wire, time: int) -> None:
    s = w.senses
    w.gathering, w.has_body, w.time, w.see_age = True, False, time, w.see_age + 1
    w.asked, w.answered, s.has_truth, s.speaker = False, False, False, 0
    s.heard[0] = 0
    forget_sights(s)


@kernel
def take(w: Wire, size: int) -> int:
    """Take in the `size` bytes of `w.received.raw`. The messages of one step may come in any order."""
    t, s = w.received, w.senses
    t.raw[min(size, MAX_DATAGRAM)], t.at = 0, 1
    if t.raw[0] != OPEN:
        return TAKEN
    kind = read_key(t, False)
    if kind == _THINK:
        answered, w.answered = w.answered, False
        w.asked = not answered
        return TAKEN if answered else THINK
    count = read_numbers(t)
    if count == 0 or not (
        kind == _SENSE_BODY or kind == _SEE or kind == _HEAR or kind == _FULLSTATE or kind == _SEE_GLOBAL
    ):
        return RARE
    time, direction = int(t.numbers[0]), t.numbers[1]
    if kind == _HEAR and count == 1:
        return TAKEN if peek(t) == OPEN or read_key(t, False) == _SELF else RARE
    if time < w.time:
        return TAKEN
    if time > w.time:
        if w.gathering:
            return NEWER
        w.expects_change = False
    elif not w.gathering and kind != _SENSE_BODY and kind != _SEE_GLOBAL:
        return TAKEN
    if kind == _SENSE_BODY:
        counts = s.body.counts
        before = counts.turn_neck + counts.turn + counts.dash
        scan_sense_body(t, s.body)
        # While the clock stands, only the counters tell a new step from the last one doubled.
        doubled = w.expects_change and counts.turn_neck + counts.turn + counts.dash <= before
        w.expects_change = False
        if doubled:
            return TAKEN
    if not w.gathering:
        _begin_step(w, time)
    if kind == _SENSE_BODY:
        w.has_body, s.body.time = True, time
    elif kind == _SEE:
        w.see_age = 0
        scan_see(t, w.reader, s)
    elif kind == _HEAR:
        scan_speech(t, direction, s)
    else:
        s.has_truth, s.truth.time = True, time
        scan_truth(t, w.reader, s.truth)
    return THINK if (w.has_body and s.saw) or kind == _SEE_GLOBAL else TAKEN  # these come last


@routine
def _write_one(t: Text, name: int, value: float) -> None:
    write_key(t, name)
    write_number(t, value)
    write_byte(t, CLOSE)


@routine
def _write_two(t: Text, name: int, first: float, second: float) -> None:
    write_key(t, name)
    write_number(t, first)
    _write_one(t, 0, second)


@routine
def _write_word(t: Text, name: int, word: int) -> None:
    write_key(t, name)
    write_byte(t, SPACE)
    write_key(t, word)
    write_byte(t, CLOSE)


@routine
def _write_body(w: Wire, c: Command) -> None:
    t = w.sent
    if c.body == Body.DASH.value:
        if c.power == c.right_power and c.direction == c.right_direction:
            _write_two(t, _DASH, c.power, c.direction)
        else:
            write_key(t, _DASH << 8 | SPACE)
            _write_two(t, _LEFT_LEG, c.power, c.direction)
            _write_two(t, _RIGHT_LEG, c.right_power, c.right_direction)
            write_byte(t, CLOSE)
    elif c.body == Body.TURN.value:
        _write_one(t, _TURN, c.direction)
    elif c.body == Body.KICK.value:
        _write_two(t, _KICK, c.power, c.direction)
    elif c.body == Body.TACKLE.value:
        write_key(t, _TACKLE)
        write_number(t, c.direction)
        _write_word(t, 0, _ON if c.foul else _OFF)
    elif c.body == Body.CATCH.value:
        _write_one(t, _CATCH, c.direction)
    elif c.body == Body.MOVE.value and w.moves_left != 0:
        w.moves_left -= 1
        _write_two(t, _MOVE, c.x, c.y)


@kernel
def write_command(w: Wire, c: Command) -> int:
    """Write the command to `w.sent.raw`, end the step, and give the datagram's size. It is always legal."""
    t = w.sent
    frozen = w.senses.body.tackle_expires > 0 or w.senses.body.foul_charged > 0
    t.at, w.gathering, w.answered = 0, False, not w.asked
    w.expects_change = c.turns_neck or (not frozen and (c.body == Body.TURN.value or c.body == Body.DASH.value))
    _write_body(w, c)
    if c.turns_neck:
        write_key(t, _TURN)
        _write_one(t, _NECK, c.neck)
    if 1 <= c.view <= 3:
        write_key(t, _CHANGE)
        _write_word(t, _VIEW, _NARROW if c.view == 1 else _NORMAL if c.view == 2 else _WIDE)
    if c.moves_focus:
        write_key(t, _CHANGE)
        _write_two(t, _FOCUS, c.focus_distance, c.focus_direction)
    if c.points:
        _write_two(t, _POINTTO, c.point_distance, c.point_direction)
    if c.attention:
        write_key(t, _ATTEN)
        if 1 <= c.attention <= TEAM_SIZE:
            write_key(t, _TIONTO << 8 | SPACE)
            _write_one(t, _OUR, float(c.attention))
        else:
            _write_word(t, _TIONTO, _OFF)
    if _SAYABLE[c.speech[0]]:
        write_key(t, _SAY << 16 | SPACE << 8 | QUOTE)
        for place in range(len(c.speech)):
            if not _SAYABLE[c.speech[place]]:
                break
            write_byte(t, int(c.speech[place]))
        write_key(t, QUOTE << 8 | CLOSE)
    if w.synch or t.at == 0:  # an empty datagram would be an error
        write_key(t, _DONE)
    write_byte(t, 0)
    return t.at
