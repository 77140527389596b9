"""`playbook keepaway`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from playbook.cli import experiment_options as shared
from playbook.cli import options

app = typer.Typer()


@app.command()
def keepaway(
    folder: options.TeamFolder = None,
    rows: Annotated[list[str] | None, typer.Option("--row", help="Play only this row. May be repeated.")] = None,
    episodes: Annotated[int, typer.Option(min=2, max=10_000, help="Possessions in each row.")] = 20,
    limit: Annotated[int, typer.Option(min=1, max=2900, help="Cycles after which a possession is cut off.")] = 2400,
    seed: shared.Seed = 1,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="CLASS.FIELD=VALUE", help="One setting for every row's keepers."),
    ] = None,
    right: Annotated[Path | None, typer.Option(metavar="DIR", help="The takers. By default, the same team.")] = None,
    right_settings: options.RightSettingsFiles = None,
    right_assignments: options.RightAssignments = None,
    workers: shared.WorkerCount = None,
    as_json: shared.AsJson = False,
) -> None:
    """Time how long eleven keep the ball from eleven, under each settings file in the team's agent/keepaway."""
    from rich.console import Console
    from rich.progress import Progress

    from playbook.decision.loading import load_team
    from playbook.decision.settings import configure
    from playbook.experiments.keepaway import as_table, play_rows, rows_of, takers_of
    from playbook.experiments.series import game_seed
    from playbook.experiments.workers import Workers
    from playbook.kernels.warm import compile_missing

    teams = {
        row: configure(team, (), assignments or ()) for row, team in rows_of(load_team(folder), rows or ()).items()
    }
    takers = configure(takers_of(load_team(right or folder)), right_settings or (), right_assignments or ())
    compile_missing()
    console, seeds = Console(stderr=True), range(game_seed(seed, 0), game_seed(seed, 0) + episodes)
    with Workers(workers) as pool, Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing", total=episodes * len(teams))
        results = play_rows(teams, takers, seeds, limit, pool, lambda: bar.advance(task))
    print(json.dumps(results) if as_json else as_table(results))
