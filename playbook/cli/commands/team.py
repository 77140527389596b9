"""`playbook team`"""

import contextlib
import functools
import gc
import logging
from pathlib import Path
from typing import Annotated

import typer

from playbook.cli import watching
from playbook.cli.options import Assignments, SettingsFiles, configured_team

app = typer.Typer()


@app.command()
def team(
    folder: Annotated[Path | None, typer.Option("--team", metavar="DIR", help="The team's folder.")] = None,
    host: Annotated[str, typer.Option(help="The server's host.")] = "localhost",
    port: Annotated[int, typer.Option(min=1, max=65533, help="The server's port for players.")] = 6000,
    coach_port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, the port plus 2.")] = None,
    name: Annotated[str | None, typer.Option(help="Play under this name instead of the team's own.")] = None,
    coach: Annotated[bool, typer.Option(help="Bring the team's coach.")] = True,
    players: Annotated[int, typer.Option(min=1, max=11, help="How many players to field.")] = 11,
    protocol: Annotated[int, typer.Option(min=18, max=19, help="18 for rcssserver 18.")] = 19,
    view: watching.View = False,
    record: watching.Record = None,
    truth: Annotated[bool, typer.Option(help="When viewing or recording, join as a monitor too.")] = True,
    view_port: watching.Port = 0,
    view_host: watching.Host = watching.LOOPBACK,
    browser: watching.Browser = True,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
) -> None:
    """Play on a server, one process per player, until the server goes or you press Ctrl-C."""
    gc.disable()  # until the players are forked; start-up makes little garbage
    import attrs

    from playbook.runtime.launch import play_team

    logging.basicConfig(format="%(message)s")
    logging.getLogger("playbook").setLevel(logging.INFO)
    squad = configured_team(folder, settings, assignments)
    if name is not None:
        squad = attrs.evolve(squad, name=name)
    play = functools.partial(
        play_team, squad, host, port, (coach_port or port + 2) if coach else None, version=protocol, players=players
    )
    if not view and record is None:
        return play()

    from playbook.runtime.recording.on_server import RecordingObserver, recording_truth

    with watching.watched((squad, squad), view, record, view_host, view_port, browser, follow=True) as path:
        assert path is not None
        with recording_truth(path, host, port) if truth else contextlib.nullcontext():
            play(observe=functools.partial(RecordingObserver, path), tracing=True)
