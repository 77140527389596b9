"""Writes api.md from the source of the public names: `python docs/make_api.py`."""

import ast
import functools
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "api.md"
HEAD = """# API reference

A team imports from `playbook`, `playbook.pitch` and `playbook.core`, and its tests from `playbook.testing` too. Names
marked † are handed to you and never imported. We attack towards +x; units are metres, cycles and degrees.
`python docs/make_api.py` writes this page from the source.
"""
HANDED_OVER = {  # not imported, but met as attributes and arguments
    "playbook.world.world": ["World", "BallView", "Squad"],
    "playbook.world.drawing": ["Canvas"],
    "playbook.skills.base": ["Target"],
    "playbook.decision.trace": ["Trace", "Score", "Node"],
    "playbook.kernels.belief": ["NEVER", "Track", "Runner"],
}
TOPICS = {  # by module; a name goes under the last one that fits
    "Plans, states and the team": ["decision", "soft"],
    "What a player knows": ["world", "geometry", "modes", "params"],
    "Skills and trees": ["skills"],
    "Commands and speech": ["commands", "senses", "world.speech", "world.drawing"],
    "The coach": ["decision.bench"],
    "Formations and set plays": ["tactics"],
    "The trace": ["decision.trace"],
    "Kernels": ["kernels.jit", "records"],
}
FIRST = ["Context", "World", "PlayerView", "BallView", "Squad", "Skill", "Command"]  # in their topics
PLUMBING = {  # members that only the framework uses
    "At": ["details"],
    "Canvas": ["on", "clear", "turn_round"],
    "Context": ["reason", "begin_cycle"],
    "Record": ["dtype", "data"],
    "Run": ["ended"],
    "Scenario": ["configured_team", "server_params"],
    "Skill": ["update", "tick"],
}


@functools.cache
def parse(module, suffix=".py"):
    path = ROOT.joinpath(*module.split("."))
    text = (path / f"__init__{suffix}" if path.is_dir() else path.with_suffix(suffix)).read_text(encoding="utf-8")
    return ast.parse(text), text.splitlines()


def name_of(node):
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return ast.unparse(target) if target else getattr(node, "name", "")


def find(module, name):
    """The module and the node that define a name. The node is None for another library's."""
    if not module.startswith("playbook"):
        return module, None
    for node in parse(module)[0].body:
        if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]:
            return find(node.module, name)
        if name_of(node) == name:
            return module, node
    return module, None


def exports(package):
    imports = [node for node in parse(package, ".pyi")[0].body if isinstance(node, ast.ImportFrom) and node.module]
    return [(f"{package}.{node.module}", alias.name) for node in imports for alias in node.names]


def remark(module, node):
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return ast.get_docstring(node) or ""
    return re.sub(r"(type: ignore|noqa).*", "", parse(module)[1][node.end_lineno - 1].partition("  # ")[2])


def signature(function, name):
    return f"{name}({re.sub(r'^(self|cls)(, )?', '', ast.unparse(function.args))})".replace("=", " = ")


def heading(node):
    name = name_of(node).removeprefix("self.")
    if isinstance(node, ast.FunctionDef):
        if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
            return f"{name}: {ast.unparse(node.returns)}"
        return f"{signature(node, name)} -> {ast.unparse(node.returns)}"
    kind = f": {ast.unparse(node.annotation)}" if isinstance(node, ast.AnnAssign) else ""
    value = node.value
    if isinstance(value, ast.Call) and ast.unparse(value.func) == "attrs.field":
        value = next((keyword.value for keyword in value.keywords if keyword.arg == "default"), None)
    shown = value is not None and not name_of(node).startswith("self.") and "auto()" not in ast.unparse(value)
    return name + kind + (f" = {ast.unparse(value)}" if shown else "")


def members(module, kind, listed):
    """Its own public members, after those of bases that have no entry of their own."""
    for base in map(ast.unparse, kind.bases):
        if base not in listed and (found := find(module, base))[1]:
            yield from members(*found, listed)
    for node in kind.body:
        name = name_of(node)
        if name == "__init__" and not {"Skill", "Guard", "Decorator"} & set(map(ast.unparse, kind.bases)):
            yield from ((module, line) for line in node.body if re.fullmatch(r"self\.[a-z]\w*", name_of(line)))
        elif re.fullmatch(r"[A-Za-z]\w*|__getitem__", name):
            yield module, node


def is_shown(kind, node):
    return name_of(node).removeprefix("self.") not in PLUMBING.get(kind.name, ())


def dagger(module, node):
    return " †" * (name_of(node) in HANDED_OVER.get(module, ()))


def table(entries):
    rows = [(f"`{heading(n)}`{dagger(module, n)}", " ".join(remark(module, n).split())) for module, n in entries]
    bare = [name for name, meaning in rows if not meaning and "(" not in name]
    if len(bare) > 12:  # a long run of plain names reads better as one cell
        rows = [(", ".join(bare), ""), *(row for row in rows if row[0] not in bare)]
    lines = [" | ".join(["", *(cell.replace("|", r"\|") for cell in row), ""]).strip() for row in rows]
    return "\n".join(["| Name | Meaning |", "|---|---|", *lines]) if rows else ""


def class_entry(module, kind, listed):
    bases = [base for base in map(ast.unparse, kind.bases) if base in listed]
    init = next((node for node in kind.body if name_of(node) == "__init__"), None)
    is_node = bool({"Skill", "Guard", "Decorator"} & set(map(ast.unparse, kind.bases)))
    yield f"### {kind.name}"
    if init and is_node:
        yield f"`{signature(init, kind.name)}`"
    extends = [f"It extends [`{base}`](#{base.lower()})." for base in bases]
    yield " ".join([dagger(module, kind), remark(module, kind), *extends]).strip()
    if not is_node:
        yield table(entry for entry in members(module, kind, listed) if is_shown(kind, entry[1]))


def section(title, names, listed):
    found = {name: find(module, name) for module, name in names}
    yield f"## {title}"
    yield table(entry for entry in found.values() if entry[1] and not isinstance(entry[1], ast.ClassDef))
    if foreign := [f"`{name}` is `{module}.{name}`." for name, (module, node) in found.items() if node is None]:
        yield " ".join(foreign)
    for module, node in found.values():
        if isinstance(node, ast.ClassDef):
            yield from class_entry(module, node, listed)


def topic_of(module):
    return [title for title, modules in TOPICS.items() if module.removeprefix("playbook.").startswith(tuple(modules))]


def page():
    core = next(node for node in parse("playbook.core")[0].body if name_of(node) == "__all__")
    pitch = [name for name in map(name_of, parse("playbook.pitch")[0].body) if name.isupper()]
    sections = {title: [] for title in TOPICS} | {
        "`playbook.pitch`": [("playbook.pitch", name) for name in pitch],
        "`playbook.testing`": exports("playbook.testing"),
        "`playbook.core`": [("playbook.core", name) for name in ast.literal_eval(core.value)],
    }
    handed = [(module, name) for module, names in HANDED_OVER.items() for name in names]
    for module, name in sorted(exports("playbook") + handed, key=lambda entry: [*FIRST, entry[1]].index(entry[1])):
        sections[["`playbook.core`", *topic_of(module)][-1]].append((module, name))
    listed = {name for names in sections.values() for _, name in names}
    contents = [f"- [{title}](#{re.sub('[`,.]', '', title).lower().replace(' ', '-')})" for title in sections]
    parts = [part for title, names in sections.items() for part in section(title, names, listed)]
    return "\n\n".join([HEAD.strip(), "\n".join(contents), *filter(None, parts)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
