"""What the server tells a monitor: one `show` a step, with the play mode and the score in it."""

import re

from playbook.modes import MODES_BY_NAME
from playbook.protocol.mode_numbers import MODE_NUMBERS
from playbook.protocol.show_scan import ShowScanner
from playbook.snapshot import Snapshot

HELLO, BYE = b"(dispinit version 5)\0", b"(dispbye)\0"

_MODES = {number: MODES_BY_NAME[name] for name, number in MODE_NUMBERS.items()}
_HEAD = re.compile(rb"(\(show \d+) \(pm (\d{1,3})\) \(tm (\S+) (\S+)((?: \d{1,6}){2,6})\)")


class MonitorEar:
    def __init__(self) -> None:
        self.truth = Snapshot(time=-1)
        self.names = ("", "")
        self._scanner = ShowScanner(self.truth, is_json=False)

    def hear(self, datagram: bytes) -> bool:
        """Whether it was a whole `show`. If so, `truth` and `names` are now those of its step."""
        head, truth = _HEAD.match(datagram), self.truth
        if not head or (time := self._scanner.scan(head[1] + datagram[head.end() :].rstrip(b"\0"))) < 0:
            return False
        truth.time, truth.stoppage = time, truth.stoppage + 1 if time == truth.time else 0
        truth.mode, truth.mode_side = _MODES.get(int(head[2])) or (truth.mode, truth.mode_side)
        left, right = ("" if name == b"null" else name.decode(errors="replace") for name in head.group(3, 4))
        self.names = left, right
        counts = [*map(int, head[5].split()), 0, 0, 0, 0]
        truth.score[:], truth.penalty_score[:], truth.penalty_miss[:] = counts[:2], counts[2:6:2], counts[3:6:2]
        return True
