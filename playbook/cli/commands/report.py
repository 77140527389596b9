"""`playbook report`"""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def report(
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Game logs, recordings, or folders of them.")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page with plots and goals.")] = None,
    team: Annotated[str | None, typer.Option(metavar="NAME", help="Set this team against all its opponents.")] = None,
    truth: Annotated[Path | None, typer.Option(metavar="LOG", help="The server's log of a recorded match.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")] = False,
) -> None:
    """Measure how each team played, in one game or on average over many."""
    from rich.console import Console
    from rich.progress import track

    from playbook.errors import PlaybookError
    from playbook.experiments.report import find_logs, report_on

    if html is not None and html.suffix.lower() not in (".html", ".htm"):
        raise PlaybookError(f"--html takes the name of the page to write, ending in .html, not {html}")
    paths, console = find_logs(logs), Console(stderr=True)
    if truth is not None and len(paths) > 1:
        raise PlaybookError("--truth is the game log of one match, so it goes with one recording")
    quiet = len(paths) == 1 or not console.is_terminal
    tracked = track(paths, "Reading", console=console, transient=True, disable=quiet)
    result = report_on(tracked, html is not None, team, truth)
    print(json.dumps(result.as_json()) if as_json else result)
    if html is not None:
        from playbook.experiments.page import write_page

        write_page(result, html)
    if result.unreadable:
        raise PlaybookError("left out:\n" + "\n".join(result.unreadable))
