"""`playbook check`."""

import contextlib
import gc
import io
from typing import Annotated

import typer

from playbook.cli.options import Assignments, SettingsFiles, TeamFolder, configured_team

app = typer.Typer()


@app.command()
def check(
    folder: TeamFolder = None,
    situations: Annotated[int, typer.Option(min=1, max=100_000, help="How many situations to generate.")] = 400,
    seed: Annotated[int, typer.Option(help="Another seed gives other situations.")] = 0,
    time_limit: Annotated[int, typer.Option(min=1, max=60_000, help="Milliseconds that one decision may take.")] = 20,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
) -> None:
    """Try every plan and state in generated situations, and print a test for each fault."""
    from playbook.testing.check import Check

    team = configured_team(folder, settings, assignments)
    gc.freeze()  # or each collection walks through all of numba
    with contextlib.redirect_stdout(io.StringIO()):  # py_trees and plans print, thousands of times over
        result = Check(team, time_limit).run(situations, seed)
    for finding in result.findings:
        print(finding, end="\n\n")
    for note in result.notes:
        print(f"Note: {note}")
    count = len(result.findings)
    print(
        f"{team.name}: {len(team.states)} states and {len(team.plans)} plans in {situations} situations "
        f"({result.plays} plays): {count or 'no'} problem{'s' * (count != 1)}"
    )
    raise typer.Exit(1 if count else 0)
