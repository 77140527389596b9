"""`playbook series`"""

import json
from typing import Annotated, Any

import typer

from playbook.cli import experiment_options as shared
from playbook.cli.options import LeftAssignments, LeftSettingsFiles, RightAssignments, RightSettingsFiles

app = typer.Typer()


@app.command()
def series(
    left: Annotated[str | None, typer.Option(help=f"{shared.SIDE_HELP} By default, the current team.")] = None,
    right: Annotated[str | None, typer.Option(help="As for --left.")] = None,
    games: Annotated[int, typer.Option(min=1, max=99_999, help="The sides change ends after each.")] = 20,
    settings: LeftSettingsFiles = None,
    assignments: LeftAssignments = None,
    right_settings: RightSettingsFiles = None,
    right_assignments: RightAssignments = None,
    server: shared.Server = None,
    cycles: shared.Cycles = 6000,
    seed: shared.Seed = 1,
    realtime: Annotated[bool, typer.Option("--realtime", help="100 ms a cycle, as in a competition.")] = False,
    options: shared.ServerOptions = None,
    out: shared.Out = None,
    logs: Annotated[bool, typer.Option(help="Keep each game's logs.")] = True,
    retry_failed: Annotated[bool, typer.Option("--retry-failed", help="Play the failed games again.")] = False,
    workers: shared.WorkerCount = None,
    scheduler: shared.Scheduler = None,
    ports: shared.Ports = "20000-29999",
    timeout: shared.Timeout = 1800,
    as_json: shared.AsJson = False,
) -> None:
    """Play many games between two sides and say whether one is better. Run it again to resume."""
    import attrs

    from playbook.experiments.series import Series
    from playbook.experiments.store import VERSION

    sides = shared.side_of(left, settings, assignments), shared.side_of(right, right_settings, right_assignments)
    venue = shared.venue_of(sides, server, cycles, options, ports, timeout)
    plan = Series(sides, attrs.evolve(venue, realtime=realtime, keep_logs=logs), seed)
    folder = out or plan.default_folder()
    with shared.running(venue, workers, scheduler, games, folder) as (pool, tell):

        def on_game(record: dict[str, Any], fresh: bool) -> None:
            result = record["failure"] or "{2} {0} - {1} {3}".format(*record["score"], *plan.names)
            tell(f"game {record['number']}: {result}" if fresh else "", 1)

        standing = plan.play(games, folder, pool, on_game, retry_failed)
    print(json.dumps({"version": VERSION, **standing.as_json(), "folder": str(folder)}) if as_json else standing)
