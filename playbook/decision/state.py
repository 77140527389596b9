"""What the team is doing, and which plans that allows."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from playbook.decision.plan import AgentPlan
from playbook.modes import Mode
from playbook.world.context import Context

Plans = Sequence[type[AgentPlan]]


class TeamState:
    """The team is in the first of its states that fits the play mode and `applies`. List order breaks ties of plans."""

    modes: ClassVar[Collection[Mode]] = (Mode.PLAY_ON,)
    ours: ClassVar[bool | None] = None  # whose restart, goal or offence it must be; None for either
    ball_handler: ClassVar[Plans] = ()  # for a player who can kick the ball; if empty, he uses the lists below
    goalie: ClassVar[Plans] = ()  # for the goalie without the ball; if empty, he uses `others`
    others: ClassVar[Plans] = ()

    def applies(self, ctx: Context) -> bool:
        return True

    def plans(self, ctx: Context) -> Plans:
        """The plans that this player may start now."""
        if self.ball_handler and ctx.me.can_kick:
            return self.ball_handler
        return self.goalie if self.goalie and ctx.me.is_goalie else self.others

    def choose(self, ctx: Context, scores: dict[type[AgentPlan], float]) -> type[AgentPlan]:
        """Pick among the plans that scored above 0, which come in list order. Override it to overrule the scores."""
        return max(scores, key=scores.__getitem__)

    def enter(self, ctx: Context) -> None:
        """Called when the team comes into this state."""

    def exit(self, ctx: Context) -> None:
        """Called when the team leaves it."""

    @classmethod
    def all_plans(cls) -> list[type[AgentPlan]]:
        """A running plan may go on for as long as the team's state has it in any list."""
        return list(dict.fromkeys([*cls.ball_handler, *cls.goalie, *cls.others]))
