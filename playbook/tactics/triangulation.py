"""Delaunay triangulation, written out because a competition bundle carries no scipy.

It works in whole centimetres and so is exact: samples on a grid or in mirrored pairs lie four to a circle.
"""

from collections.abc import Sequence

from playbook.geometry import Point

Triangle = tuple[int, int, int]
_Spot = tuple[int, int]
_FAR = 10**15  # beyond the circle through any three samples
_CELL = 800  # centimetres


def _circle(a: _Spot, b: _Spot, c: _Spot) -> tuple[int, int, int, int]:
    """(k, p, q, r): (x, y) is inside the circle through the anticlockwise a, b, c if k(x² + y²) + px + qy + r < 0."""
    bx, by, cx, cy = b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]
    k, b2, c2 = bx * cy - by * cx, bx * bx + by * by, cx * cx + cy * cy
    p, q = by * c2 - cy * b2 - 2 * k * a[0], cx * b2 - bx * c2 - 2 * k * a[1]
    return k, p, q, -(k * (a[0] ** 2 + a[1] ** 2) + p * a[0] + q * a[1])


def _edges(triangle: Triangle) -> tuple[tuple[int, int], ...]:
    a, b, c = triangle
    return (a, b), (b, c), (c, a)


def _is_right_of(a: _Spot, b: _Spot, x: int, y: int) -> bool:
    return (b[0] - a[0]) * (y - a[1]) < (b[1] - a[1]) * (x - a[0])


def triangulate(points: Sequence[Point]) -> list[Triangle]:
    """Bowyer and Watson's method. The points must differ; if they lie on one line, there is no triangle."""
    count = len(points)
    spots = [(round(100 * x), round(100 * y)) for x, y in points] + [(-_FAR, -_FAR), (_FAR, -_FAR), (0, _FAR)]
    circles: dict[Triangle, tuple[int, int, int, int]] = {}
    left_of: dict[tuple[int, int], Triangle] = {}  # of each directed edge
    at: dict[int, Triangle] = {}  # one of each point's triangles
    nearby: dict[_Spot, int] = {}  # the latest point in each cell of a grid

    def add(a: int, b: int, c: int) -> Triangle:
        circles[a, b, c] = _circle(spots[a], spots[b], spots[c])
        left_of[a, b] = left_of[b, c] = left_of[c, a] = at[a] = at[b] = at[c] = a, b, c
        return a, b, c

    def holds(triangle: Triangle, x: int, y: int) -> bool:
        k, p, q, r = circles[triangle]
        return k * (x * x + y * y) + p * x + q * y + r < 0

    latest = add(count, count + 1, count + 2)
    for new, (x, y) in enumerate(spots[:count]):
        cell = x // _CELL, y // _CELL
        latest = at[nearby[cell]] if cell in nearby else latest
        nearby[cell] = new
        while not holds(latest, x, y):  # walk across an edge that has the new point on its far side
            latest = next(left_of[b, a] for a, b in _edges(latest) if _is_right_of(spots[a], spots[b], x, y))
        broken, edges = [latest], set()
        del circles[latest]
        for triangle in broken:  # those whose circles hold the point lie together
            for a, b in _edges(triangle):
                edges.add((a, b))
                if (beyond := left_of.get((b, a))) and beyond in circles and holds(beyond, x, y):
                    broken.append(beyond)
                    del circles[beyond]
        for a, b in edges:
            if (b, a) not in edges:
                latest = add(a, b, new)
    return sorted(triangle for triangle in circles if max(triangle) < count)
