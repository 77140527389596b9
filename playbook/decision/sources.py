"""Where a team's classes stand in its files."""

import ast
import functools
import linecache
from pathlib import Path
from typing import NamedTuple

from playbook.decision.team import Team


class Line(NamedTuple):
    file: str
    number: int

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.number).strip()


@functools.lru_cache(maxsize=256)
def _classes_in(text: str) -> dict[str, tuple[int, str]]:
    lines, nodes = text.split("\n"), reversed(list(ast.walk(ast.parse(text))))
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    return {node.name: (node.lineno, "\n".join([*lines[node.lineno - 1 : node.end_lineno], ""])) for node in classes}


def class_source(team: Team, kind: type) -> tuple[Line, str]:
    """Where a class is defined, and its text. `inspect` cannot tell, since all teams share their module names."""
    module = Path(team.folder or "", *kind.__module__.split("."))
    file = str(module / "__init__.py" if module.is_dir() else module.with_suffix(".py"))
    number, text = _classes_in("".join(linecache.getlines(file))).get(kind.__name__, (0, ""))
    return Line(file, number), text
