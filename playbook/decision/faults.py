"""What happens when a team's code raises."""

import logging
import traceback

from playbook.decision.trace import Fault, Trace
from playbook.errors import Overrun

log = logging.getLogger(__name__)

CAUGHT = (Exception, Overrun)
LONGEST_REST = 600  # steps


class Faults:
    """In a test a fault raises. In a match it is logged once and traced, and its source is set aside for a while."""

    def __init__(self, owner: str, strict: bool) -> None:
        self.owner = owner
        self.strict = strict
        self.count = 0
        self.aside: dict[object, int] = {}  # source -> the step from which it may run again
        self._rests: dict[object, int] = {}
        self._logged: set[tuple[object, ...]] = set()

    def report(self, source: object, error: BaseException, step: int, trace: Trace | None) -> None:
        """A source that keeps failing rests twice as long each time; one that overran rests longest at once."""
        if self.strict:
            raise error
        self.count += 1
        rest = LONGEST_REST if isinstance(error, Overrun) else min(LONGEST_REST, 2 * self._rests.get(source, 0) or 1)
        self._rests[source], self.aside[source] = rest, step + rest
        name = getattr(source, "__name__", str(source))
        where = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)][-1:]
        if (key := (source, type(error), *where)) not in self._logged:
            self._logged.add(key)
            log.error("%s: fault in %s", self.owner, name, exc_info=error)
        if trace is not None:
            trace.faults.append(Fault(name, "".join(traceback.format_exception(error))))

    def release(self, step: int) -> None:
        self.aside = {source: until for source, until in self.aside.items() if until > step}
