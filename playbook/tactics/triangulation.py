"""Delaunay triangulation, written out because a competition bundle carries no scipy.

It works in whole centimetres and so is exact: samples on a grid or in mirrored pairs lie four to a circle.
"""

from collections.abc import Sequence

from playbook.geometry import Point

Triangle = tuple[int, int, int]
_Spot = tuple[int, int]
_FAR = 10**15  # beyond the circle through any three samples


def _circle(a: _Spot, b: _Spot, c: _Spot) -> tuple[int, int, int, int]:
    """(k, p, q, r): (x, y) is inside the circle through the anticlockwise a, b, c if k(x² + y²) + px + qy + r < 0."""
    bx, by, cx, cy = b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]
    k, b2, c2 = bx * cy - by * cx, bx * bx + by * by, cx * cx + cy * cy
    p, q = by * c2 - cy * b2 - 2 * k * a[0], cx * b2 - bx * c2 - 2 * k * a[1]
    return k, p, q, -(k * (a[0] ** 2 + a[1] ** 2) + p * a[0] + q * a[1])


def triangulate(points: Sequence[Point]) -> list[Triangle]:
    """Bowyer and Watson's method. The points must differ; if they lie on one line, there is no triangle."""
    count = len(points)
    spots = [(round(100 * x), round(100 * y)) for x, y in points] + [(-_FAR, -_FAR), (_FAR, -_FAR), (0, _FAR)]
    circles = {(count, count + 1, count + 2): _circle(*spots[count:])}
    for new, (x, y) in enumerate(spots[:count]):
        square = x * x + y * y
        broken = [triangle for triangle, (k, p, q, r) in circles.items() if k * square + p * x + q * y + r < 0]
        edges = {edge for a, b, c in broken for edge in ((a, b), (b, c), (c, a))}
        for triangle in broken:
            del circles[triangle]
        for a, b in edges:
            if (b, a) not in edges:
                circles[a, b, new] = _circle(spots[a], spots[b], spots[new])
    return sorted(triangle for triangle in circles if max(triangle) < count)
