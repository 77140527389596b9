"""Waiting for a step's datagrams inside a kernel.

A player wakes for each datagram with cold caches, and touching the interpreter then costs more than the parsing.
"""

import sys
from typing import Any

from numba import types

from playbook.kernels.jit import kernel
from playbook.protocol.text import MAX_DATAGRAM
from playbook.protocol.wire import TAKEN, Wire, take

_recv = types.ExternalFunction("recv", types.intp(types.intc, types.voidptr, types.intp, types.intc))
_errno = types.ExternalFunction(
    "__error" if sys.platform == "darwin" else "__errno_location", types.CPointer(types.intc)()
)


@kernel
def receive(w: Wire, socket: int) -> int:
    """Take in datagrams until one needs more than that. Gives what `take` made of it, or minus the errno."""
    kind = TAKEN
    while kind == TAKEN:
        w.size = _recv(socket, w.received.raw.ctypes, MAX_DATAGRAM, 0)
        kind = take(w, w.size) if w.size >= 0 else -int(_errno()[0])
    return kind


_blocking: Any = receive
_blocking.targetoptions["nogil"] = True
