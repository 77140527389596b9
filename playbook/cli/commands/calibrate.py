"""`playbook calibrate`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from playbook.cli.options import Assignments, SettingsFiles, configured_team

app = typer.Typer()


@app.command()
def calibrate(
    series: Annotated[list[Path], typer.Argument(metavar="SERIES...", help="Folders written by `playbook series`.")],
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the refitted settings here.")] = None,
    team: Annotated[Path | None, typer.Option(metavar="DIR", help="The team that played, for --out.")] = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")] = False,
) -> None:
    """Set a team's forecasts for passes and shots against what happened, and refit them."""
    from playbook.decision.settings import write_settings
    from playbook.experiments.calibration import describe, read_forecasts, refitted
    from playbook.experiments.report import find_logs

    kinds = read_forecasts(find_logs(series))
    print(json.dumps({kind: forecasts.bins() for kind, forecasts in kinds.items()}) if as_json else describe(kinds))
    if out is not None:
        write_settings(out, refitted(configured_team(team, settings, assignments), kinds).settings)
