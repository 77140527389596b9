"""What a plan is handed: the world, the command being built, and the player's own parts."""

import contextvars
import functools
import random
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from playbook.commands import Command
from playbook.kernels.belief import Belief
from playbook.world.drawing import Canvas
from playbook.world.world import World

T = TypeVar("T")
Settings = Mapping[str, Mapping[str, Any]]  # class name -> field -> value


class AgentPart:
    """Base for an attrs class of settings and memory. `ctx[Part]` is this player's own instance.

    Its fields are settings, except those with `init=False`.
    """


class Context(World):
    """The `ctx` that a plan is handed: what this player believes, and his means to act."""

    def __init__(self, belief: Belief, settings: Settings, seed: int | str, tracing: bool = False) -> None:
        super().__init__(belief)
        self.act = Command()  # the `Command` of this cycle
        self.rng = random.Random(seed)  # his own seeded `random.Random`; use no other
        self.draw = Canvas(tracing)  # a `Canvas`
        self.role = ""  # shown in the trace; the team sets it
        self.reason = ""
        self._settings = settings
        self._parts: dict[type, Any] = {}
        self._memo: dict[object, Any] = {}

    def __getitem__(self, kind: type[T]) -> T:
        """This player's one instance of a part, plan or state, made with the team's settings."""
        try:
            part: T = self._parts[kind]
        except KeyError:
            part = self._parts[kind] = kind(**self._settings.get(kind.__name__, {}))
        return part

    def __setitem__(self, kind: type[T], part: T) -> None:
        """Give this player another instance, as a test does."""
        self._parts[kind] = part

    def because(self, score: float, reason: str) -> float:
        """`return ctx.because(0.9, "open goal")` gives the score, and shows the reason beside it in the trace."""
        self.reason = reason
        return score

    def begin_cycle(self) -> None:
        self.act.reset()
        self._memo.clear()
        if self.draw.on:
            self.draw.clear()


current_context: contextvars.ContextVar[Context] = contextvars.ContextVar("current_context")


def per_cycle(function: Callable[[Context], T]) -> Callable[[Context], T]:
    """Compute `function(ctx)` at most once per player and cycle, and only when it is asked for."""

    @functools.wraps(function)
    def cached(ctx: Context) -> T:
        memo = ctx._memo
        if function not in memo:
            memo[function] = function(ctx)
        result: T = memo[function]
        return result

    return cached
