"""Where and by what rules the games of a series are played."""

import os
import re
import shutil
from typing import Any

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.sides import playbook_command
from playbook.params import Params
from playbook.sim.serve.options import read_options

EMBEDDED, SERVE, RCSSSERVER = "embedded", "serve", "rcssserver"
CYCLES_PER_SECOND = 10
_OPTION = re.compile(r"(?:(server|player)::)?(\w+)=(.+)")
_OWN_OPTIONS = re.compile(r"\w*port|auto_mode|synch_mode|half_time|random_seed|game_logging|\w+_log_(dir|fixed.*)")


def parse_option(text: str) -> tuple[str, str]:
    """`name=value` is short for `server::name=value`."""
    if not (match := _OPTION.fullmatch(text.strip())):
        raise PlaybookError(f"a server option is written server::name=value, not {text!r}")
    if _OWN_OPTIONS.fullmatch(match[2]):
        raise PlaybookError(f"the series sets {match[2]} itself; see --cycles, --seed, --ports and --realtime")
    return f"{match[1] or 'server'}::{match[2]}", match[3]


@attrs.frozen
class Venue:
    server: str = EMBEDDED  # or SERVE, RCSSSERVER, or the path of a server
    cycles: int = 6000
    realtime: bool = False
    options: dict[str, str] = attrs.Factory(dict)  # as `parse_option` gives them
    # These change no result:
    ports: range = range(20_000, 30_000)  # below those that the system hands to clients
    keep_logs: bool = True
    timeout: float = 1800.0  # seconds for one game

    def __attrs_post_init__(self) -> None:
        if self.cycles <= 0 or self.cycles % (2 * CYCLES_PER_SECOND):
            raise PlaybookError(f"halves last whole seconds, so cycles must be a multiple of 20, not {self.cycles}")
        if self.realtime and self.server == EMBEDDED:
            raise PlaybookError("real time needs a server: add --server rcssserver or --server serve")
        if self.server in (EMBEDDED, SERVE):
            self.params()

    @property
    def rules(self) -> dict[str, str]:
        """The server options that shape a game: two halves and no more, unless `options` says otherwise."""
        league = {
            "half_time": self.cycles // (2 * CYCLES_PER_SECOND),
            "nr_extra_halfs": 0,
            "penalty_shoot_outs": "false",
        }
        return {f"server::{name}": str(value) for name, value in league.items()} | self.options

    def identity(self) -> dict[str, Any]:
        return {"server": self.server, "cycles": self.cycles, "realtime": self.realtime, "options": self.options}

    def params(self) -> Params:
        """For the embedded simulator."""
        return read_options(f"{name}={value}" for name, value in self.rules.items()).params

    def program(self) -> list[str]:
        if self.server == SERVE:
            return [*playbook_command(), "serve"]
        wanted = os.environ.get("RCSSSERVER") or RCSSSERVER if self.server == RCSSSERVER else self.server
        if (found := shutil.which(wanted)) is None:
            raise PlaybookError(f"no program {wanted}: put rcssserver on PATH or in RCSSSERVER, or use --server serve")
        return [found]
