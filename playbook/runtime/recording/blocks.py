"""The container of a recording: finding its blocks, and unpacking rows from them on demand."""

import bisect
import io
import json
import os
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs
import msgspec
import numpy as np
import zstandard
from numpy.lib import recfunctions

from playbook.errors import PlaybookError
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.format import Channel, Rows
from playbook.snapshot import PLAYERS

Unpack = Callable[[bytes, int], Any]  # a run's plain bytes and its row count -> a sequence of rows


@attrs.define
class _Run:
    rows: int = 0
    pieces: list[tuple[int, int]] = attrs.Factory(list)  # offset and length in the file


class Stream:
    """The rows of one channel of one owner. It keeps the run that was unpacked last."""

    def __init__(self, container: "Container", unpack: Unpack) -> None:
        self._container, self._unpack = container, unpack
        self._runs: list[_Run] = []
        self._firsts: list[int] = []
        self._count = 0
        self._kept: tuple[int, int, Any] = (-1, 0, None)

    def __len__(self) -> int:
        return self._count

    def add(self, starts: bool, rows: int, offset: int, length: int) -> None:
        if starts or not self._runs:
            self._runs.append(_Run())
            self._firsts.append(self._count)
        run = self._runs[-1]
        run.rows += rows
        run.pieces.append((offset, length))
        self._count += rows
        if self._count > fmt.MAX_STEPS or run.rows > fmt.RUN_ROWS:
            limits = f"{fmt.MAX_STEPS} steps in runs of {fmt.RUN_ROWS}"
            raise PlaybookError(f"{self._container.path} is past the limit of {limits}")

    def _rows(self, index: int) -> Any:
        run = self._runs[index]
        if self._kept[:2] != (index, run.rows):
            try:
                self._kept = index, run.rows, self._unpack(self._container.inflate(run.pieces), run.rows)
            except (zstandard.ZstdError, msgspec.MsgspecError, ValueError, TypeError) as error:
                raise PlaybookError(f"{self._container.path} is damaged: {error}") from error
        return self._kept[2]

    def __getitem__(self, row: int) -> Any:
        row = range(self._count)[row]
        index = bisect.bisect_right(self._firsts, row) - 1
        return self._rows(index)[row - self._firsts[index]]

    def parts(self, start: int = 0) -> Iterator[Any]:
        """The rows from `start` on, a run at a time."""
        if start < self._count:
            for index in range(bisect.bisect_right(self._firsts, start) - 1, len(self._runs)):
                yield self._rows(index)[max(0, start - self._firsts[index]) :]


def messages(kind: Any) -> Unpack:
    decode = msgspec.msgpack.Decoder(list[kind]).decode
    return lambda raw, rows: decode(b"\xdd" + rows.to_bytes(4) + raw)  # the head of a MessagePack array


class Container:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.cut = False  # something that is no whole block follows the last one read
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise PlaybookError(f"cannot read {path}: {error.strerror}") from error
        try:
            self._layouts = self._read_header()
        except PlaybookError:
            self.close()
            raise
        self._offset = self._file.tell()

    def close(self) -> None:
        self._file.close()

    def _read_header(self) -> dict[Channel, np.dtype[Any]]:
        first = self._file.readline(100)
        if not first.startswith(fmt.MAGIC):
            raise PlaybookError(f"{self.path} is not a Playbook recording")
        if (version := first.removeprefix(fmt.MAGIC).strip().decode(errors="replace")) != str(fmt.VERSION):
            raise PlaybookError(f"{self.path} has format version {version}; this Playbook reads version {fmt.VERSION}")
        try:
            header = json.loads(self._file.readline(fmt.MAX_HEADER_BYTES))
            layouts = header["layouts"]
            if "crc" in header and header["crc"] != fmt.checksum(layouts):
                raise ValueError
            return {channel: fmt.dtype_from(layouts[channel.name.lower()]) for channel in fmt.DTYPES}
        except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
            raise PlaybookError(f"{self.path} has a damaged header") from error

    def records(self, channel: Channel) -> Unpack:
        """Rows in today's layout. Fields are matched by name, and one that was not recorded has its default."""
        stored, wanted = self._layouts[channel], fmt.DTYPES[channel]

        def unpack(raw: bytes, count: int) -> Rows:
            rows = np.frombuffer(raw, stored, count)
            if fmt.describe(stored) == fmt.describe(wanted):
                return rows.view(wanted)
            fresh = np.frombuffer(bytearray(bytes(fmt.RECORDS[channel]())[: wanted.itemsize] * count), wanted)
            recfunctions.assign_fields_by_name(fresh, rows, zero_unassigned=False)
            return fresh

        return unpack

    def new_blocks(self) -> Iterator[tuple[Channel, int, bool, int, int, int]]:
        """Channel, owner, whether it starts a run, rows, offset and length of each block that is new and whole."""
        size, file = os.fstat(self._file.fileno()).st_size, self._file
        if size > fmt.MAX_FILE_BYTES:
            raise PlaybookError(f"{self.path} is larger than the limit of {fmt.MAX_FILE_BYTES >> 30} GiB")
        channels = {channel.value: channel for channel in Channel}
        file.seek(self._offset)
        while (start := self._offset + fmt.BLOCK.size) <= size:
            channel, owner, starts, rows, length, crc = fmt.BLOCK.unpack(file.read(fmt.BLOCK.size))
            if channel not in channels or owner > PLAYERS or not rows or length > min(size - start, fmt.MAX_RUN_BYTES):
                break
            if zlib.crc32(file.read(length)) != crc:
                break
            self._offset = start + length
            yield channels[channel], owner, starts, rows, start, length
        self.cut = self._offset < size

    def inflate(self, pieces: list[tuple[int, int]]) -> bytes:
        packed = b"".join([os.pread(self._file.fileno(), length, offset) for offset, length in pieces])
        plain = io.BytesIO()
        for part in zstandard.ZstdDecompressor().read_to_iter(packed):
            plain.write(part)
            if plain.tell() > fmt.MAX_RUN_BYTES:
                raise ValueError(f"a run unpacks to more than {fmt.MAX_RUN_BYTES >> 20} MiB")
        return plain.getvalue()
