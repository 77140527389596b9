"""A copy of the running Python that works anywhere: its library, some packages, and every shared library they load."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from packaging.requirements import Requirement

from playbook.errors import PlaybookError

_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "site-packages", "dist-packages", "config-*", "test", "idlelib", "ensurepip", "lib2to3"),
    *("turtle*", "*tkinter*", "_test*", "_curses*", "_dbm*", "_gdbm*", "readline*", "nis.*"),
)
_LIBRARY = re.compile(r"^\t(\S+) => (/.*) \(0x", re.MULTILINE)
_LOADER = re.compile(r"(/\S*/ld-linux\S*) \(0x")


def _with_dependencies(names: Iterable[str]) -> list[importlib.metadata.Distribution]:
    found: dict[str, importlib.metadata.Distribution] = {}
    waiting = list(names)
    while waiting:
        try:
            distribution = importlib.metadata.distribution(name := waiting.pop())
        except importlib.metadata.PackageNotFoundError:
            raise PlaybookError(f"the bundle needs the package {name}, which is not installed") from None
        if distribution.name not in found:
            found[distribution.name] = distribution
            needs = map(Requirement, distribution.requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    return list(found.values())


def _copy_packages(names: Iterable[str], target: Path) -> list[Path]:
    """Returns the files that were copied."""
    copied = []
    for distribution in _with_dependencies(names):
        for file in distribution.files or ():
            source = Path(file.locate())
            if {"..", "__pycache__", "tests"}.isdisjoint(file.parts) and source.is_file():
                (target / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, target / file)
                copied.append(source.resolve())
    return copied


def _copy_libraries(programs: list[Path], copied: set[Path], target: Path) -> None:
    listing = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=False).stdout
    if not (loader := _LOADER.search(listing)):
        raise PlaybookError(f"{sys.executable} is not linked against glibc, so it cannot be bundled")
    target.mkdir()
    shutil.copy(loader[1], target / "loader")
    for name, path in dict(_LIBRARY.findall(listing)).items():
        if Path(path).resolve() not in copied:
            shutil.copy(path, target / Path(name).name)


def copy_interpreter(distributions: Iterable[str], target: Path) -> None:
    """Fill `target` with `python`, its standard library, `packages/`, and `libraries/` with their `loader`."""
    library, program = Path(os.__file__).parent, Path(sys.executable).resolve()
    home = target / sys.platlibdir / library.name
    shutil.copytree(library, home, ignore=_UNUSED, ignore_dangling_symlinks=True)
    shutil.copy(program, target / "python")
    copied = _copy_packages(distributions, target / "packages")
    extensions = [library / file.relative_to(home) for file in home.rglob("*.so")]
    extensions += [file for file in copied if ".so" in file.suffixes]
    _copy_libraries([program, *extensions], set(copied), target / "libraries")
