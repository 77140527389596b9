"""A log on its way to the disk."""

import contextlib
import filecmp
import gzip
import itertools
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from playbook.errors import PlaybookError


class LogFile:
    """It is `incomplete-PID` until it is closed, and then takes its name, with a number if another log has that."""

    def __init__(self, folder: Path, stem: str, suffix: str, compression: int = 0) -> None:
        self.stem, self.suffix, self.replace = stem, suffix + ".gz" * bool(compression), False
        self.path = folder / f"incomplete-{os.getpid()}{self.suffix}"
        with self._reporting():
            folder.mkdir(parents=True, exist_ok=True)
            self._file = gzip.GzipFile(self.path, "wb", compression, mtime=0) if compression else self.path.open("wb")

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise PlaybookError(f"cannot write a log in {self.path.parent}: {error.strerror}") from error

    def write(self, text: str) -> None:
        try:
            self._file.write(text.encode())
        except OSError:
            with self._reporting():
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        stem = re.sub(r"[^\w+.-]", "_", self.stem)
        with self._reporting():
            self._file.close()
            for number in itertools.count(1):
                path = self.path.with_name(f"{stem}{f'-{number}' * (number > 1)}{self.suffix}")
                if self.replace or not path.exists() or filecmp.cmp(path, self.path, shallow=False):
                    self.path = self.path.replace(path)
                    return
