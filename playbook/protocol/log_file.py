"""Opening a log, plain or gzipped, whole or cut short, within fixed limits."""

import codecs
import gzip
import io
import zlib
from collections.abc import Generator
from pathlib import Path

from playbook.errors import PlaybookError

MAX_BYTES = 256 * 2**20  # after unpacking


def log_lines(path: Path, max_lines: int) -> Generator[bytes, None, None]:
    """The lines that are not blank, stripped. A gzip stream that breaks off ends like a plain file that does."""
    room = MAX_BYTES
    try:
        with io.BufferedReader(io.FileIO(path), 2**16) as raw:
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            for number in range(max_lines + 1):
                line = file.readline(room + 1)
                if not line:
                    return
                room -= len(line)
                if room < 0:
                    raise PlaybookError(f"{path}: a log may hold {MAX_BYTES // 2**20} MB at most, unpacked")
                if line := (line if number else line.removeprefix(codecs.BOM_UTF8)).strip():
                    yield line
            raise PlaybookError(f"{path}: a log of this kind may hold {max_lines:,} lines at most")
    except EOFError:
        return
    except (gzip.BadGzipFile, zlib.error) as error:
        raise PlaybookError(f"{path}: the gzip data is damaged ({error})") from None
    except OSError as error:
        raise PlaybookError(f"{path}: {error.strerror}") from None
