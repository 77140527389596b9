"""Formation files in text: `Formation Static`, and `Formation DelaunayTriangulation` in versions 1 to 3."""

import re
from collections.abc import Iterator

from playbook.files import Flaw
from playbook.geometry import Vec
from playbook.snapshot import TEAM_SIZE
from playbook.tactics.draft import SHIRTS, Draft, is_static, point, shown, whole
from playbook.tactics.formation import MOST_SAMPLES, Formation

_COMMENT = re.compile(r"(?<!\S)(#|//).*")


class _Lines:
    """The lines that say something, as words. `at` is the number of the one last taken."""

    def __init__(self, text: str) -> None:
        lines = ((at, _COMMENT.sub("", line).split()) for at, line in enumerate(text.split("\n"), 1) if line)
        self._rest: Iterator[tuple[int, list[str]]] = (line for line in lines if line[1])
        self._next, self.at = next(self._rest, None), 1

    def starts(self, word: str) -> bool:
        return self._next is not None and self._next[1][0].lower().startswith(word)

    def take(self, form: str, *counts: int) -> list[str]:
        """The next line, which has one of these numbers of words. `form` shows the user what is meant."""
        if self._next is None:
            raise Flaw(self.at, f"the file ends where {form} should follow")
        (self.at, words), self._next = self._next, next(self._rest, None)
        if len(words) not in counts:
            raise Flaw(self.at, f"expected {form}, not {shown(' '.join(words))}")
        return words

    def tag(self, tag: str, *counts: int) -> list[str]:
        """The words after a fixed beginning."""
        fixed = [word for word in tag.lower().split() if not word.startswith("<")]
        words = self.take(f"`{tag}`", *counts or [len(tag.split())])
        if [word.lower() for word in words[: len(fixed)]] != fixed:
            raise Flaw(self.at, f"expected `{tag}`, not {shown(' '.join(words))}")
        return words[len(fixed) :]

    def __bool__(self) -> bool:
        return self._next is not None


def _static(lines: _Lines, draft: Draft) -> None:
    places = {}
    for _ in SHIRTS:
        number, name, x, y = lines.take("`<number> <role> <x> <y>`", 4)
        places[draft.role(lines.at, number, name)] = point(lines.at, x, y)
    draft.sample(lines.at, Vec(0.0, 0.0), [places[shirt] for shirt in SHIRTS])


def _version_1(lines: _Lines, draft: Draft) -> None:
    words = lines.take("11 times `<role> <pair>`", 2 * TEAM_SIZE)
    for shirt, name, pair in zip(SHIRTS, words[::2], words[1::2], strict=True):
        draft.role(lines.at, shirt, name, pair)
    while lines and not lines.starts("end"):
        words = lines.take("x and y of the ball and of 11 players", 2 * TEAM_SIZE + 2)
        ball, *players = (point(lines.at, x, y) for x, y in zip(words[::2], words[1::2], strict=True))
        draft.sample(lines.at, ball, players)


def _versions_2_and_3(lines: _Lines, draft: Draft, version: int) -> None:
    lines.tag("Begin Roles")
    for _ in SHIRTS:
        if version == 2:
            number, name, pair = lines.take("`<number> <role> <pair>`", 3)
            draft.role(lines.at, number, name, pair)
        else:
            number, kind, name, pair, *_flags = lines.take("`<number> <type> <role> <pair> <marker> <marker>`", 4, 5, 6)
            draft.role(lines.at, number, name, pair, kind.upper())
    lines.tag("End Roles")
    count = lines.tag("Begin Samples <version> <count>")[1]
    promised, promised_at = whole(lines.at, count, "the number of samples", 1, MOST_SAMPLES), lines.at
    while lines and not lines.starts("end"):
        if lines.starts("--"):
            lines.take("`----- <index> -----`", 1, 2, 3)
        x, y = lines.tag("Ball <x> <y>")
        line, ball, players = lines.at, point(lines.at, x, y), []
        for shirt in SHIRTS:
            x, y = lines.tag(f"{shirt} <x> <y>")
            players.append(point(lines.at, x, y))
        draft.sample(line, ball, players)
    if len(draft.samples) != promised:
        raise Flaw(lines.at, f"there are {len(draft.samples)} samples, but line {promised_at} promises {promised}")
    if lines:
        lines.tag("End Samples")
    if lines.starts("begin"):  # an editor's constraints, which do not bear on the places
        lines.tag("Begin Constraints", 2, 3)
        while not lines.starts("end"):
            lines.take("a constraint or `End Constraints`", 2)
        lines.tag("End Constraints")


def from_text(text: str) -> Formation:
    lines, draft = _Lines(text), Draft()
    method, *rest = lines.tag("Formation <method> <version>", 2, 3)
    if is_static(lines.at, method):
        _static(lines, draft)
    else:  # files without a version are of version 2, or so old that there was only one
        version = whole(lines.at, rest[0], "the version", 1, 3) if rest else 2 if lines.starts("begin") else 1
        _version_1(lines, draft) if version == 1 else _versions_2_and_3(lines, draft, version)
    if lines:
        lines.tag("End")
    if lines:
        lines.take("nothing after `End`")
    return draft.finish(lines.at)
