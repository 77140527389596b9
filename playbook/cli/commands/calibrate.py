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
    places: Annotated[bool, typer.Option("--places", help="For --out, learn what each place is worth too.")] = False,
    team: Annotated[Path | None, typer.Option(metavar="DIR", help="The team to refit, for --out.")] = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead of a table.")] = False,
) -> None:
    """Set a team's forecasts for passes and shots against what happened, and retrain its models."""
    from playbook.decision.settings import with_settings, write_settings
    from playbook.errors import PlaybookError
    from playbook.experiments.calibration import FEWEST, bins, describe, read_forecasts, refits
    from playbook.experiments.place_values import learned_places
    from playbook.experiments.report import find_logs

    if places and out is None:
        raise PlaybookError("--places needs --out FILE, to keep what it learns")
    logs = list(find_logs(series))
    if (kinds := read_forecasts(logs)) or (as_json and places):
        print(json.dumps({kind: bins(forecasts) for kind, forecasts in kinds.items()}) if as_json else describe(kinds))
    elif not places:
        raise PlaybookError("these games hold no forecasts: play them with `--set Options.forecasts=true`")
    if out is not None:
        before = configured_team(team, settings, assignments)
        fitted = {**refits(before, kinds), **(learned_places(before, logs) if places else {})}
        if not fitted:
            raise PlaybookError(f"nothing to fit: that takes {FEWEST} forecasts, and a pass_fit or shot_fit setting")
        write_settings(out, with_settings(before, fitted).settings)
