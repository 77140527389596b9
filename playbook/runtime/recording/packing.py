"""Gathering one channel's rows, and compressing them into blocks."""

import zlib
from typing import Any

import msgspec
import numpy as np
import zstandard

from playbook.kernels.belief import Belief
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.format import Channel, Rows

_compress_whole = zstandard.ZstdCompressor(level=1).compress
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode


class Packer:
    """One channel of one owner: rows are gathered, then compressed onto the end of the current run."""

    def __init__(self, channel: Channel, owner: int) -> None:
        self._channel, self._owner = channel, owner
        self._count = 0  # rows since the last block
        self._run: zstandard.ZstdCompressionObj | None = None

    def _take(self) -> bytes | memoryview:
        """Those rows, back to back."""
        raise NotImplementedError

    def block(self, ends_run: bool) -> bytes:
        block = b""
        if self._count:
            raw, starts = self._take(), self._run is None
            if starts and ends_run:  # the usual case in a fast match, and much quicker
                data = _compress_whole(raw)
            else:
                run = self._run = self._run or zstandard.ZstdCompressor(level=1).compressobj()
                data = run.compress(raw) + run.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
            block = fmt.BLOCK.pack(self._channel, self._owner, starts, self._count, len(data), zlib.crc32(data)) + data
            self._count = 0
        if ends_run:
            self._run = None
        return block


class MessagePacker(Packer):
    def __init__(self, channel: Channel, owner: int) -> None:
        super().__init__(channel, owner)
        self._rows: list[bytes] = []

    def add(self, message: object) -> None:
        self._rows.append(_encode(message))
        self._count += 1

    def _take(self) -> bytes:
        rows, self._rows = self._rows, []
        return b"".join(rows)


class RecordPacker(Packer):
    """Rows go into one lasting buffer, since fresh memory for every block costs as much as compressing it."""

    def __init__(self, channel: Channel, owner: int) -> None:
        super().__init__(channel, owner)
        self._size = fmt.DTYPES[channel].itemsize
        self._room = np.empty(fmt.RUN_ROWS * self._size, np.uint8).data

    def add(self, record: Any) -> None:
        at, size = self._count * self._size, self._size
        self._room[at : at + size] = memoryview(record).cast("B")[:size]
        self._count += 1

    def _take(self) -> memoryview:
        return self._room[: self._count * self._size]


def _belief_cells() -> list[tuple[int, str, int]]:
    """Each stored value's offset in a `Belief`, its numpy kind and its parts of a unit."""
    belief, cells = np.zeros(1, Belief.dtype), []
    for path, count, parts in fmt.BELIEF_COLUMNS:
        view: Rows = belief[path[0]] if len(path) == 1 else belief[path[0]][path[1]]
        start = view.ctypes.data - belief.ctypes.data
        cells += [(start + index * view.strides[-1], str(view.dtype.kind), parts) for index in range(count)]
    return cells


_OFFSETS, _KINDS, _PARTS = map(np.array, zip(*_belief_cells(), strict=True))
_WORDS, _WHOLE, _SCALES = _OFFSETS // 8, np.flatnonzero(_KINDS != "f"), _PARTS.astype(float)
_SHIFTS, _MASKS = _OFFSETS[_WHOLE] % 8 * 8, np.where(_KINDS[_WHOLE] == "b", 1, -1)


class BeliefPacker(Packer):
    """A step only gathers raw 64-bit words. They are rounded, and differenced against the row before, in bulk."""

    _last: Rows

    def __init__(self, owner: int, belief: Belief) -> None:
        super().__init__(Channel.BELIEFS, owner)
        self._words = np.frombuffer(memoryview(belief), np.int64)
        self._room = np.empty((fmt.RUN_ROWS, fmt.BELIEF_WIDTH), np.int64)

    def add(self) -> None:
        self._room[self._count] = self._words[_WORDS]
        self._count += 1

    def _take(self) -> bytes:
        words = self._room[: self._count]
        values = words.view(np.float64)
        values[:, _WHOLE] = words[:, _WHOLE] >> _SHIFTS & _MASKS
        values *= _SCALES
        np.fmin(np.fmax(values, -32767.0, out=values), 32767.0, out=values)
        rounded = np.rint(values, out=values).astype("<i2")
        changes = rounded.copy()
        changes[1:] -= rounded[:-1]
        if self._run is not None:
            changes[0] -= self._last
        self._last = rounded[-1]
        return changes.tobytes()
