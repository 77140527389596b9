"""The flags, goals and lines by which a player finds his place."""

from playbook.geometry import Vec
from playbook.pitch import HALF_LENGTH, HALF_WIDTH, MARGIN, PENALTY_AREA_X, PENALTY_AREA_Y


def _landmarks() -> dict[str, Vec]:
    marks = {"f c": Vec(0.0, 0.0)}
    ends, sides = {"l": -1, "r": 1}, {"t": -1, "b": 1}
    for side, y in sides.items():
        marks[f"f c {side}"] = Vec(0.0, y * HALF_WIDTH)
        marks[f"f {side} 0"] = Vec(0.0, y * (HALF_WIDTH + MARGIN))
    for end, x in ends.items():
        marks[f"g {end}"] = Vec(x * HALF_LENGTH, 0.0)
        marks[f"f p {end} c"] = Vec(x * PENALTY_AREA_X, 0.0)
        marks[f"f {end} 0"] = Vec(x * (HALF_LENGTH + MARGIN), 0.0)
        for side, y in sides.items():
            marks[f"f {end} {side}"] = Vec(x * HALF_LENGTH, y * HALF_WIDTH)
            marks[f"f g {end} {side}"] = Vec(x * HALF_LENGTH, y * 7.01)
            marks[f"f p {end} {side}"] = Vec(x * PENALTY_AREA_X, y * PENALTY_AREA_Y)
            for n in (10, 20, 30, 40, 50):
                marks[f"f {side} {end} {n}"] = Vec(float(x * n), y * (HALF_WIDTH + MARGIN))
            for n in (10, 20, 30):
                marks[f"f {end} {side} {n}"] = Vec(x * (HALF_LENGTH + MARGIN), float(y * n))
    return marks


LANDMARKS = _landmarks()  # by the server's name, in the server's frame; a landmark's id is its place in this order
LINES = ("l l", "l r", "l t", "l b")
