"""What an agent's process shares with the process that watches over it. Agents share nothing with each other."""

import mmap
import time
from types import FrameType

from playbook.errors import Overrun

JOURNAL_SIZE = 1 << 20
BLOCKED = 10.0  # a step that waits rather than computes may take this many times its allowance


class Lifeline:
    """`clock[0]` is when the step in hand began, or 0 between steps. The journal outlives the agent's process."""

    def __init__(self, allowance: float) -> None:
        self.allowance = allowance  # seconds of CPU for one step
        self.clock = memoryview(mmap.mmap(-1, 8)).cast("d")
        self.stuck_in = ""  # the traceback of the previous process, if it had to be killed
        self._journal = mmap.mmap(-1, JOURNAL_SIZE)
        self._suspect = (0.0, 0.0)  # a step's beginning, and the CPU clock when we were first warned of it

    def note(self, text: str) -> None:
        """Keep a message for a successor. A full journal starts again."""
        entry = text.encode("latin-1") + b"\0"
        if self._journal.tell() + len(entry) >= JOURNAL_SIZE:
            self._journal.seek(0)
        self._journal.write(entry + b"\0")
        self._journal.seek(-1, 1)

    def recall(self) -> list[str]:
        """What earlier processes noted. Further notes follow on from these."""
        noted = self._journal[: self._journal.find(b"\0\0", 0)]
        self._journal.seek(len(noted) + bool(noted))
        return noted.decode("latin-1").split("\0") if noted else []

    def on_warning(self, signal: int, frame: FrameType | None) -> None:
        """The watcher signals while a step is slow. A process that was only kept off the CPU is let be."""
        if began := self.clock[0]:
            if self._suspect[0] != began:
                self._suspect = began, time.process_time()
            used, waited = time.process_time() - self._suspect[1], time.monotonic() - began
            if used > self.allowance or waited > BLOCKED * self.allowance:
                self.clock[0] = time.monotonic()  # whatever acts instead has its own allowance
                raise Overrun(f"one step took {waited:.2f} s")
