"""What happened when a scenario was played, and the checks on it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from playbook.errors import PlaybookError
from playbook.testing.moment import Moment
from playbook.testing.stage import Plan

if TYPE_CHECKING:
    from playbook.testing.scenario import Scenario


Condition: TypeAlias = Callable[[Moment], object]


class ScenarioFailure(AssertionError):
    """A check on a run failed. `moment` is where."""

    def __init__(self, message: str, run: "Run", moment: Moment) -> None:
        super().__init__(message)
        self.run, self.moment = run, moment


class Run:
    """The moments of one play, from step 0. A condition is a function of a `Moment`. Checks can be chained."""

    def __init__(self, scenario: "Scenario", plans: Sequence[Plan], moments: list[Moment]) -> None:
        self.scenario, self.plans, self.moments = scenario, plans, moments
        self.ended = False  # the play came to its end, with no fault on the way

    def __iter__(self) -> Iterator[Moment]:
        return iter(self.moments)

    def __len__(self) -> int:
        return len(self.moments)

    def __getitem__(self, index: int) -> Moment:
        return self.moments[index]

    def __repr__(self) -> str:
        return f"<run of {len(self)} moments>"

    @property
    def start(self) -> Moment:
        """The first moment."""
        return self.moments[0]

    @property
    def end(self) -> Moment:
        """The last moment."""
        return self.moments[-1]

    def first(self, condition: Condition) -> Moment | None:
        """The first moment at which the condition holds, or None. This asserts nothing."""
        return next((moment for moment in self.moments if condition(moment)), None)

    def always(self, condition: Condition) -> "Run":
        """Assert that the condition holds at every moment."""
        __tracebackhide__ = True
        if moment := self.first(lambda moment: not condition(moment)):
            raise ScenarioFailure(f"always: the condition is false at step {moment.step}", self, moment)
        return self

    def never(self, condition: Condition) -> "Run":
        """Assert that the condition holds at no moment."""
        __tracebackhide__ = True
        if moment := self.first(condition):
            raise ScenarioFailure(f"never: the condition is true at step {moment.step}", self, moment)
        return self

    def eventually(self, condition: Condition, within: int | None = None) -> "Run":
        """Assert that the condition comes true, at most `within` steps on. Returns the run from that moment."""
        __tracebackhide__ = True
        if within is not None and within < 0:
            raise PlaybookError(f"within must be at least 0, not {within}")
        window = self if within is None else self._part(0, within + 1)
        return self._part(window._index("eventually: the condition", condition), None)

    def until(self, condition: Condition) -> "Run":
        """Assert that the condition comes true. Returns the run up to and including that moment."""
        __tracebackhide__ = True
        return self._part(0, self._index("until: the condition", condition) + 1)

    def in_order(self, *conditions: Condition) -> "Run":
        """Assert that each condition holds at a later step than the one before. Returns the run from the last."""
        __tracebackhide__ = True
        index = -1
        for count, condition in enumerate(conditions, 1):
            index = self._index(f"in_order: condition {count}", condition, index + 1)
        return self._part(max(index, 0), None)

    def _index(self, what: str, condition: Condition, start: int = 0) -> int:
        __tracebackhide__ = True
        for index in range(start, len(self)):
            if condition(self[index]):
                return index
        steps = f"from step {self.start.step + start} to step {self.end.step}"
        raise ScenarioFailure(f"{what} is never true {steps}", self, self.end)

    def _part(self, start: int, stop: int | None) -> "Run":
        return Run(self.scenario, self.plans, self.moments[start:stop])
