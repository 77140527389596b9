"""Putting a bundle together."""

import ast
import importlib.metadata
import json
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import playbook
from playbook.decision.loading import TEAM_PACKAGES
from playbook.decision.settings import write_settings
from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.kernels.cache import cache_folder
from playbook.runtime.bundle import boot
from playbook.runtime.bundle.interpreter import copy_interpreter
from playbook.runtime.bundle.trial import try_bundle
from playbook.runtime.launch import check_team

NEEDED_TO_PLAY = ("attrs", "lazy-loader", "numba", "numpy", "platformdirs", "py_trees", "rich", "transitions")
ARCHIVES = (".tar.gz", ".tgz")
_CLUTTER = shutil.ignore_patterns("__pycache__", ".*", "test_*.py", "conftest.py")


def _imports(path: Path) -> set[str]:
    """The top-level names that the Python files at `path` import, inside functions too."""
    names: set[str] = set()
    for file in [path] if path.suffix == ".py" else path.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes(), file)):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=_CLUTTER, dirs_exist_ok=True)
    else:
        shutil.copy(source, target)


def _copy_team(folder: Path, extras: Sequence[Path], target: Path) -> set[str]:
    """Copy the team's packages and the modules beside them that they import. Returns what else they import."""
    for extra in extras:
        source = (folder / extra).resolve()
        if not source.exists() or folder not in source.parents or source in target.parents:
            raise PlaybookError(f"cannot include {extra}: it must be inside {folder}, and not hold the bundle")
        _copy(source, target / source.relative_to(folder))
    seen, foreign, waiting = {"playbook"}, set(), set(TEAM_PACKAGES)
    while waiting:
        seen.add(name := waiting.pop())
        if local := next((path for path in (folder / name, folder / f"{name}.py") if path.exists()), None):
            _copy(local, target / local.name)
            waiting |= _imports(target / local.name) - seen - sys.stdlib_module_names
        else:
            foreign.add(name)
    return foreign


def _assemble(team: Team, root: Path, country: str, extras: Sequence[Path]) -> None:
    assert team.folder is not None
    runtime, owners = root / "runtime", importlib.metadata.packages_distributions()
    imported = _copy_team(team.folder, extras, root / "team")
    copy_interpreter([*NEEDED_TO_PLAY, *(owner for name in imported for owner in owners.get(name, ()))], runtime)
    unused = shutil.ignore_patterns("__pycache__", "_team", "cli", "experiments", "testing", "viewer")
    shutil.copytree(Path(playbook.__file__).parent, runtime / "packages" / "playbook", ignore=unused)
    for script in Path(__file__).with_name("scripts").iterdir():
        Path(shutil.copy(script, runtime if script.name == "run" else root)).chmod(0o755)
    (root / "team.yml").write_text(f"---\ncountry: {json.dumps(country, ensure_ascii=False)}\n", encoding="utf-8")
    manifest = {"version": boot.VERSION, "name": team.name, "coach": team.coach is not None}
    (root / boot.MANIFEST).write_text(json.dumps(manifest) + "\n")
    write_settings(root / "settings.toml", team.settings)


def _open_to_all(root: Path) -> None:
    for path in [root, *root.rglob("*")]:
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def _anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


def build_bundle(
    team: Team,
    out: Path,
    country: str = "",
    extras: Sequence[Path] = (),
    trial: bool = True,
    tell: Callable[[str], None] = lambda _: None,
) -> None:
    """Write a folder, or an archive if `out` ends in .tar.gz. Nothing appears at `out` unless all went well."""
    check_team(team)
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise PlaybookError("a bundle copies this Python, so it must be built on x86-64 Linux, as in a container")
    if out.exists():
        raise PlaybookError(f"{out} exists already; remove it or choose another name")
    if out.suffix in (".zip", ".tar", ".xz", ".bz2"):
        raise PlaybookError(f"{out}: a bundle is a folder or a .tar.gz archive")
    if any(team.folder and out.resolve().is_relative_to(team.folder / name) for name in TEAM_PACKAGES):
        raise PlaybookError(f"{out} is inside the code that goes into the bundle")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".bundle-", dir=out.parent) as scratch:
            root = Path(scratch).resolve() / team.name
            tell("Copying the team and Python")
            _assemble(team, root, country, extras)
            tell("Compiling for any x86-64 processor")
            if subprocess.run([root / "runtime" / "run", "--prepare", cache_folder().resolve()]).returncode:
                raise PlaybookError("the team does not load from the bundle; --include adds files that it needs")
            _open_to_all(root)
            if trial:
                tell("Trying the bundle in a short match")
                try_bundle(root, team)
            if out.name.endswith(ARCHIVES):
                tell("Packing")
                with tarfile.open(packed := Path(scratch) / "bundle.tar.gz", "w:gz", compresslevel=6) as archive:
                    archive.add(root, team.name, filter=_anonymous)
                root = packed
            root.rename(out)
    except OSError as error:
        raise PlaybookError(f"cannot build the bundle at {out}: {error}") from error
