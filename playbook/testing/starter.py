"""A team of one's own: a copy of the bundled team, with its plans' tests, examples and project files."""

import importlib.metadata
import re
import shutil
import string
import tempfile
from pathlib import Path

from playbook.decision.loading import TEAM_PACKAGES, bundled_team_folder
from playbook.errors import PlaybookError
from playbook.runtime.link import check_name

TEMPLATES = {
    "pyproject.toml": "pyproject.toml.in",
    "README.md": "README.md.in",
    ".gitignore": "gitignore.in",
    "tests/test_examples.py": "test_examples.py.in",
}
OPTIONAL = ("README.md", ".gitignore")  # a fresh repository has its own, which are kept
PLAN_TESTS = Path("tests", "plans")


def plan_tests() -> list[Path]:
    """The bundled plans' own tests, and their fixtures."""
    team = bundled_team_folder()
    names = ["conftest.py", *(f"test_{plan.name}" for plan in sorted((team / "plans").glob("*.py")))]
    return [test for name in names if (test := team / PLAN_TESTS / name).is_file()]


def name_for(folder: Path) -> str:
    """The folder's name, as far as the server takes it."""
    return re.sub(r"[^A-Za-z0-9_-]+", "_", folder.resolve().name).strip("_-")[:15] or "MyTeam"


def create_team(folder: Path, name: str) -> None:
    """Nothing that exists is overwritten."""
    check_name(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=folder) as scratch:
            _write_team(Path(scratch), name)
            entries = sorted(entry.name for entry in Path(scratch).iterdir())
            taken = [entry for entry in entries if (folder / entry).exists() or (folder / entry).is_symlink()]
            if clashes := [entry for entry in taken if entry not in OPTIONAL]:
                raise PlaybookError(f"{folder} already has {', '.join(clashes)}; choose another folder")
            for entry in set(entries) - set(taken):
                Path(scratch, entry).rename(folder / entry)
    except OSError as error:
        raise PlaybookError(f"cannot make a team in {folder}: {error.strerror}") from error


def _write_team(folder: Path, name: str) -> None:
    skip = shutil.ignore_patterns("__pycache__")
    for package in TEAM_PACKAGES:
        shutil.copytree(bundled_team_folder() / package, folder / package, ignore=skip, copy_function=shutil.copyfile)
    assembly = folder / "team_states" / "__init__.py"
    source = assembly.read_text(encoding="utf-8")
    assembly.write_text(source.replace('name="Playbook"', f'name="{name}"'), encoding="utf-8")
    values = {
        "name": name,
        "project": "-".join(re.findall("[a-z0-9]+", name.lower())) or "team",
        "version": importlib.metadata.version("playbook2d"),
    }
    (folder / PLAN_TESTS).mkdir(parents=True)
    for test in plan_tests():
        shutil.copyfile(test, folder / PLAN_TESTS / test.name)
    for target, template in TEMPLATES.items():
        text = (Path(__file__).parent / "starter_files" / template).read_text(encoding="utf-8")
        (folder / target).write_text(string.Template(text).substitute(values), encoding="utf-8")
