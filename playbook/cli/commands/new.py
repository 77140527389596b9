"""`playbook new`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def new(
    folder: Annotated[Path, typer.Argument(help="Where the team goes. Nothing in it is overwritten.")],
    name: Annotated[str | None, typer.Option(help="The team's name. By default, the folder's.")] = None,
) -> None:
    """Start a team of your own, as a copy of the bundled one with its tests."""
    from playbook.testing.starter import create_team, name_for

    name = name_for(folder) if name is None else name
    create_team(folder, name)
    print(f"Made the team {name}. Next:\n\n  cd {shlex.quote(str(folder))}\n  pytest\n  playbook match")
