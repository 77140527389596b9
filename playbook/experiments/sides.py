"""The two kinds of side in a series: a Playbook team, carried whole to wherever it plays, and a start command."""

import functools
import hashlib
import os
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import attrs

from playbook.decision.loading import TEAM_PACKAGES, load_team
from playbook.decision.settings import with_settings, write_settings
from playbook.decision.team import Team
from playbook.decision.values import plain
from playbook.errors import PlaybookError
from playbook.runtime.link import check_name

PACKAGE = Path(__file__).resolve().parent.parent
HOST = "127.0.0.1"
MAX_TEAM_BYTES = 200 * 2**20
_NOT_IN_PLAY = ("cli", "experiments", "viewer", "_team")


@functools.cache
def scratch() -> "tempfile.TemporaryDirectory[str]":
    """It lasts as long as this process."""
    return tempfile.TemporaryDirectory(prefix="playbook-")


def python_command(module: str, function: str, package: Path = PACKAGE) -> list[str]:
    """Calls a function of this very Playbook in a new process, whatever the folder and the environment."""
    code = f"import sys; sys.path[0] = {str(package.parent)!r}; from {module} import {function}; {function}()"
    return [sys.executable, "-c", code]


@functools.cache
def playbook_command() -> tuple[str, ...]:
    """`playbook`, run from a copy, so that editing or upgrading it does not reach into a series."""
    copy = shutil.copytree(PACKAGE, Path(scratch().name, "framework", PACKAGE.name))
    return tuple(python_command("playbook.cli", "main", copy))


def digest(files: Mapping[str, bytes]) -> str:
    hashes = sorted((name, hashlib.sha256(content).hexdigest()) for name, content in files.items())
    return hashlib.sha256(repr(hashes).encode()).hexdigest()[:12]


def _contents(root: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


@functools.cache
def engine_digest() -> str:
    """Of the framework's code that a game's result depends on."""
    sources = (path for path in PACKAGE.rglob("*.py") if path.relative_to(PACKAGE).parts[0] not in _NOT_IN_PLAY)
    return digest(_contents(PACKAGE, sources))


@attrs.frozen
class TeamSide:
    """It holds the team's files as they were when it was made, so the folder may be edited during a series."""

    name: str
    files: dict[str, bytes] = attrs.field(repr=False)
    settings: dict[str, dict[str, Any]]

    @classmethod
    def of(cls, team: Team) -> Self:
        if (root := team.folder) is None:
            raise PlaybookError(f"{team.name} has no folder: a team in a series must come from load_team")
        paths = [
            Path(folder, name)
            for package in TEAM_PACKAGES
            for folder, _, names in os.walk(root / package, followlinks=True)
            for name in names
            if "__pycache__" not in folder and not name.startswith(".")
        ]
        if sum(path.stat().st_size for path in paths) > MAX_TEAM_BYTES:
            raise PlaybookError(f"{root}: a team in a series may hold {MAX_TEAM_BYTES // 2**20} MB at most")
        return cls(team.name, _contents(root, paths), plain(team.settings))

    def identity(self) -> dict[str, Any]:
        return {"name": self.name, "code": digest(self.files), "settings": self.settings}

    def _folder(self) -> Path:
        root = Path(scratch().name, digest(self.files))
        if not root.exists():
            for name, content in self.files.items():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes(content)
        return root

    def load(self, importable: bool = False) -> Team:
        """With `importable`, `import plans` and the like give this team's modules from now on."""
        current = sys.modules.get("team_states")
        if importable and not (current and Path(current.__file__ or "").is_relative_to(self._folder().resolve())):
            for name in [name for name in sys.modules if name.partition(".")[0] in TEAM_PACKAGES]:
                del sys.modules[name]
            _load.cache_clear()
        return attrs.evolve(with_settings(_load(self._folder()), self.settings), name=self.name)

    def start_command(self, port: int, coach_port: int, folder: Path) -> str:
        options = {"team": self._folder(), "name": self.name, "host": HOST, "port": port, "coach-port": coach_port}
        if self.settings:
            write_settings(folder / f"{self.name}.toml", self.settings)
            options["settings"] = folder / f"{self.name}.toml"
        return shlex.join([*playbook_command(), "team", *(f"--{k}={v}" for k, v in options.items())])


_load = functools.cache(load_team)


@attrs.frozen
class CommandSide:
    """A shell command with `{port}` in it, and if it likes `{coach_port}`, `{host}` and `{name}`."""

    name: str
    command: str

    def identity(self) -> dict[str, Any]:
        return attrs.asdict(self)

    def start_command(self, port: int, coach_port: int, folder: Path) -> str:
        command = self.command
        for word, value in {"port": port, "coach_port": coach_port, "host": HOST, "name": self.name}.items():
            command = command.replace(f"{{{word}}}", str(value))
        return command


Side = TeamSide | CommandSide


def command_side(command: str) -> CommandSide:
    """Named after its program, or after that program's folder if it is only called `start`."""
    program = Path(command.split()[command.startswith("cd ")].strip("'\""))
    word = program.resolve().parent.name if program.stem.lower().startswith("start") else program.stem
    return CommandSide("".join(c for c in word if c.isascii() and c.isalnum())[:13] or "other", command)


def named_apart(sides: tuple[Side, Side]) -> tuple[Side, Side]:
    """The server tells teams apart by their names."""
    left, right = sides
    if isinstance(left, CommandSide) and left == right and "{name}" not in left.command:
        raise PlaybookError("both sides have the same command: put {name} in it, so that their names can differ")
    if left.name == right.name:
        right = attrs.evolve(right, name=f"{right.name[:13]}_2")
    check_name(left.name)
    check_name(right.name)
    return left, right
