"""Loading a team from its folder. Every team uses the same module names, so each is imported on its own."""

import importlib
import os
import pkgutil
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import attrs

from playbook.errors import PlaybookError

if TYPE_CHECKING:
    from playbook.decision.team import Team

TEAM_PACKAGES = ("agent", "plans", "team_states")


def bundled_team_folder() -> Path:
    """The team that comes with the framework: inside the wheel, or beside the package in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "_team" if (package / "_team").is_dir() else package.parent


def default_team_folder() -> Path:
    """The current folder if it holds a team, else the bundled one."""
    return Path.cwd() if Path("team_states/__init__.py").is_file() else bundled_team_folder()


def _team_modules() -> dict[str, ModuleType]:
    return {name: module for name, module in list(sys.modules.items()) if name.partition(".")[0] in TEAM_PACKAGES}


def _swap_team_modules(modules: dict[str, ModuleType]) -> None:
    for name in _team_modules():
        del sys.modules[name]
    sys.modules.update(modules)


def _import_all(folder: Path) -> dict[str, ModuleType]:
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        for name in TEAM_PACKAGES:
            if (folder / name).is_dir():
                package = importlib.import_module(name)
                for module in pkgutil.walk_packages(package.__path__, f"{name}."):
                    if not module.name.rpartition(".")[2].startswith(("test_", "conftest")):
                        importlib.import_module(module.name)
    except Exception as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if Path(frame.filename).is_relative_to(folder)]
        raise PlaybookError(f"the team in {folder} failed to import:\n{''.join(report.format()).rstrip()}") from error
    finally:
        sys.path.remove(str(folder))
    return _team_modules()


def _subclasses(modules: dict[str, ModuleType], base: type) -> list[Any]:
    return [
        value
        for name, module in sorted(modules.items())
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, base) and value.__module__ == name
    ]


def load_team(folder: str | os.PathLike[str] | None = None, *, fresh: bool = False) -> "Team":
    """The team in `folder`, or the default team. `fresh` reads its files again even if they are already imported."""
    from playbook.decision.plan import AgentPlan  # with numba, which finding a team's folder does without
    from playbook.decision.team import Team, check_assembly
    from playbook.world.context import AgentPart

    root = Path(folder).resolve() if folder is not None else default_team_folder()
    if not (root / "team_states" / "__init__.py").is_file():
        raise PlaybookError(f"{root} is not a team: it has no team_states/__init__.py")
    before = _team_modules()
    packages = [name for name in TEAM_PACKAGES if name in before]
    same = all(Path(path).resolve() == root / name for name in packages for path in before[name].__path__)
    if fresh or not same:
        _swap_team_modules({})
    try:
        modules = _import_all(root)
    except PlaybookError:
        _swap_team_modules(before)
        raise
    if not same:
        _swap_team_modules(before)
    team = getattr(modules["team_states"], "team", None)
    if not isinstance(team, Team):
        raise PlaybookError(f"{root / 'team_states' / '__init__.py'} must set `team = Team(...)`")
    check_assembly(team)
    parts, plans = _subclasses(modules, AgentPart), _subclasses(modules, AgentPlan)
    return attrs.evolve(team, folder=root, parts=parts, defined_plans=plans)
