"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from playbook.decision.team import Team


def _files(flag: str, whose: str) -> Any:
    return typer.Option(flag, metavar="FILE", help=f"A TOML file of settings for {whose}. May be repeated.")


def _assignments(flag: str, whose: str) -> Any:
    return typer.Option(flag, metavar="CLASS.FIELD=VALUE", help=f"One setting for {whose}. May be repeated.")


TeamFolder = Annotated[
    Path | None, typer.Argument(help="A team's folder. By default the current one, or else the bundled team.")
]
SettingsFiles = Annotated[list[Path] | None, _files("--settings", "the team")]
Assignments = Annotated[list[str] | None, _assignments("--set", "the team")]
LeftSettingsFiles = Annotated[list[Path] | None, _files("--settings", "the left team")]
LeftAssignments = Annotated[list[str] | None, _assignments("--set", "the left team")]
RightSettingsFiles = Annotated[list[Path] | None, _files("--right-settings", "the right team")]
RightAssignments = Annotated[list[str] | None, _assignments("--right-set", "the right team")]


def configured_team(folder: Path | None, files: list[Path] | None, assignments: list[str] | None) -> "Team":
    from playbook.decision.loading import load_team
    from playbook.decision.settings import configure

    return configure(load_team(folder), files or (), assignments or ())
