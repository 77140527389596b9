"""A team's assembly."""

from collections.abc import Callable, Sequence
from pathlib import Path

import attrs

from playbook.decision.bench import Bench
from playbook.decision.plan import AgentPlan
from playbook.decision.state import TeamState
from playbook.senses import Senses
from playbook.world.context import AgentPart, Context, Settings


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
