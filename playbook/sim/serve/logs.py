"""The server's two logs, under rcssserver's names."""

import contextlib
import time
from pathlib import Path

from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.log_file import LogFile
from playbook.sim.serve.options import Options
from playbook.sim.simulator import Simulator


class Logs:
    def __init__(self, sim: Simulator, options: Options, stack: contextlib.ExitStack) -> None:
        self.state, self.options, self.began = sim.state, options, time.localtime()
        self.files = {
            kind: stack.enter_context(
                LogFile(
                    Path(options.text(f"{kind}_log_dir")).expanduser(),
                    "incomplete",
                    suffix,
                    options.number(f"{kind}_log_compression"),
                )
            )
            for kind, suffix in (("game", ".rcg"), ("text", ".rcl"))
            if options.number(f"{kind}_logging")
        }
        self.game = None
        if "game" in self.files:
            version = options.number("game_log_version")
            self.game = GameLogWriter(self.files["game"].write, sim.params, version, options.announced)

    def frame(self, names: tuple[str, str]) -> None:
        if self.game is not None:
            self.game.add(self.state, names)

    def line(self, text: str, moment: tuple[int, int] | None = None) -> None:
        if file := self.files.get("text"):
            cycle, stoppage = moment or (self.state.time, self.state.stoppage)
            file.write(f"{cycle},{stoppage}\t{text}\n")

    def name_after(self, names: tuple[str, str]) -> None:
        state, options = self.state, self.options
        shot = any(state.penalty_score) or any(state.penalty_miss)
        result = "-vs-".join(
            f"{name}_{state.score[team]}" + f"_{state.penalty_score[team]}" * shot if name else "null"
            for team, name in enumerate(names)
        )
        for kind, file in self.files.items():
            date = time.strftime(options.text("log_date_format"), self.began) * options.number(f"{kind}_log_dated")
            file.replace = bool(options.number(f"{kind}_log_fixed"))
            file.stem = options.text(f"{kind}_log_fixed_name") if file.replace else date + result
