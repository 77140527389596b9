"""A team's logo: an XPM picture, cut into the 8 x 8 tiles that a coach sends."""

import re
import string
from pathlib import Path

from playbook.errors import PlaybookError

MAX_WIDTH, MAX_HEIGHT, TILE = 256, 64, 8
LARGEST_FILE = 1_000_000  # bytes
_SYMBOLS = string.ascii_letters + string.digits + "+-"  # one for each pixel of a tile
_STRING_OR_COMMENT = re.compile(r'/\*.*?(?:\*/|\Z)|"([^"\n]*)"', re.DOTALL)
_HEADER = re.compile(r"\s*(\d{1,6})\s+(\d{1,6})\s+(\d{1,6})\s+([1-4])\b", re.ASCII)
_COLOUR = re.compile(r"\sc\s+(#[0-9A-Fa-f]{3,12}|[A-Za-z]\w{0,30})(?!\w)", re.ASCII)


def _pixels(text: str) -> list[list[str]]:
    header, *lines = [found[1] for found in _STRING_OR_COMMENT.finditer(text) if found[1] is not None] or [""]
    if not (sizes := _HEADER.match(header)):
        raise ValueError('it does not begin with "WIDTH HEIGHT COLOURS CHARACTERS"')
    width, height, count, span = map(int, sizes.groups())
    if not (0 < width <= MAX_WIDTH and 0 < height <= MAX_HEIGHT):
        raise ValueError(f"it is {width} x {height}, and a logo may be {MAX_WIDTH} x {MAX_HEIGHT} at most")
    colours = {line[:span]: found[1] for line in lines[:count] if (found := _COLOUR.search(line, span))}
    rows = [
        [colours.get(line[x : x + span], "") for x in range(0, width * span, span)] for line in lines[count:][:height]
    ]
    if len(rows) < height or not all(map(all, rows)):
        raise ValueError("some of its pixels are missing or have no colour")
    return [["None" if colour.lower() == "none" else colour for colour in row] for row in rows]


def _tile(pixels: list[list[str]], x: int, y: int) -> str:
    rows = [row[x : x + TILE] for row in pixels[y : y + TILE]]
    rows = [row + ["None"] * (TILE - len(row)) for row in rows + [[]] * (TILE - len(rows))]
    symbols = dict(zip(dict.fromkeys(colour for row in rows for colour in row), _SYMBOLS, strict=False))
    lines = [f"{TILE} {TILE} {len(symbols)} 1", *(f"{symbol} c {colour}" for colour, symbol in symbols.items())]
    lines += ["".join(symbols[colour] for colour in row) for row in rows]
    quoted = " ".join(f'"{line}"' for line in lines)
    return f"(team_graphic ({x // TILE} {y // TILE} {quoted}))"


def logo_tiles(path: Path) -> list[str]:
    """The coach's commands, one for each tile."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE:,} bytes")
        pixels = _pixels(data.decode("latin-1"))
    except (OSError, ValueError) as error:
        raise PlaybookError(f"cannot use {path} as an XPM logo: {error}") from error
    return [_tile(pixels, x, y) for y in range(0, len(pixels), TILE) for x in range(0, len(pixels[0]), TILE)]
