"""Every parser of ours as a function of bytes, with valid inputs to start from.

A parser may accept the bytes or raise `PlaybookError`. Anything else, a hang or a broken bound is a finding.
"""

import atexit
import contextlib
import functools
import gzip
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from agent import coach, talk
from agent.set_plays import FOLDER as PLAYS
from playbook import Params, load_team, read_formation, read_set_play
from playbook.decision.settings import configure
from playbook.errors import PlaybookError
from playbook.modes import RIGHT
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log
from playbook.protocol.logo import logo_tiles
from playbook.protocol.messages import Complaint, TimedCall, read_message, read_parameters
from playbook.protocol.text import MAX_DATAGRAM
from playbook.protocol.wire import NEWER, RARE, Wire, take, write_command
from playbook.runtime.player import Player
from playbook.runtime.session import bytes_of
from playbook.senses import MAX_LANDMARKS
from playbook.snapshot import PLAYERS
from tests.tactics.samples import KINDS, text_of

TESTS = Path(__file__).parent.parent
SCRATCH = tempfile.TemporaryDirectory()
atexit.register(SCRATCH.cleanup)
team = functools.cache(load_team)


class Target(NamedTuple):
    parse: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


def from_file(read):
    def parse(data):
        (path := Path(SCRATCH.name) / "input").write_bytes(data)
        with contextlib.suppress(PlaybookError):
            read(path)

    return parse


def datagrams(data):
    """Each line is a datagram. A whole player then acts on what they came to, and must not raise."""
    wire, player = Wire(), Player(team(), RIGHT, 11, Params(), strict=True)
    wire.reader.side, wire.reader.name = RIGHT, b"Us"
    for line in data.split(b"\n")[:20]:
        size = min(len(line), MAX_DATAGRAM)
        bytes_of(wire.received)[:size] = line[:size]
        if (kind := take(wire, size)) == NEWER:
            player.step(wire.senses)
            wire.gathering = False
            take(wire, size)
        elif kind == RARE and not read_parameters(text := line.decode("latin-1"), Params()):
            message = read_message(text, "r")
            if message is not None and not isinstance(message, Complaint):
                player.notify(message.call if isinstance(message, TimedCall) else message)
        s = wire.senses
        assert 0 <= s.landmark_count <= MAX_LANDMARKS and 0 <= s.line_count <= 4 and 0 <= s.player_count <= PLAYERS
        assert 0 <= s.speaker <= 11 and all(0 <= seen.number <= 11 for seen in s.players[: s.player_count])
        assert all(math.isfinite(seen.distance + seen.direction) for seen in s.landmarks[: s.landmark_count])
    assert (wire.reader.name, wire.sent) == (b"Us", Wire().sent)  # the neighbours of what may be written
    assert write_command(wire, player.step(wire.senses)) < 300


def datagram_seeds():
    lines = (TESTS / "net" / "server_messages.txt").read_bytes().splitlines()
    steps = b"\n".join(line for line in lines[4:] if not line.startswith(b"(fullstate")).split(b"\n(think)\n")
    rare = b'(hear 1 referee red_card_l_3)\n(change_player_type 3 4)\n(hear 2 online_coach_right (freeform "types 1a"))'
    playing = [b"(hear 1 referee play_on)\n" + step for step in steps]
    return [*playing, rare, *lines[1:4], next(line for line in lines if line.startswith(b"(fullstate"))]


def speech(data):
    for message in talk.MESSAGES.values():
        if (values := message.decode(data)) is not None:
            assert message.decode(message.encode(*values).encode()) == values


def speech_seeds():
    return [
        talk.KICK.encode(1, 2, 0.5, -1).encode(),
        talk.CLAIM.encode(4, 2.5).encode(),
        talk.INTENT.encode(9, 3, 4).encode(),
    ]


def log_seeds(suffix, lines):
    plain = gzip.decompress((TESTS / "sim" / "data" / f"goal{suffix}.gz").read_bytes()).splitlines(keepends=True)
    short = b"".join(plain[:lines])
    return [short, gzip.compress(short, mtime=0)]


def formation_seeds():
    return [text_of(kind).encode() for kind in KINDS]


TARGETS = {
    "datagrams": Target(datagrams, datagram_seeds),
    "speech": Target(speech, speech_seeds),
    "game_log": Target(from_file(read_game_log), lambda: log_seeds(".rcg", 27)),
    "command_log": Target(from_file(lambda path: list(read_command_log(path))), lambda: log_seeds(".rcl", 30)),
    "logo": Target(from_file(logo_tiles), lambda: [coach.LOGO.read_bytes()]),
    "formation": Target(from_file(lambda path: read_formation(path).positions((3, 4))), formation_seeds),
    "set_play": Target(from_file(read_set_play), lambda: [path.read_bytes() for path in sorted(PLAYS.glob("*.toml"))]),
    "settings": Target(
        from_file(lambda path: configure(team(), [path], ())),
        lambda: [b"version = 1\n[Coaching]\nreminder = 100\nspent_stamina = 0.25\n"],
    ),
}
