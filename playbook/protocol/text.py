"""Reading and writing a datagram's bytes in kernels. Reading stops at the NUL that ends the text."""

import math
from typing import Annotated

from playbook.kernels.jit import routine
from playbook.records import Chars, Record

MAX_DATAGRAM = 8192
MAX_NUMBERS = 9
LARGEST = 1e9  # every number read or written is held within this size
SPACE, QUOTE, OPEN, CLOSE, PLUS, MINUS, POINT, ZERO, NINE, EXPONENT = b' "()+-.09e'


class Text(Record):
    at: int  # the cursor
    numbers: Annotated[list[float], MAX_NUMBERS]  # what `read_numbers` found, then NaN
    raw: Annotated[Chars, MAX_DATAGRAM + 8]


def key(word: str) -> int:
    """A word as one integer: its first eight bytes, without spaces."""
    return int.from_bytes(word.replace(" ", "").encode()[:8], "big")


def keys(words: str) -> list[int]:
    return [key(word) for word in words.split()]


@routine
def peek(t: Text) -> int:
    """The next byte that is not a space."""
    while t.raw[t.at] == SPACE:
        t.at += 1
    return int(t.raw[t.at])


@routine
def skip_past(t: Text, byte: int) -> bool:
    at = t.at
    while t.raw[at] != byte and t.raw[at] != 0:
        at += 1
    found = bool(t.raw[at] != 0)
    t.at = at + found
    return found


@routine
def read_key(t: Text, spaced: bool) -> int:
    """The `key` of the next word, or if `spaced` of all the words up to a parenthesis or a quote."""
    byte, packed, size = peek(t), 0, 0
    at = t.at
    while byte > CLOSE or (spaced and byte == SPACE):
        if byte != SPACE and size < 8:
            packed, size = packed << 8 | byte & 127, size + 1
        at += 1
        byte = int(t.raw[at])
    t.at = at
    return packed


@routine
def read_numbers(t: Text) -> int:
    """Read the numbers at the cursor into `t.numbers`, and count them."""
    count = 0
    while count < MAX_NUMBERS:
        negative = peek(t) == MINUS
        at = t.at + negative
        if not ZERO <= t.raw[at] <= NINE:
            break
        digits, scale, fraction = 0.0, 1.0, False
        while ZERO <= t.raw[at] <= NINE or t.raw[at] == POINT:
            if t.raw[at] == POINT:
                fraction = True
            elif digits < 1e14 and scale < 1e20:
                digits = digits * 10.0 + (int(t.raw[at]) - ZERO)
                scale *= 10.0 if fraction else 1.0
            at += 1
        if t.raw[at] == EXPONENT and (t.raw[at + 1] == MINUS or t.raw[at + 1] == PLUS):
            factor, power = 10.0 if t.raw[at + 1] == MINUS else 0.1, 0
            at += 2
            while ZERO <= t.raw[at] <= NINE:
                power, at = min(99, power * 10 + int(t.raw[at]) - ZERO), at + 1
            for _ in range(power):
                scale *= factor
        value = min(digits / scale, LARGEST)
        t.numbers[count] = -value if negative else value
        t.at, count = at, count + 1
    for rest in range(count, MAX_NUMBERS):
        t.numbers[rest] = math.nan
    return count


@routine
def write_byte(t: Text, byte: int) -> None:
    t.raw[t.at] = byte
    t.at += 1


@routine
def write_key(t: Text, packed: int) -> None:
    for shift in range(56, -8, -8):
        if packed >> shift:
            write_byte(t, packed >> shift & 255)


@routine
def write_decimal(t: Text, value: float, parts: int) -> None:
    """A space and the value, rounded to one of `parts`, a power of ten. NaN and anything too large become 0."""
    rest = int(abs(value) * parts + 0.5) if abs(value) < LARGEST else 0
    write_byte(t, SPACE)
    if value < 0.0 and rest:
        write_byte(t, MINUS)
    place = parts
    while place * 10 <= rest:
        place *= 10
    while rest or place >= parts:
        if place * 10 == parts:
            write_byte(t, POINT)
        write_byte(t, ZERO + rest // place)
        rest, place = rest % place, place // 10


@routine
def write_number(t: Text, value: float) -> None:
    write_decimal(t, value, 1000)
