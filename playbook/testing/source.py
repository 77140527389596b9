"""Writing Python: values, calls and whole tests, for `check` and the lab."""

import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

from playbook.modes import Mode

WIDTH = 100  # characters beyond which a call or a line-up is spread over several lines
_IMPORTS = {"Mode.": "from playbook import Mode", "At(": "from playbook.testing import At"}


def as_source(value: Any) -> str:
    if isinstance(value, Mode):
        return f"Mode.{value.name}"
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, tuple):
        return f"({', '.join(map(as_source, value))}{',' * (len(value) == 1)})"
    if isinstance(value, str):
        return repr(value) if '"' in value else f'"{repr(value)[1:-1]}"'
    return getattr(value, "__name__", None) or repr(value)


def _argument(name: str, value: Any) -> str:
    line = f"{name}={as_source(value)}"
    if len(line) <= WIDTH or not isinstance(value, Mapping):
        return line
    return f"{name}={{\n" + "".join(f"        {as_source(k)}: {as_source(v)},\n" for k, v in value.items()) + "    }"


def call_source(function: str, arguments: Mapping[str, Any]) -> str:
    lines = [_argument(name, value) for name, value in arguments.items()]
    short = f"{function}({', '.join(lines)})"
    return short if len(short) <= WIDTH else f"{function}(\n" + "".join(f"    {line},\n" for line in lines) + ")"


def file_source(name: str, scenario: str, statements: Iterable[str], classes: Iterable[type] = ()) -> str:
    """A pytest file with one test, whose `statements` use the scenario as `s`, and these classes by name."""
    imports = {f"from {kind.__module__} import {kind.__name__}" for kind in classes}
    imports |= {line for use, line in _IMPORTS.items() if use in scenario}
    body = textwrap.indent("\n".join([f"s = {scenario}", *statements]), "    ")
    return "\n".join([*sorted(imports), "", "", f"def test_{name}(scenario):", body, ""]).lstrip()
