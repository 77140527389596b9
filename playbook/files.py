"""Reading a small text file that a user has typed, and replacing a file whole."""

import contextlib
import os
import stat
from pathlib import Path

from playbook.errors import PlaybookError


class Flaw(PlaybookError):
    """What is wrong in a file, and where. The reader adds the file's name."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")


def read_text(path: str | os.PathLike[str], largest: int) -> str:
    """With plain newlines. Bytes that are not UTF-8, as in old comments, become replacement characters."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise PlaybookError(f"{path} is not a file")
        if status.st_size > largest:
            raise PlaybookError(f"{path} is too large: such a file holds at most {largest} bytes")
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read()
    except OSError as error:
        raise PlaybookError(f"cannot read {path}: {error.strerror}") from None
    if "\0" in text:
        raise PlaybookError(f"{path}, line {text.count(chr(10), 0, text.index(chr(0))) + 1}: save it as text in UTF-8")
    return text


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """The file, or the one that it links to, is replaced whole or not at all. Missing folders are made."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f"{target.name}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise PlaybookError(f"cannot write {path}: {error.strerror}") from None
