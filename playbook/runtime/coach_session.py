"""A `Coach` on the wire."""

from time import monotonic

from playbook.decision.bench import NewGoalie, Substitution
from playbook.decision.team import Team
from playbook.modes import Mode
from playbook.protocol.logo import logo_tiles
from playbook.runtime.coach import Coach
from playbook.runtime.lifeline import Lifeline
from playbook.runtime.link import Link
from playbook.runtime.session import Session
from playbook.senses import Call, Notice

TILES_A_STEP = 16


class CoachSession(Session):
    """The server reads only the first command of a coach's datagram, so each goes on its own."""

    def __init__(self, link: Link, lifeline: Lifeline, team: Team) -> None:
        super().__init__(link, lifeline)
        self.coach = Coach(team, self.side, self.params)
        self._tiles = logo_tiles(team.logo) if team.logo else []
        self._truth = self.wire.senses.truth
        self._heard_referee = False

    def introduce(self) -> None:
        self.link.send("(eye on)")

    def notify(self, notice: Notice) -> None:
        self._heard_referee |= isinstance(notice, Call)
        self.coach.notify(notice)

    def act(self) -> None:
        link, clock = self.link, self.lifeline.clock
        self.wire.gathering, self.wire.answered = False, not self.wire.asked
        if not self._heard_referee and self._truth.time > 0:  # a coach is not told the mode in which he joins
            self.notify(Call("play_on"))
        clock[0] = monotonic()
        try:
            orders = self.coach.step(self._truth)
        finally:
            clock[0] = 0.0
        for order in orders:
            if isinstance(order, Substitution):
                link.send(f"(change_player_type {order.number} {order.type})")
            elif isinstance(order, NewGoalie):
                link.send(f"(change_player_type {order.number} goalie)")
            else:
                link.send(f'(say (freeform "{order.text}"))')
        if self._tiles and self.coach.bench.mode == Mode.BEFORE_KICK_OFF:
            for tile in self._tiles[:TILES_A_STEP]:
                link.send(tile)
            del self._tiles[:TILES_A_STEP]
        if self.wire.synch:
            link.send("(done)")
