"""`playbook bundle`"""

from pathlib import Path
from typing import Annotated

import typer

from playbook.cli.options import Assignments, SettingsFiles, configured_team

app = typer.Typer()


@app.command()
def bundle(
    out: Annotated[Path, typer.Option(help="A new folder, or an archive if it ends in .tar.gz.")],
    folder: Annotated[Path | None, typer.Option("--team", metavar="DIR", help="The team's folder.")] = None,
    name: Annotated[str | None, typer.Option(help="Play under this name instead of the team's own.")] = None,
    country: Annotated[str, typer.Option(help="For team.yml.")] = "",
    include: Annotated[
        list[Path] | None, typer.Option(help="A further file or folder, from the team's folder. May be repeated.")
    ] = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
    trial: Annotated[bool, typer.Option(help="Try the bundle in a short match.")] = True,
) -> None:
    """Pack a team for a competition. The bundle needs no Python, network or write access where it runs."""
    import attrs

    from playbook.runtime.bundle.build import build_bundle

    team = configured_team(folder, settings, assignments)
    build_bundle(team if name is None else attrs.evolve(team, name=name), out, country, include or (), trial, print)
    print(f"The bundle is ready: {out}")
