"""`playbook view`, `playbook lab` and `playbook rerun`"""

import enum
import gc
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playbook.cli.options import Assignments, SettingsFiles, configured_team
from playbook.cli.watching import LOOPBACK, Browser, Host, Port
from playbook.errors import PlaybookError

if TYPE_CHECKING:
    from playbook.decision.team import Team

app = typer.Typer()


class Side(enum.StrEnum):
    LEFT = "left"
    RIGHT = "right"


Folder = Annotated[Path | None, typer.Option("--team", metavar="DIR", help="The team whose code is run.")]
Opponent = Annotated[Path | None, typer.Option(metavar="DIR", help="The lab's right team. By default the same.")]
Cycle = Annotated[int | None, typer.Option(min=0, help="Open at this cycle.")]
Number = Annotated[int | None, typer.Option(min=1, max=11, help="Select this player.")]
WhichSide = Annotated[Side | None, typer.Option(case_sensitive=False, help="His side. By default the traced one.")]


def _both(team: "Team", opponent: Path | None) -> "tuple[Team, Team]":
    return team, team if opponent is None else configured_team(opponent, None, None)


@app.command()
def view(
    file: Annotated[Path, typer.Argument(help="A recording, or a game log (.rcg, .rcg.gz).")],
    cycle: Cycle = None,
    player: Number = None,
    side: WhichSide = None,
    folder: Folder = None,
    opponent: Opponent = None,
    port: Port = 0,
    host: Host = LOOPBACK,
    browser: Browser = True,
) -> None:
    """Replay a recording or a game log in the browser. Any cycle of it opens in the lab."""
    gc.disable()  # until the server runs; start-up makes little garbage
    from playbook.viewer.desk import Desk
    from playbook.viewer.launch import Address, serve
    from playbook.viewer.replay import Replay

    logging.basicConfig(format="%(message)s")
    desk = Desk(Replay(file), lambda: _both(configured_team(folder, None, None), opponent))
    serve(desk, Address(host, port, browser), cycle=cycle, player=player, side=side)


@app.command()
def lab(
    file: Annotated[Path | None, typer.Argument(help="A recording or a game log to take the situation from.")] = None,
    cycle: Cycle = None,
    player: Number = None,
    folder: Folder = None,
    opponent: Opponent = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
    port: Port = 0,
    host: Host = LOOPBACK,
    browser: Browser = True,
) -> None:
    """Drag the ball and the players, see every player decide, and save the situation as a test."""
    from playbook.viewer.desk import Desk
    from playbook.viewer.launch import Address, serve
    from playbook.viewer.replay import Replay

    logging.basicConfig(format="%(message)s")
    if cycle is not None and file is None:
        raise PlaybookError("--cycle needs a recording or a game log to take that cycle from")
    replay = None if file is None else Replay(file)
    desk = Desk(replay, lambda: _both(configured_team(folder, settings, assignments), opponent))
    desk.make_lab()
    desk.open_lab(replay.index_of(cycle or 0) if replay else 0)
    serve(desk, Address(host, port, browser), lab=replay and 1, cycle=cycle, player=player)


@app.command()
def rerun(
    file: Annotated[Path, typer.Argument(help="A recording.")],
    player: Annotated[int, typer.Option(min=1, max=11, help="His number.")],
    cycle: Annotated[int, typer.Option(min=0, help="Run up to this cycle. Only there does breakpoint() stop.")],
    stoppage: Annotated[int, typer.Option(min=0, help="Steps after that, while the clock stands.")] = 0,
    side: WhichSide = None,
    stop_in: Annotated[str | None, typer.Option(metavar="PLAN", help="Enter pdb in this plan at that cycle.")] = None,
    folder: Folder = None,
    settings: SettingsFiles = None,
    assignments: Assignments = None,
) -> None:
    """Run one player's recorded senses through today's code, in this process, and say what he decides."""
    from playbook.viewer.retelling import retell

    logging.basicConfig(format="%(message)s")
    team = configured_team(folder, settings, assignments)
    print(retell(file, side and side.value, player, (cycle, stoppage), team, stop_in))
