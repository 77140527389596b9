"""The `playbook` command."""

import importlib
import os
import pkgutil
import sys

import typer

from playbook.cli import commands
from playbook.errors import PlaybookError


def build_app() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(help="Write, test, watch and play RoboCup 2D soccer teams.")(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        group = importlib.import_module(f"{commands.__name__}.{module.name}").app
        for command in group.registered_commands:  # left to itself, the list of commands cuts each summary short
            command.short_help = command.callback.__doc__.partition("\n\n")[0]
        app.add_typer(group)
    return app


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        build_app()(prog_name="playbook")
    except PlaybookError as error:
        sys.exit(f"playbook: {error}")
