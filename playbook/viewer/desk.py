"""The answers to the page's questions. All that runs the team's code is handed to the main thread."""

import asyncio
import concurrent.futures
import contextlib
import functools
import queue
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import watchfiles

from playbook.errors import PlaybookError
from playbook.runtime.recording.format import MAX_STEPS
from playbook.viewer.frames import Json
from playbook.viewer.replay import Replay
from playbook.viewer.situation import Change, PlayerIndex, opening

if TYPE_CHECKING:
    from playbook.decision.team import Team
    from playbook.viewer.board import Board
    from playbook.viewer.lab import Lab

SLOW = 1.0  # seconds after which the page is told that the team's code is still running

LoadTeams = Callable[[], "tuple[Team, Team]"]


class Arguments(msgspec.Struct, forbid_unknown_fields=True):
    source: Literal["match", "lab"] = "match"
    index: Annotated[int, msgspec.Meta(ge=0, le=1 << 31)] = 0
    cycle: Annotated[int, msgspec.Meta(ge=-(1 << 53), le=1 << 53)] = 0
    player: PlayerIndex | None = None
    changes: list[Change] = []
    name: str = ""


class Desk:
    """`live` says that the recording is still being written; `follow`, that the page should keep to its end."""

    def __init__(self, replay: Replay | None, load_teams: LoadTeams, live: bool = False, follow: bool = False) -> None:
        self.replay, self.live, self.follow = replay, live, follow
        self.lab: Lab | None = None
        self._board: Board | None = None
        self._load_teams = load_teams
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], concurrent.futures.Future[Any]]] = queue.SimpleQueue()
        self._busy_since: float | None = None
        self._closing = threading.Event()
        self._watcher: threading.Thread | None = None

    def work(self, patience: float) -> None:
        """On the main thread: do one job, if one comes within so many seconds."""
        try:
            job, future = self._jobs.get(timeout=patience)
        except queue.Empty:
            return
        if future.set_running_or_notify_cancel():
            self._busy_since = time.monotonic()
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            self._busy_since = None

    def _submit(self, job: Callable[..., Any], *args: Any) -> concurrent.futures.Future[Any]:
        future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        self._jobs.put((functools.partial(job, *args), future))
        return future

    def close(self) -> None:
        self._closing.set()
        if self._watcher is not None:
            self._watcher.join()
        if self.replay is not None:
            self.replay.close()

    def make_lab(self) -> "Lab":
        from playbook.viewer.lab import Lab  # a replay opens sooner without numba and the simulator

        if self.lab is None:
            self.lab = Lab(*self._load_teams())
            self._watcher = threading.Thread(target=self._watch, args=[self.lab], daemon=True)
            self._watcher.start()
        return self.lab

    def _watch(self, lab: "Lab") -> None:
        with contextlib.suppress(OSError):
            for changes in watchfiles.watch(*lab.sources, stop_event=self._closing, raise_interrupt=False):
                self._submit(lab.reload, [Path(path) for _, path in changes])

    def _open_lab(self, *situation: Any) -> Json:
        self.make_lab().open(*situation)
        return self._lab_status()

    def open_lab(self, index: int) -> concurrent.futures.Future[Json]:
        """Start the lab from a step of the match, or else from its own opening."""
        if self.replay is None or not self.replay.length:
            return self._submit(self._open_lab, opening())
        replay = self.replay
        mode_age = min(replay.mode_age(index), MAX_STEPS - 1)
        return self._submit(self._open_lab, replay.snapshot(index), replay.log.params, mode_age)

    def _lab_status(self) -> Json:
        since = self._busy_since
        return self.make_lab().status() | {"busy": since is not None and time.monotonic() - since > SLOW}

    def _in_lab(self, op: str, args: Arguments) -> Any:
        from playbook.viewer.saving import save_test

        lab = self.make_lab()
        match op:
            case "frame":
                return lab.frame(args.index, args.player)
            case "timeline":
                return lab.timeline(args.player)
            case "find":
                return lab.index_of(args.cycle)
            case "edit":
                lab.edit(args.index, args.changes)
                return {"frame": lab.frame(lab.viewed, args.player), "status": lab.status() | {"busy": False}}
            case "save":
                return save_test(lab, args.index, args.player or 0, args.name)
        raise PlaybookError(f"the lab does not know the question {op!r}")

    def _on_board(self, raw: Json) -> Json:
        from playbook.viewer.board import Board, Request

        if self._board is None:
            self._board = Board(self.make_lab().folders[0])
        return self._board.answer(msgspec.convert(raw, Request))

    async def answer(self, op: str, raw: Json) -> Any:
        if op == "board":
            return await asyncio.wrap_future(self._submit(self._on_board, raw))
        args, replay = msgspec.convert(raw, Arguments), self.replay
        if op == "status":
            ours = {"live": self.live, "follow": self.follow and self.live}
            return {"match": replay and replay.status() | ours, "lab": self.lab and self._lab_status()}
        if op == "open_lab":
            return await asyncio.wrap_future(self.open_lab(args.index))
        if args.source == "lab" or replay is None:
            return await asyncio.wrap_future(self._submit(self._in_lab, op, args))
        match op:
            case "frame":
                return replay.frame(args.index, args.player)
            case "timeline":
                return await asyncio.to_thread(replay.timeline, args.player)
            case "find":
                return replay.index_of(args.cycle)
        raise PlaybookError(f"a match does not know the question {op!r}")
