"""Plans that are switched on and off by a setting. One that is off is never scored."""

from collections.abc import Sequence

import attrs

from plans.anticipate import Anticipate
from plans.cross import Cross
from plans.cut_out import CutOut
from plans.drive import Drive
from plans.finish import Finish
from plans.hunt import Hunt
from plans.pass_to_feet import PassToFeet
from plans.rescue import Rescue
from plans.run_pattern import RunPattern
from plans.screen import Screen
from plans.send import Send
from playbook import AgentPart, AgentPlan, Context, TeamState

Plans = Sequence[type[AgentPlan]]
WITH_BALL: Plans = (Finish, Cross, Send, Drive, RunPattern, PassToFeet)
WITHOUT_BALL: Plans = (Anticipate, Rescue, Screen, RunPattern, CutOut, Hunt)


def _among(names: Sequence[str], choices: Sequence[type]) -> None:
    known = sorted({choice.__name__ for choice in choices})
    if wrong := [name for name in names if name not in known]:
        raise ValueError(f"{wrong[0]!r} is not one of {', '.join(known)}")


@attrs.define
class Repertoire(AgentPart):
    """Changes to the plans of open play, by class name."""

    add: tuple[str, ...] = ()  # of the optional plans, which team_states/repertoire.py lists
    drop: tuple[str, ...] = ()  # of the plans that the states list

    def __attrs_post_init__(self) -> None:
        _among(self.add, [*WITH_BALL, *WITHOUT_BALL])
        if self.drop:
            _among(self.drop, [plan for state in _descendants(Adaptable) for plan in state.all_plans()])


class Adaptable(TeamState):
    """A state whose lists follow `Repertoire`."""

    def plans(self, ctx: Context) -> Plans:
        usual, changes = TeamState.plans(self, ctx), ctx[Repertoire]
        if not (changes.add or changes.drop):
            return usual
        optional = WITH_BALL if ctx.me.can_kick else () if ctx.me.is_goalie else WITHOUT_BALL
        added = [plan for plan in optional if plan.__name__ in changes.add]
        return [plan for plan in (*usual, *added) if plan.__name__ not in changes.drop]

    @classmethod
    def all_plans(cls) -> list[type[AgentPlan]]:
        return list(dict.fromkeys([*super().all_plans(), *WITH_BALL, *WITHOUT_BALL]))


def _descendants(state: type[TeamState]) -> list[type[TeamState]]:
    return [state, *(each for child in state.__subclasses__() for each in _descendants(child))]
