"""The options with which `match`, `team`, `view` and `lab` record and show."""

import contextlib
import enum
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playbook.modes import LEFT, RIGHT

if TYPE_CHECKING:
    from playbook.decision.team import Team

LOOPBACK = "127.0.0.1"


class Traced(enum.StrEnum):
    LEFT = "left"
    RIGHT = "right"
    BOTH = "both"


SIDES = {Traced.LEFT: [LEFT], Traced.RIGHT: [RIGHT], Traced.BOTH: [LEFT, RIGHT]}

Trace = Annotated[Traced, typer.Option(case_sensitive=False, help="Whose minds are viewed or recorded.")]
View = Annotated[bool, typer.Option("--view", help="Watch the match and the players' minds in the browser.")]
Record = Annotated[Path | None, typer.Option(metavar="FILE", help="Record the match for `playbook view`.")]
Browser = Annotated[bool, typer.Option(help="Open the viewer in the browser.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The viewer's port. 0 takes any that is free.")]
Host = Annotated[str, typer.Option(help="The address on which the viewer listens. It asks nobody for a password.")]


@contextlib.contextmanager
def watched(
    teams: "tuple[Team, Team]", view: bool, record: Path | None, host: str, port: int, browser: bool, follow: bool
) -> Iterator[Path | None]:
    """The recording to which the match is to be written, if it is viewed or recorded."""
    from playbook.runtime.recording.writer import create_recording

    if view:
        from playbook.viewer.launch import Address, live_view

        with live_view(record, Address(host, port, browser), lambda: teams, follow) as path:
            yield path
    else:
        if record is not None:
            create_recording(record)
        yield record
