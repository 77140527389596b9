"""The leaf that every skill derives from."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from py_trees.behaviour import Behaviour
from py_trees.common import Status

from playbook.geometry import Point
from playbook.world.context import Context, current_context

__all__ = ["Behaviour", "Skill", "Status", "Target", "resolve"]

Target: TypeAlias = Point | Callable[[Context], Point]  # a fixed point, or one that is asked for every cycle
_RUNNING = Status.RUNNING


def resolve(target: Target, ctx: Context) -> Point:
    return target(ctx) if callable(target) else target


class Skill(Behaviour):
    """A py_trees leaf that is handed the context. Override `act`.

    A skill that commands the body returns RUNNING, and succeeds on a later tick without commanding it. That way a
    sequence sends exactly one body command each cycle.
    """

    def __init__(self, name: str | None = None) -> None:
        super().__init__(name or type(self).__name__)
        self.ticks = 0  # earlier ticks since the skill was started

    def act(self, ctx: Context) -> Status:
        raise NotImplementedError(f"{type(self).__name__} must define act(ctx)")

    def update(self) -> Status:
        self.ticks = self.ticks + 1 if self.status is _RUNNING else 0
        return self.act(current_context.get())

    def tick(self) -> Iterator[Behaviour]:
        """py_trees' own steps, without the debug text and the list of statuses that it builds on every tick."""
        if self.status is not _RUNNING:
            self.initialise()
        status = self.update()
        if status is not _RUNNING:
            status = status if type(status) is Status else Status.INVALID
            self.stop(status)
        self.status = status
        yield self
