"""What an agent's process shares with the process that watches over it. Agents share nothing with each other."""

import mmap
from types import FrameType

from playbook.errors import Overrun

JOURNAL_SIZE = 1 << 20
WARNINGS = 5  # that a slow step is given before it is interrupted


class Lifeline:
    """`clock[0]` is when the step in hand began, or 0 between steps. The journal outlives the agent's process."""

    def __init__(self) -> None:
        self.clock = memoryview(mmap.mmap(-1, 8)).cast("d")
        self.stuck_in = ""  # the traceback of the previous process, if it had to be killed
        self._journal = mmap.mmap(-1, JOURNAL_SIZE)
        self._warned_of, self._warnings = 0.0, 0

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
        """The watcher signals at every look at a slow step. A process that is only kept off the CPU gets just one."""
        if began := self.clock[0]:
            self._warned_of, self._warnings = began, self._warnings + 1 if began == self._warned_of else 1
            if self._warnings % WARNINGS == 0:
                raise Overrun("this ran for too long, and was interrupted here")
