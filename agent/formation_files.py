"""Formations from `.conf` files: one file for all of the game, or a folder with a file for each situation."""

import functools
from pathlib import Path

from agent.formation import ROLES, home
from playbook import Context, Formation, Mode, Point, Vec, clamp, read_formation, write_formation
from playbook.pitch import HALF_LENGTH, HALF_WIDTH

FOLDER = Path(__file__).parent / "formations"
_RESTARTS = {  # the files to try, by the names that the C++ teams use; {} is "our" or "opp"
    Mode.GOAL_KICK: ("goal-kick-{}",),
    Mode.GOALIE_CATCH_BALL: ("goalie-catch-{}",),
    Mode.KICK_IN: ("kickin-{}", "setplay-{}"),
    Mode.CORNER_KICK: ("kickin-{}", "setplay-{}"),
    Mode.FREE_KICK: ("setplay-{}",),
    Mode.INDIRECT_FREE_KICK: ("indirect-freekick-{}", "setplay-{}"),
}
_NAMES = {name.format(side) for names in _RESTARTS.values() for name in names for side in ("our", "opp")}
_NAMES |= {"normal", "defense", "offense", "before-kick-off"}


@functools.lru_cache(64)
def _read(path: Path, _changed: int) -> Formation:
    return read_formation(path)


def _formation(path: Path) -> Formation:
    """Read once for all eleven players, and again when the file has changed."""
    return _read(path.resolve(), path.stat().st_mtime_ns)


class FormationFiles:
    """`name` is a file or a folder, in `agent/formations/` or else from the current folder."""

    def __init__(self, name: str) -> None:
        path = FOLDER / name if (FOLDER / name).exists() else Path(name).expanduser()
        if not path.exists():
            raise ValueError(f"there is no formation {name}, neither in {FOLDER} nor from the current folder")
        if path.is_dir():
            stems = {file.stem.lower().replace("_", "-"): file for file in sorted(path.glob("*.conf"))}
            files = {stem.removesuffix("-formation"): file for stem, file in stems.items()}
            self.named = {key: _formation(file) for key, file in files.items() if key in _NAMES}
        else:
            self.named = {"normal": _formation(path)}
        if "normal" not in self.named and not {"defense", "offense"} <= self.named.keys():
            raise ValueError(f"{path} needs normal-formation.conf, or both defense- and offense-formation.conf")
        self.defence, self.attack = (self.named.get(key) or self.named["normal"] for key in ("defense", "offense"))

    def places(self, ctx: Context, ball: Point, attack: float, ours: bool) -> list[Vec]:
        """`attack` runs from 0 without the ball to 1 with it."""
        for name in _RESTARTS.get(ctx.mode, ()):
            if formation := self.named.get(name.format("our" if ours else "opp")):
                return formation.positions(ctx.ball.pos)
        ball = clamp(ball[0], -HALF_LENGTH, HALF_LENGTH), clamp(ball[1], -HALF_WIDTH, HALF_WIDTH)
        if attack in (0.0, 1.0) or self.defence is self.attack:
            return (self.attack if attack else self.defence).positions(ball)
        pairs = zip(self.defence.positions(ball), self.attack.positions(ball), strict=True)
        return [back + (forward - back) * attack for back, forward in pairs]


def sample_tables(attack: float) -> Formation:
    """The tables of `agent/formation.py` as samples."""
    balls = [(17.5 * column, 17.0 * row) for column in range(-3, 4) for row in range(-2, 3)]
    samples = [(ball, [(-50.0, 0.0), *(home(index, *ball, attack) for index in range(1, 11))]) for ball in balls]
    return Formation(ROLES, samples, pairs=[(2, 3), (4, 5), (7, 8), (9, 10)])


if __name__ == "__main__":
    for situation, share in ("defense", 0.0), ("offense", 1.0):
        write_formation(FOLDER / "433" / f"{situation}-formation.conf", sample_tables(share))
