"""`python -m benchmarks`"""

import importlib
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from benchmarks.bench import FULL_MATCH, Bench, Figure
from playbook.cli import experiment_options as shared
from playbook.errors import PlaybookError

# Each is a module here with `measure(bench)`, which yields figures.
SECTIONS = (
    "peers",
    "embedded",
    "serve",
    "startup",
    "compilation",
    "logs",
    "experiments",
    "scenarios",
    "teams",
    "tactics",
    "replays",
)
START = "The start command of {}, with {{port}}, {{coach_port}} and {{name}}."

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def _figures(section: str, bench: Bench) -> Iterator[Figure]:
    try:
        yield from importlib.import_module(f"benchmarks.{section}").measure(bench)
    except PlaybookError as error:
        yield Figure(section, None, basis=str(error))


@app.command()
def main(
    sections: Annotated[list[str] | None, typer.Argument(help=f"Of {', '.join(SECTIONS)}. By default all.")] = None,
    cyrus: Annotated[str | None, typer.Option(envvar="CYRUS_START", help=START.format("Cyrus2DBase"))] = None,
    helios: Annotated[str | None, typer.Option(envvar="HELIOS_START", help=START.format("helios-base"))] = None,
    games: Annotated[int, typer.Option(min=1, help="How many of each kind. The sides change ends after each.")] = 1,
    cycles: Annotated[int, typer.Option(min=20, help="Of a game. Other inputs shrink with it.")] = FULL_MATCH,
    options: shared.ServerOptions = None,
    ports: shared.Ports = "20000-29999",
    as_json: shared.AsJson = False,
) -> None:
    """Measure Playbook's speed beside its peers, one thing at a time. rcssserver comes from PATH or RCSSSERVER.

    The exit status is 1 if something could not be measured.
    """
    if unknown := set(sections or ()) - set(SECTIONS):
        raise typer.BadParameter(f"there is no section {min(unknown)}; there are {', '.join(SECTIONS)}")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        venue = shared.venue_of((), "rcssserver", cycles, options, ports, timeout=1800.0)
    except PlaybookError as error:
        raise typer.BadParameter(str(error)) from None
    results: dict[str, list[Figure]] = {section: [] for section in sections or SECTIONS}
    with tempfile.TemporaryDirectory(prefix="playbook-") as folder:
        bench = Bench(Path(folder), venue, games, {"cyrus": cyrus, "helios": helios})
        for section, figures in results.items():
            typer.echo(section, err=as_json)
            for figure in _figures(section, bench):
                figures.append(figure)
                typer.echo(f"  {figure}", err=as_json)
    run = {"cores": os.cpu_count(), "load": round(os.getloadavg()[1], 1), "cycles": cycles, "games": games}
    if as_json:
        found = {section: [figure.as_json() for figure in figures] for section, figures in results.items()}
        print(json.dumps({"version": 1, **run, "sections": found}))
    else:
        print("Load {load} on {cores} cores, games of {cycles} cycles.".format(**run))
    raise typer.Exit(any(figure.value is None for figures in results.values() for figure in figures))


if __name__ == "__main__":
    app(prog_name="python -m benchmarks")
