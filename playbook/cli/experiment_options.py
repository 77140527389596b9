"""What `series` and `tune` share on the command line."""

import contextlib
import os
import re
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playbook.cli.options import configured_team
from playbook.errors import PlaybookError

if TYPE_CHECKING:
    from playbook.experiments.sides import Side
    from playbook.experiments.venue import Venue
    from playbook.experiments.workers import Workers

SIDE_HELP = "A team's folder, or a start command with {port} and, if it needs them, {coach_port}, {host} and {name}."
Server = Annotated[
    str | None,
    typer.Option(
        help="embedded, rcssserver, serve, or a server's path. By default embedded, unless a side is a command."
    ),
]
Cycles = Annotated[int, typer.Option(min=20, max=30_000, help="A game's length, a multiple of 20.")]
Seed = Annotated[int, typer.Option(min=0, max=20_000, help="Each game's own seed comes from this.")]
ServerOptions = Annotated[
    list[str] | None, typer.Option("--option", metavar="server::NAME=VALUE", help="A server option. May be repeated.")
]
Ports = Annotated[str, typer.Option(metavar="FIRST-LAST", help="The ports that the servers may use.")]
Timeout = Annotated[float, typer.Option(min=1, max=86_400, help="Seconds after which a game has failed.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Where results are stored, and resumed from.")]
WorkerCount = Annotated[int | None, typer.Option(min=1, max=1024, help="Games at a time. By default, one per core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")]


def side_of(text: str | None, files: list[Path] | None, assignments: list[str] | None) -> "Side":
    from playbook.experiments.sides import TeamSide, command_side

    if text is None or os.path.isdir(text):
        return TeamSide.of(configured_team(None if text is None else Path(text), files, assignments))
    if "{port}" not in text:
        raise PlaybookError(f"{text!r} is neither a team's folder nor a start command with {{port}} in it")
    if files or assignments:
        raise PlaybookError(f"settings are for team folders; {text!r} is a command")
    return command_side(text)


def venue_of(
    sides: tuple["Side", ...], server: str | None, cycles: int, options: list[str] | None, ports: str, timeout: float
) -> "Venue":
    from playbook.experiments.sides import TeamSide
    from playbook.experiments.venue import EMBEDDED, RCSSSERVER, Venue, parse_option

    first, last = map(int, match.groups()) if (match := re.fullmatch(r"(\d{4,5})-(\d{4,5})", ports)) else (0, 0)
    if not 1024 <= first <= last - 2 <= 65533:
        raise PlaybookError(f"--ports takes three or more ports from 1024 to 65535, such as 7000-7099, not {ports!r}")
    server = server or (EMBEDDED if all(isinstance(side, TeamSide) for side in sides) else RCSSSERVER)
    chosen = dict(map(parse_option, options or ()))
    return Venue(server, cycles, options=chosen, ports=range(first, last + 1), timeout=timeout)


@contextlib.contextmanager
def running(
    venue: "Venue", count: int | None, scheduler: str | None, total: int, folder: Path
) -> Iterator[tuple["Workers", Callable[[str, int], None]]]:
    """The workers, and a function that prints a line, if there is one, and moves the progress bar on."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from playbook.experiments.venue import EMBEDDED
    from playbook.experiments.workers import Workers
    from playbook.kernels.warm import compile_missing

    if scheduler is None:
        if venue.server != EMBEDDED:
            venue.program()
        compile_missing()
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=1)
    task = bar.add_task("Playing", total=total)

    def tell(line: str, steps: int) -> None:
        if line:
            console.print(line)
        bar.advance(task, steps)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with Workers(count, scheduler) as workers, bar:
            tell(f"Results go to {folder}", 0)
            yield workers, tell
    except KeyboardInterrupt:
        console.print(f"Stopped. What was finished is in {folder}, and the same command goes on from there.")
        raise typer.Exit(130) from None
