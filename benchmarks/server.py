"""rcssserver, from PATH or RCSSSERVER, for the scripts that drive it themselves."""

import contextlib
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from playbook.errors import PlaybookError
from playbook.experiments.programs import Program
from playbook.experiments.sides import CommandSide
from playbook.experiments.venue import RCSSSERVER, Venue

PORT = 6100
MATCH = "auto_mode=true connect_wait=2400 kick_off_wait=100 game_over_wait=20 nr_extra_halfs=0 penalty_shoot_outs=false"
TRAINING = "synch_mode=true fullstate_l=true fullstate_r=true game_logging=false text_logging=false"


class Server(NamedTuple):
    program: Program
    port: int  # the trainer's is the next, and the coaches' the one after
    folder: Path  # with the logs

    @property
    def running(self) -> bool:
        return self.program.process.poll() is None

    def opponent(self, start: str) -> Program:
        command = CommandSide("Opponent", start).start_command(self.port, self.port + 2, self.folder)
        return Program(command, self.folder / "opponent.txt")


@contextlib.contextmanager
def rcssserver(port: int, options: str, extra: Iterable[str] = ()) -> Iterator[Server]:
    """`options` are `name=value`, and `extra` is in the server's own form."""
    with tempfile.TemporaryDirectory() as folder:
        ours = [f"port={port}", f"coach_port={port + 1}", f"olcoach_port={port + 2}", *options.split()]
        ours += [f"game_log_dir='{folder}'", f"text_log_dir='{folder}'"]
        command = [*Venue(RCSSSERVER).program(), *(f"server::{option}" for option in ours), *extra]
        with Program(command, Path(folder, "server.txt"), {"RCSS_CONF_DIR": folder}) as program:
            server = Server(program, port, Path(folder))
            while port + 2 not in program.udp_ports():
                if not server.running:
                    raise PlaybookError(f"the server would not start: {program.last_words()}")
                time.sleep(0.05)
            yield server
