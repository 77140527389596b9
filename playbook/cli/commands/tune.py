"""`playbook tune`"""

import json
from typing import Annotated

import typer

from playbook.cli import experiment_options as shared
from playbook.cli import options as common

app = typer.Typer()

Search = Annotated[
    list[str],
    typer.Option(metavar="CLASS.FIELD=RANGE", help="LOW:HIGH, LOW:HIGH:log or A,B,C. May be repeated."),
]


@app.command()
def tune(
    search: Search,
    folder: common.TeamFolder = None,
    against: Annotated[str | None, typer.Option(help=f"{shared.SIDE_HELP} By default, the team as it is.")] = None,
    measure: Annotated[str, typer.Option(help="What to have more of than the opponent, as named by report.")] = "goals",
    scenario: Annotated[
        str | None, typer.Option(metavar="FILE:FUNCTION", help="Instead of games, score by this function.")
    ] = None,
    minimise: Annotated[bool, typer.Option("--minimise", help="Less is better.")] = False,
    trials: Annotated[int, typer.Option(min=1, max=9999, help="How many settings to try.")] = 30,
    games: Annotated[int, typer.Option("--games", "--runs", min=1, max=10_000, help="Seeds for each trial.")] = 10,
    confirm: Annotated[
        int | None, typer.Option(min=2, max=30_000, help="Fresh seeds for the winner. By default, 3 times --games.")
    ] = None,
    settings: common.SettingsFiles = None,
    assignments: common.Assignments = None,
    server: shared.Server = None,
    cycles: shared.Cycles = 6000,
    seed: shared.Seed = 1,
    options: shared.ServerOptions = None,
    out: shared.Out = None,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    ports: shared.Ports = "20000-29999",
    timeout: shared.Timeout = 1800,
    as_json: shared.AsJson = False,
) -> None:
    """Search a team's settings, check the winner on fresh seeds and write it to a file. Run it again to resume."""
    import attrs

    from playbook.errors import PlaybookError
    from playbook.experiments.objectives import GamesObjective, ScenarioObjective
    from playbook.experiments.search_space import search_space
    from playbook.experiments.sides import TeamSide
    from playbook.experiments.store import VERSION
    from playbook.experiments.tuning import Tuning

    if scenario and (against or server or options or measure != "goals" or cycles != 6000):
        raise PlaybookError("--against, --measure, --server, --option and --cycles are for games, not for --scenario")
    team = common.configured_team(folder, settings, assignments)
    opponent = TeamSide.of(team) if against is None else shared.side_of(against, None, None)
    venue = attrs.evolve(shared.venue_of((opponent,), server, cycles, options, ports, timeout), keep_logs=False)
    objective = ScenarioObjective.at(scenario, timeout) if scenario else GamesObjective(opponent, venue, measure)
    tuning = Tuning(team, search_space(team, search), objective, games, seed, minimise)
    out = out or tuning.default_folder()
    with shared.running(venue, workers, scheduler, trials, out) as (pool, tell):
        verdict = tuning.run(trials, confirm or 3 * games, out, pool, lambda trial: tell(str(trial), 1))
    print(json.dumps({"version": VERSION, **verdict.as_json()}) if as_json else verdict)
