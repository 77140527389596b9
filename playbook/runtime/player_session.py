"""A `Player` on the wire."""

import logging
import sys
from collections.abc import Callable
from time import monotonic
from types import FunctionType
from typing import Any, Protocol, TypeAlias

from playbook.commands import Command
from playbook.decision.team import Team
from playbook.errors import Overrun
from playbook.protocol.wire import write_command
from playbook.runtime.lifeline import Lifeline
from playbook.runtime.link import Link
from playbook.runtime.lost_calls import LostCalls
from playbook.runtime.player import Player
from playbook.runtime.session import HEAR_WAIT, SEE_WAIT, Session, bytes_of
from playbook.senses import Call, Notice, Senses

log = logging.getLogger(__name__)

SLOW = 0.5  # seconds; after a step this long, a synchronous server may have gone on without us


def source_file(source: Any) -> str | None:
    """The file of a function, or of a class's own methods."""
    members = vars(source).values() if isinstance(source, type) else [source]
    files = (member.__code__.co_filename for member in members if isinstance(member, FunctionType))
    return next((file for file in files if not file.startswith("<")), None)


class Observer(Protocol):
    """Watches one player from inside his process. One that raises is logged and dropped, and play goes on."""

    def notice(self, notice: Notice) -> None: ...

    def step(self, senses: Senses, command: Command | None) -> None:
        """Called once the command is sent; `player.trace` is this step's. None: he only perceived, to catch up."""

    def close(self) -> None: ...


Observe: TypeAlias = Callable[[Player], Observer]


class PlayerSession(Session):
    def __init__(
        self, link: Link, lifeline: Lifeline, team: Team, observe: Observe | None = None, tracing: bool = False
    ) -> None:
        super().__init__(link, lifeline)
        self.player = Player(team, self.side, link.seat.number, self.params, tracing=tracing)
        self._lost_calls = LostCalls(self.player.belief)
        for source in [*team.plans, *team.habits] if lifeline.stuck_in else []:
            if f'File "{source_file(source)}"' in lifeline.stuck_in:
                self.player.faults.aside[source] = sys.maxsize
        self.observer: Observer | None = None
        if observe is not None:
            self.observer = self._observed(observe, self.player)
        self._senses, self._clock = self.wire.senses, lifeline.clock
        self._outbox, self._send = bytes_of(self.wire.sent), link.socket.send

    def run(self) -> None:
        try:
            self.notify(Call(self.link.mode))
            super().run()
        finally:
            if self.observer is not None:
                self._observed(self.observer.close)

    def introduce(self) -> None:
        self.link.send("(clang (ver 7 8))(ear (off opp))")

    def notify(self, notice: Notice) -> None:
        if isinstance(notice, Call):
            if notice.text.startswith("goalie_catch_ball"):
                self.wire.moves_left = self.params.goalie_max_moves
            elif not notice.text.startswith("free_kick"):
                self.wire.moves_left = -1
        self.player.notify(notice)
        if self.observer is not None:
            self._observed(self.observer.notice, notice)

    def patience(self) -> float:
        wire, senses = self.wire, self._senses
        if wire.has_body and senses.saw:  # a see is the last of a step's messages
            return 0.0
        if wire.has_body and wire.see_age < senses.body.view:
            return HEAR_WAIT
        return SEE_WAIT + self.params.synch_see_offset / self.params.simulator_step

    def act(self) -> None:
        wire, clock = self.wire, self._clock
        if not wire.has_body:
            self.skip()
            self.link.send("(done)")
            return
        began = monotonic()
        try:
            clock[0] = began
            command = self.player.step(self._senses)
            clock[0] = 0.0
        except Overrun:  # it struck between two of the team's functions
            clock[0], command = 0.0, self.player.ctx.act
        self._send(self._outbox[: write_command(wire, command)])
        if self.observer is not None:
            self._observed(self.observer.step, self._senses, command)
        if call := self._lost_calls.check(self._senses):
            self.notify(call)
        self.behind = monotonic() - began > SLOW

    def skip(self) -> None:
        super().skip()
        if self.wire.has_body:
            self.player.perceive(self._senses)
            if self.observer is not None:
                self._observed(self.observer.step, self._senses, None)

    def _observed(self, function: Callable[..., Any], *args: Any) -> Any:
        try:
            return function(*args)
        except Exception as error:
            self.observer = None
            log.error("%s plays on unobserved: %s", self.link.seat, error, exc_info=not isinstance(error, OSError))
