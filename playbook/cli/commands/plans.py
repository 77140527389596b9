"""`playbook plans`."""

from typing import Annotated

import typer

from playbook.cli.options import Assignments, SettingsFiles, TeamFolder, configured_team

app = typer.Typer()


@app.command()
def plans(
    folder: TeamFolder = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print every setting as a settings file instead.")] = False,
) -> None:
    """List each state's plans in order, with their settings."""
    from playbook.decision.listing import list_team, settings_file

    team = configured_team(folder, settings, assignments)
    print(settings_file(team) if toml else "\n".join(list_team(team)))
