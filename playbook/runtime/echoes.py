"""Having Linux drop the speech that nobody here listens to, before it wakes a process.

The server echoes each say to its speaker and to both coaches, and no command turns that off.
"""

import ctypes
import socket
import struct
import sys

_SO_ATTACH_FILTER = 26
_LOAD_WORD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_TEXT = 8  # a filter sees the UDP header too
_LONGEST_TIME = 5  # digits


def _program() -> list[tuple[int, int, int, int]]:
    """Classic BPF, as (operation, jump if true, jump if false, value): drop `(hear T self` and `(hear T (p`."""
    checks = []
    for digits in range(1, _LONGEST_TIME + 1):
        later = 3 * (_LONGEST_TIME - digits)
        checks += [
            (_LOAD_WORD, 0, 0, _TEXT + len("(hear ") + digits),
            (_JUMP_IF_EQUAL, later + 2, 0, int.from_bytes(b" sel")),
            (_JUMP_IF_EQUAL, later + 1, 0, int.from_bytes(b" (p ")),
        ]
    return [
        (_LOAD_WORD, 0, 0, _TEXT),
        (_JUMP_IF_EQUAL, 0, len(checks), int.from_bytes(b"(hea")),
        *checks,
        (_RETURN, 0, 0, 0xFFFF),
        (_RETURN, 0, 0, 0),
    ]


def drop_echoes(sock: socket.socket) -> None:
    if sys.platform == "linux":
        program = _program()
        code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *instruction) for instruction in program))
        sock.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, struct.pack("HP", len(program), ctypes.addressof(code)))
