"""The players of a scenario who do not think for themselves. They know the truth, in the scenario's own frame."""

import copy
import functools
from collections.abc import Callable
from typing import TypeAlias

from playbook.commands import Body, Command
from playbook.kernels.analysis import analyse
from playbook.kernels.belief import Belief
from playbook.kernels.kicking import kick_velocity
from playbook.pitch import OUR_GOAL, THEIR_GOAL
from playbook.skills.ball import KickTo
from playbook.skills.base import Behaviour, Status
from playbook.skills.moving import Intercept
from playbook.world.context import Context, Settings, current_context

Script: TypeAlias = Behaviour | Callable[[Context], object]


def receive(ctx: Context) -> None:
    """Stand still, but meet a team-mate's kick when quickest to it, and stop the ball."""
    me, kicker = ctx.me, ctx.last_touch
    if kicker is None or kicker.is_ours != me.is_ours:
        return
    if me.can_kick:
        if ctx.ball.vel.length > 0.1 and (kicker is me or not kicker.can_kick):
            kick_velocity(ctx.belief, ctx.act, 0.0, 0.0)
    elif me is (ctx.first_ours if me.is_ours else ctx.first_theirs):
        Intercept().act(ctx)


def press(ctx: Context) -> None:
    """Go for the ball, and kick it at the other goal."""
    goal = THEIR_GOAL if ctx.me.is_ours else OUR_GOAL
    (KickTo(goal, steps=1) if ctx.me.can_kick else Intercept(goal)).act(ctx)


SCRIPTS: dict[str, Script] = {"receive": receive, "press": press}


def _copy_of(tree: Behaviour) -> Behaviour:
    """Several players, and several plays, may be given one tree. A node's unused generator cannot be copied."""
    return copy.deepcopy(tree, {id(node.iterator): node.iterator for node in tree.iterate()})


class Extra:
    """A function is called every step until it returns a tree. A tree is ticked until it ends."""

    def __init__(self, script: Script, index: int, settings: Settings, seed: int) -> None:
        self.script: Script | None = _copy_of(script) if isinstance(script, Behaviour) else script
        self.index, self._settings, self._seed = index, settings, seed

    @functools.cached_property
    def ctx(self) -> Context:
        return Context(Belief(me=self.index), self._settings, f"{self._seed} {self.index}")

    def rests(self, truth: Belief) -> bool:
        """Whether he is sure to do nothing in this step."""
        if self.script is receive:
            return truth.last_touch < 0 or self.index not in (truth.first_ours, truth.first_theirs)
        return self.script is None

    def step(self, truth: Belief) -> Command:
        ctx = self.ctx
        ctx.begin_cycle()
        current_context.set(ctx)
        memoryview(ctx.belief).cast("B")[:] = memoryview(truth).cast("B")
        ctx.belief.me = self.index
        analyse(ctx.belief)
        if callable(self.script) and isinstance(tree := self.script(ctx), Behaviour):
            self.script = tree
        if isinstance(self.script, Behaviour):
            self.script.tick_once()
            if self.script.status is not Status.RUNNING:
                self.script = None
        if ctx.act.body == Body.MOVE and not ctx.me.is_ours:
            ctx.act.x, ctx.act.y = -ctx.act.x, -ctx.act.y
        return ctx.act
