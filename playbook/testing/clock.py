"""A limit on one decision's time, which interrupts it so that the traceback shows the line."""

import contextlib
import gc
import signal
from collections.abc import Iterator

from playbook.errors import Overrun

LONGEST_WAIT = 2.0  # seconds by the wall clock, beyond the limit, for code that sleeps or blocks


@contextlib.contextmanager
def time_limit(milliseconds: float) -> Iterator[None]:
    """Processor time is counted, so that a busy machine fails no test. Only for the main thread."""

    def interrupt(*_: object) -> None:
        raise Overrun(f"one decision took more than {milliseconds:g} ms")

    seconds = milliseconds / 1000.0
    handlers = {number: signal.signal(number, interrupt) for number in (signal.SIGPROF, signal.SIGALRM)}
    collecting = gc.isenabled()
    gc.disable()  # a full collection of a test run's objects is not the plan's doing
    outer = signal.setitimer(signal.ITIMER_REAL, seconds + LONGEST_WAIT)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0.0)
        signal.setitimer(signal.ITIMER_REAL, *outer)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if collecting:
            gc.enable()
