"""Putting a team on a server."""

import functools
import logging

from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.kernels.warm import warm_up
from playbook.protocol.logo import logo_tiles
from playbook.runtime.coach_session import CoachSession
from playbook.runtime.link import COACH, Link, Seat, check_name, join
from playbook.runtime.player_session import Observe, PlayerSession
from playbook.runtime.supervisor import Supervisor
from playbook.snapshot import TEAM_SIZE

log = logging.getLogger(__name__)


def check_team(team: Team) -> None:
    """Refuse, before anybody joins, what the server would refuse later."""
    check_name(team.name)
    if team.logo is not None:
        logo_tiles(team.logo)


def play_agent(team: Team, link: Link) -> None:
    """Play one player, or the coach, who has joined already."""
    warm_up()
    with Supervisor() as supervisor:
        supervisor.start(
            link, functools.partial(CoachSession if link.seat.number == COACH else PlayerSession, team=team)
        )
        if not supervisor.watch():
            raise PlaybookError(f"{link.seat} did not last the match; the reason is above")


def play_team(
    team: Team,
    host: str = "localhost",
    port: int = 6000,
    coach_port: int | None = None,
    *,
    version: int = 19,
    players: int = TEAM_SIZE,
    observe: Observe | None = None,
    tracing: bool = False,
) -> None:
    """Play under `team.name` until the server is gone, with a coach if there is a `coach_port`.

    `observe` is called in each player's process, and again in his successor's if he has to be restarted.
    """
    check_team(team)
    warm_up()
    as_player = functools.partial(PlayerSession, team=team, observe=observe, tracing=tracing)
    as_coach = functools.partial(CoachSession, team=team)
    with Supervisor() as supervisor:
        for number in range(1, players + 1):
            link = join(Seat(host, port, team.name, number, version))
            supervisor.start(link, as_player)
        if coach_port is not None and team.coach is not None:
            try:
                supervisor.start(join(Seat(host, coach_port, team.name, COACH, version), known=link.greeting), as_coach)
            except PlaybookError as error:
                log.warning("%s plays without its coach: %s", team.name, error)
        log.info("%s is on the %s, with %d players", team.name, "left" if link.side == "l" else "right", players)
        if not supervisor.watch():
            raise PlaybookError(f"not all of {team.name} lasted the match; the reason is above")
    log.info("The server has gone, so %s stops", team.name)
