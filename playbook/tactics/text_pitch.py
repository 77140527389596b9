"""A pitch with marks on it, for a terminal."""

import itertools
from collections.abc import Iterable, Iterator

from playbook import pitch
from playbook.geometry import Point, clamp

COLUMNS, ROWS = 71, 19


def _cell(at: Point) -> tuple[int, int]:
    x, y = clamp(at[0] / pitch.HALF_LENGTH, -1.0, 1.0), clamp(at[1] / pitch.HALF_WIDTH, -1.0, 1.0)
    return round((y + 1.0) * (ROWS - 1) / 2), round((x + 1.0) * (COLUMNS - 1) / 2)


def _empty_pitch() -> list[list[str]]:
    grid = [[" "] * COLUMNS for _ in range(ROWS)]

    def fill(start: Point, end: Point, mark: str) -> None:
        (top, left), (bottom, right) = sorted([_cell(start), _cell(end)])
        for row, column in itertools.product(range(top, bottom + 1), range(left, right + 1)):
            grid[row][column] = mark

    x, y, area_x, area_y = pitch.HALF_LENGTH, pitch.HALF_WIDTH, pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_Y
    fill((0, -y), (0, y), ":")
    for sign in (-1, 1):
        fill((sign * area_x, -area_y), (sign * area_x, area_y), ":")
        fill((sign * x, -y), (sign * x, y), "|")
        fill((sign * x, -7), (sign * x, 7), "#")
    for sign in (-1, 1):
        fill((-x, sign * y), (x, sign * y), "-")
    return grid


def draw_marks(marks: Iterable[tuple[Point, str]]) -> Iterator[str]:
    """Marks that would overlap are moved apart along their row, in their true order."""
    grid, free = _empty_pitch(), [0] * ROWS
    for at, text in sorted(marks):
        row, column = _cell(at)
        start = max(free[row], column - len(text) // 2)
        grid[row] += " " * (start + len(text) - len(grid[row]))
        grid[row][start : start + len(text)] = text
        free[row] = start + len(text) + 1
    yield from ("".join(row) for row in grid)
