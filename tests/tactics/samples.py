"""One small formation, typed out in each kind of file."""

import json

KINDS = ("json", "v1", "v2", "v3", "v1 without a version", "v2 without a version", "static")
BALLS = [(-50, -30), (50, -30), (50, 30), (-50, 30), (0, 0)]
PAIRS = [0, -1, 2, -1, 4, 0, -1, 7, -1, 9, 0]
SHIRTS = range(1, 12)


def places(ball):
    """Linear in the ball, so that any triangulation gives the same."""
    return [(-33 + 5.5 * n + 0.5 * ball[0], -18 + 3 * n + 0.25 * ball[1]) for n in SHIRTS]


def text_of(kind):
    if kind == "json":
        roles = [{"number": n, "name": f"Role{n}", "type": "MF", "side": "C", "pair": PAIRS[n - 1]} for n in SHIRTS]
        data = [
            {key: {"x": x, "y": y} for key, (x, y) in zip(["ball", *SHIRTS], [ball, *places(ball)], strict=True)}
            for ball in BALLS
        ]
        return json.dumps({"version": "", "method": "DelaunayTriangulation", "role": roles, "data": data}, indent=1)
    if kind == "static":
        rows = [f"{n} Role{n} {x} {y}" for n, (x, y) in enumerate(places((0, 0)), 1)]
        return "\n".join(["Formation Static", "# ---", *rows, ""])
    lines = ["# a comment", f"Formation DelaunayTriangulation {'' if 'without' in kind else kind[1]}"]
    if kind.startswith("v1"):
        lines.append(" ".join(f"Role{n} {PAIRS[n - 1]}" for n in SHIRTS))
        lines += [" ".join(f"{x} {y}" for x, y in [ball, *places(ball)]) for ball in BALLS]
        return "\n".join([*lines, "End", ""])
    role = "{0} MF Role{0} {1} marker x" if kind == "v3" else "{0} Role{0} {1}"
    lines += ["Begin Roles", *(role.format(n, PAIRS[n - 1]) for n in SHIRTS), "End Roles", "Begin Samples 2 5"]
    for index, ball in enumerate(BALLS):
        lines += [f"----- {index} -----", "Ball {} {}".format(*ball)]
        lines += [f"{n} {x} {y}" for n, (x, y) in enumerate(places(ball), 1)]
    return "\n".join([*lines, "End Samples", "End", ""])
