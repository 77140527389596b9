"""Short ways to build trees, and decorators that count cycles where py_trees' own read the wall clock."""

from collections.abc import Callable, Iterator

from py_trees.composites import Selector, Sequence
from py_trees.decorators import Decorator

from playbook.skills.base import Behaviour, Status
from playbook.world.context import Context, current_context


def sequence(*children: Behaviour, name: str = "Sequence") -> Sequence:
    """Each child in turn, until one fails."""
    return Sequence(name, memory=True, children=children)


def selector(*children: Behaviour, name: str = "Selector") -> Selector:
    """The first child that does not fail, tried from the top every cycle."""
    return Selector(name, memory=False, children=children)


class Guard(Decorator):
    """Runs the child while `condition(ctx)` holds. Otherwise it fails before the child can act."""

    def __init__(self, condition: Callable[[Context], object], child: Behaviour, name: str = "Guard") -> None:
        super().__init__(name, child)
        self.condition = condition

    def tick(self) -> Iterator[Behaviour]:
        if self.condition(current_context.get()):
            yield from super().tick()
        else:
            self.stop(Status.FAILURE)
            yield self

    def update(self) -> Status:
        return self.decorated.status


class Timeout(Guard):
    """Fails once the child has run for `cycles` cycles."""

    def __init__(self, cycles: int, child: Behaviour, name: str | None = None) -> None:
        super().__init__(self._in_time, child, name or f"Timeout {cycles}")
        self.cycles = cycles
        self.deadline = 0

    def _in_time(self, ctx: Context) -> bool:
        if self.status is not Status.RUNNING:
            self.deadline = ctx.step + self.cycles
        return ctx.step < self.deadline
