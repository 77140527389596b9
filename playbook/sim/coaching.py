"""What a coach may say, and when his players hear it."""

import collections

from playbook.modes import LEFT, RIGHT, Mode
from playbook.snapshot import Snapshot

FREEFORM = "freeform"
KINDS = (FREEFORM, "advice", "define", "delete", "info", "meta", "rule")
MAX_FREEFORM = 128  # both the characters in a message and the messages in normal time
FREEFORM_PERIOD, FREEFORM_WINDOW = 600, 20  # a spell of open play has such a window after each such period
CLANG_PERIOD, DELAY = 300, 50  # in open play: one message of any other kind per period, and each waits this long


class Touchline:
    def __init__(self, state: Snapshot) -> None:
        self.state = state
        self.play_began = 0
        self.freeform_left = {LEFT: MAX_FREEFORM, RIGHT: MAX_FREEFORM}
        self.said_in: dict[tuple[int, str], int] = {}  # by side and kind: the period
        self.queues: dict[int, collections.deque[tuple[int, str]]] = {
            side: collections.deque() for side in (LEFT, RIGHT)
        }

    def say(self, side: int, message: str, kind: str = FREEFORM) -> str | None:
        """Queue the message, or give the server's objection."""
        time, playing = self.state.time, self.state.mode == Mode.PLAY_ON
        if kind == FREEFORM:
            spell = time - self.play_began
            if playing and (spell <= FREEFORM_PERIOD or spell % FREEFORM_PERIOD >= FREEFORM_WINDOW):
                return "cannot_say_while_playon"
            if not self.freeform_left[side]:
                return "said_too_many_freeform_messages"
            self.freeform_left[side] -= 1
        elif playing:
            if self.said_in.get((side, kind)) == time // CLANG_PERIOD:
                return f"said_too_many_{kind}_messages"
            self.said_in[side, kind] = time // CLANG_PERIOD
        self.queues[side].append((time, message))
        return None

    def due(self) -> list[tuple[int, str]]:
        """Call it before each step: (side, message) of what the players hear now."""
        time, playing = self.state.time, self.state.mode == Mode.PLAY_ON
        if not playing:
            self.play_began = time
        return [
            (side, queue.popleft()[1])
            for side, queue in self.queues.items()
            if queue and (not playing or time - queue[0][0] >= DELAY)
        ]
