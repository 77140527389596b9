"""An experiment's folder. Whatever is in it is whole, so an experiment may be killed at any moment and resumed."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from playbook.errors import PlaybookError
from playbook.experiments.workers import Outcome
from playbook.files import write_whole

VERSION = 1


def write_json(path: Path, content: dict[str, Any]) -> None:
    write_whole(path, json.dumps({"version": VERSION, **content}).encode() + b"\n")


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise PlaybookError(f"cannot read {path} ({error}); delete it to have it made again") from None
    if not isinstance(content, dict) or content.pop("version", None) != VERSION:
        raise PlaybookError(f"{path} is not of version {VERSION}, which this Playbook reads")
    return content


def _differences(old: Any, new: Any, name: str = "") -> list[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        return [found for key in old | new for found in _differences(old.get(key), new.get(key), f"{name} {key}")]
    return [] if old == new else [f"{name.strip()} was {old}, is {new}"]


@contextlib.contextmanager
def claimed(manifest: Path, identity: dict[str, Any]) -> Iterator[None]:
    """Hold the manifest's folder for one experiment. It must be new, empty, or that same experiment's."""
    folder = manifest.parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not manifest.exists() and any(not path.name.startswith((".", manifest.name)) for path in folder.iterdir()):
            raise PlaybookError(f"{folder} holds other files; choose a new or empty folder")
        held = filelock.FileLock(folder / ".lock").acquire(blocking=False)
    except filelock.Timeout:
        raise PlaybookError(f"another run is using {folder}") from None
    except OSError as error:
        raise PlaybookError(f"cannot use the folder {folder}: {error.strerror}") from None
    with held:
        if not manifest.exists():
            write_json(manifest, identity)
        elif changes := _differences(read_json(manifest), json.loads(json.dumps(identity))):
            raise PlaybookError(f"{folder} holds a different experiment ({'; '.join(changes)}); choose another folder")
        yield


class Results:
    """Numbered records with their files: in `games/` those that count, in `failed/` those that do not."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, number: int, failed: bool, suffix: str = ".json") -> Path:
        return self._folder / ("failed" if failed else "games") / f"{number:04}{suffix}"

    def get(self, number: int) -> dict[str, Any] | None:
        path = next((path for failed in (False, True) if (path := self._path(number, failed)).exists()), None)
        return read_json(path) if path else None

    def put(self, number: int, outcome: Outcome) -> dict[str, Any]:
        """The record is written last: a game without one is played again."""
        failed = bool(outcome.failure)
        for suffix, content in outcome.files.items():
            write_whole(self._path(number, failed, suffix), content)
        record = {"number": number, **outcome.record, "failure": outcome.failure}
        write_json(self._path(number, failed), record)
        return record
