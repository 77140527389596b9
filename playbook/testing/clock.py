"""A limit on one decision's time, which interrupts it so that the traceback shows the line."""

import contextlib
import gc
import signal
from collections.abc import Iterator

from playbook.errors import Overrun

LONGEST_WAIT = 2.0  # seconds by the wall clock, beyond the limit, for code that sleeps or blocks


class Stopwatch:
    """Times each `with` block in processor time, so that a busy machine fails no test."""

    def __init__(self, milliseconds: float) -> None:
        self._milliseconds = milliseconds

    def interrupt(self, *_: object) -> None:
        raise Overrun(f"one decision took more than {self._milliseconds:g} ms")

    def __enter__(self) -> None:
        self._collecting = gc.isenabled()
        gc.disable()  # a full collection of a test run's objects is not the plan's doing
        signal.setitimer(signal.ITIMER_REAL, self._milliseconds / 1000.0 + LONGEST_WAIT)
        signal.setitimer(signal.ITIMER_PROF, self._milliseconds / 1000.0)

    def __exit__(self, *_: object) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0.0)
        signal.setitimer(signal.ITIMER_REAL, 0.0)
        if self._collecting:
            gc.enable()


Timed = contextlib.AbstractContextManager[None]
UNTIMED: Timed = contextlib.nullcontext()


@contextlib.contextmanager
def stopwatch(milliseconds: float | None) -> Iterator[Timed]:
    """Lends the process's timers to a `Stopwatch`, if there is a limit. Only for the main thread."""
    if milliseconds is None:
        yield UNTIMED
        return
    watch, outer = Stopwatch(milliseconds), signal.setitimer(signal.ITIMER_REAL, 0.0)
    handlers = {number: signal.signal(number, watch.interrupt) for number in (signal.SIGPROF, signal.SIGALRM)}
    try:
        yield watch
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        signal.setitimer(signal.ITIMER_REAL, *outer)
