"""Reading and writing formation `.conf` files."""

import os
import re

from playbook.errors import PlaybookError
from playbook.files import Flaw, read_text, write_whole
from playbook.tactics.conf_json import as_json, from_json
from playbook.tactics.conf_text import from_text
from playbook.tactics.formation import Formation

LARGEST_FILE = 2_000_000  # bytes
_COMMENT_LINE = re.compile(r"^[^\S\n]*(#|//).*", re.MULTILINE)


def is_json(text: str) -> bool:
    return _COMMENT_LINE.sub("", text).lstrip().startswith("{")


def read_formation(path: str | os.PathLike[str]) -> Formation:
    """The formation in a `.conf` file of any kind. A broken file is refused with its line."""
    text = read_text(path, LARGEST_FILE)
    try:
        return from_json(_COMMENT_LINE.sub("", text)) if is_json(text) else from_text(text)
    except Flaw as flaw:
        raise PlaybookError(f"{path}, {flaw}") from None


def write_formation(path: str | os.PathLike[str], formation: Formation) -> None:
    """As JSON, with every field that the C++ teams ask for. The file is replaced whole or not at all."""
    write_whole(path, as_json(formation).encode())
