"""The say codec: messages of bounded numbers, packed into the server's ten characters."""

import math
import operator
import zlib

import attrs

from playbook.commands import SAY_ALPHABET
from playbook.errors import PlaybookError

BASE, LENGTH = len(SAY_ALPHABET), 10
ROOM = BASE ** (LENGTH - 1)  # the first character tells the kind
MIN_CHECK = 4  # values left to the checksum, at the least
_NOT_A_DIGIT = 255
_PLACES = [BASE**power for power in reversed(range(LENGTH - 1))]
_DIGITS = bytes(SAY_ALPHABET.find(chr(byte)) % (_NOT_A_DIGIT + 1) for byte in range(256))


@attrs.frozen
class Number:
    """A value from `low` to `high`, rounded to `step`. One outside the range is sent as the nearer end."""

    low: float
    high: float
    step: float = 1

    def __attrs_post_init__(self) -> None:
        if not (self.low < self.high and self.step > 0 and math.isfinite(self.high - self.low)):
            raise PlaybookError(f"{self} needs a finite low < high and a step above 0")


class Message:
    """A kind of message: `Message("w", x=Number(-55, 55, 0.5), runner=Number(1, 11))`.

    `tag` is its first character, which must differ between a team's messages. The numbers share 53 bits, and what they
    leave over is a checksum. A number whose `low` and `step` are ints is decoded as an int.
    """

    def __init__(self, tag: str, **numbers: Number) -> None:
        if len(tag) != 1 or not tag.isascii() or not tag.isalnum():
            raise PlaybookError(f"a message's tag is one letter or digit, not {tag!r}")
        self.tag, self.names = tag, tuple(numbers)
        self._fields = [(n.low, n.step, round((n.high - n.low) / n.step) + 1) for n in numbers.values()]
        size = math.prod(count for _, _, count in self._fields)
        if size * MIN_CHECK > ROOM:
            bits, most = math.log2(size), math.log2(ROOM / MIN_CHECK)
            raise PlaybookError(f"message {tag!r} needs {bits:.1f} bits and a say holds {most:.1f}: use coarser steps")
        self._check: int = ROOM // size
        self._tag = tag.encode()

    def _checksum(self, packed: int) -> int:
        return zlib.crc32(packed.to_bytes(8, "big") + self._tag) % self._check

    def encode(self, *values: float) -> str:
        """The text for `ctx.act.say`, from a value for each number in order."""
        if len(values) != len(self._fields) or not math.isfinite(sum(values)):
            raise PlaybookError(f"message {self.tag!r} takes finite values for {self.names}, not {values}")
        packed = 0
        for value, (low, step, count) in zip(values[::-1], self._fields[::-1], strict=True):
            level = round((value - low) / step)
            packed = packed * count + (0 if level < 0 else level if level < count else count - 1)
        packed = packed * self._check + self._checksum(packed)
        return self.tag + "".join([SAY_ALPHABET[packed // place % BASE] for place in _PLACES])

    def decode(self, text: bytes) -> list[float] | None:
        """The values in `senses.heard`, or None if it is another kind of message or garbage."""
        digits = text[1:].translate(_DIGITS)
        if len(text) != LENGTH or text[:1] != self._tag or _NOT_A_DIGIT in digits:
            return None
        packed, check = divmod(sum(map(operator.mul, digits, _PLACES)), self._check)
        if check != self._checksum(packed):
            return None
        values = []
        for low, step, count in self._fields:
            values.append(low + packed % count * step)
            packed //= count
        return None if packed else values
