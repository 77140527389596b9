"""A team's assembly."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import attrs

from playbook.decision.bench import Bench
from playbook.decision.plan import AgentPlan
from playbook.decision.state import TeamState
from playbook.errors import PlaybookError
from playbook.modes import Mode
from playbook.senses import Senses
from playbook.world.context import AgentPart, Context, Settings

LISTS = ("ball_handler", "goalie", "others")  # a state's plans


@attrs.frozen(kw_only=True)
class Team:
    """`team_states/__init__.py` makes one of these and calls it `team`."""

    name: str
    states: Sequence[type[TeamState]]
    habits: Sequence[Callable[[Context], None]] = ()  # run after the plan, to fill the channels that it left free
    listen: Callable[[Context, Senses], None] | None = None  # run first in a step in which a team-mate was heard
    heed: Callable[[Context, str], None] | None = None  # run on a message from our coach
    coach: Callable[[Bench], None] | None = None  # run by the coach every step
    logo: Path | None = None  # an XPM picture of up to 256 x 64, which the coach sends
    # Filled in by `load_team`:
    folder: Path | None = None
    parts: Sequence[type[AgentPart]] = ()
    defined_plans: Sequence[type[AgentPlan]] = ()  # every plan in the folder, in a state or not
    settings: Settings = attrs.field(factory=dict)

    @property
    def plans(self) -> list[type[AgentPlan]]:
        """The plans that some state lists."""
        return list(dict.fromkeys(plan for state in self.states for plan in state.all_plans()))


def _check_list(where: str, items: object, base: type) -> None:
    if not isinstance(items, Sequence):
        raise PlaybookError(f"{where} must be a list of {base.__name__} classes, not {items!r}")
    for item in items:
        if isinstance(item, base):
            raise PlaybookError(f"{where} takes classes: write {type(item).__name__} without brackets")
        if not (isinstance(item, type) and issubclass(item, base)):
            raise PlaybookError(f"{where} holds {'...' if item is ... else repr(item)}, which is no {base.__name__}")


def check_assembly(team: Team) -> None:
    """Refuse lists that would fail only in play, and far from their cause."""
    _check_list("the team's list of states", team.states, TeamState)
    for state in team.states:
        if not (isinstance(state.modes, Collection) and all(isinstance(mode, Mode) for mode in state.modes)):
            raise PlaybookError(f"{state.__name__}.modes must be a list such as [Mode.PLAY_ON], not {state.modes!r}")
        for name in LISTS:
            _check_list(f"{state.__name__}.{name}", getattr(state, name), AgentPlan)
