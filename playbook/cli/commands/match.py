"""`playbook match`"""

import contextlib
import json
import logging
from pathlib import Path
from typing import Annotated

import typer

from playbook.cli import options, watching
from playbook.errors import PlaybookError

app = typer.Typer()


@app.command()
def match(
    left: Annotated[Path | None, typer.Option(metavar="DIR", help="The left team's folder.")] = None,
    right: Annotated[Path | None, typer.Option(metavar="DIR", help="The right team's folder.")] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same match.")] = 0,
    cycles: Annotated[int | None, typer.Option(min=1, help="Stop at this cycle. A match has 6000.")] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the game log goes.")] = Path("logs"),
    cup: Annotated[bool, typer.Option("--cup", help="Settle a draw by extra time and a shoot-out.")] = False,
    perfect: Annotated[bool, typer.Option("--perfect", help="Tell every player the truth.")] = False,
    log_version: Annotated[int, typer.Option(min=5, max=6, help="5 for monitors older than version 18.")] = 6,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    view: watching.View = False,
    record: watching.Record = None,
    trace: watching.Trace = watching.Traced.LEFT,
    view_port: watching.Port = 0,
    view_host: watching.Host = watching.LOOPBACK,
    browser: watching.Browser = True,
    left_settings: options.LeftSettingsFiles = None,
    left_assignments: options.LeftAssignments = None,
    right_settings: options.RightSettingsFiles = None,
    right_assignments: options.RightAssignments = None,
) -> None:
    """Play a match on the embedded simulator and write its game log. A side without a folder is the default team."""
    import attrs
    from rich.console import Console
    from rich.progress import Progress

    from playbook.kernels.warm import warm_up
    from playbook.protocol.game_log_writer import GameLogWriter
    from playbook.sim.log_file import LogFile
    from playbook.sim.match import Match, match_params
    from playbook.sim.recorder import recording

    logging.basicConfig(format="%(message)s")
    if out.exists() and not out.is_dir():
        raise PlaybookError(f"--out {out} is not a folder")
    teams = (
        options.configured_team(left, left_settings, left_assignments),
        options.configured_team(right, right_settings, right_assignments),
    )
    warm_up()
    game = Match(*teams, seed=seed, params=match_params(cup), perfect=perfect)
    state, names = game.sim.state, game.names
    console = Console(stderr=True)
    with watching.watched(teams, view, record, view_host, view_port, browser, follow=False) as path:
        with contextlib.ExitStack() as stack:
            file = stack.enter_context(LogFile(out, f"{names[0]}-vs-{names[1]}-seed{seed}", ".rcg"))
            log = GameLogWriter(file.write, game.sim.params, log_version)
            keep = stack.enter_context(recording(game, path, watching.SIDES[trace])) if path else None
            progress = stack.enter_context(
                Progress(console=console, transient=True, auto_refresh=False, disable=not console.is_terminal)
            )
            task = progress.add_task("", total=cycles)

            def watch(_: Match) -> None:
                log.add(state, names)
                if keep is not None:
                    keep()
                if game.steps % 25 == 1:
                    caption = f"{names[0]} {state.score[0]} - {state.score[1]} {names[1]}"
                    total = min(cycles or float("inf"), game.sim.referee.full_time)
                    progress.update(task, description=caption, completed=state.time, total=total, refresh=True)

            result = game.play(cycles, watch)
        if as_json:
            print(json.dumps({**attrs.asdict(result), "seed": seed, "log": str(file.path)}))
        else:
            print(f"{result}\nGame log: {file.path}" + (f"\nRecording: {record}" if record else ""))
