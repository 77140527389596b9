"""Whatever is wrong with a recording, it is read up to the damage or refused by name."""

import random
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard

from playbook import load_team
from playbook.errors import PlaybookError
from playbook.experiments.report import report_on
from playbook.modes import LEFT
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.reader import Recording
from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder, create_recording
from playbook.sim.match import Match
from playbook.snapshot import Snapshot

CHASERS = Path(__file__).parents[1] / "experiments" / "team"
SEEDS = range(15)
STEPS = 8


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The header, and each block's fields and unpacked rows."""
    path, team = tmp_path_factory.mktemp("whole") / "game.pbr", load_team(CHASERS)
    create_recording(path)
    match, header = Match(team, team, tracing=True, perfect=True), path.read_bytes()
    while match.sim.state.time < 1:
        match.step()
    with TruthRecorder(path, 1000) as truth, PlayerRecorder(path, match.players[6], None, 1000) as player:
        for _ in range(STEPS):
            match.step()
            truth.record(match.sim.state, match.names)
            player.record()
    rest, blocks = path.read_bytes()[len(header) :], []
    while rest:
        *fields, length, _ = fmt.BLOCK.unpack_from(rest)
        data, rest = rest[fmt.BLOCK.size :][:length], rest[fmt.BLOCK.size + length :]
        blocks.append((fields, zstandard.ZstdDecompressor().decompressobj().decompress(data)))
    return header, blocks


def packed(header, blocks):
    for fields, rows in blocks:
        data = zstandard.compress(rows, 1)
        header += fmt.BLOCK.pack(*fields, len(data), zlib.crc32(data)) + data
    return header


def scribbled(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 4, 1 + len(data) // 20])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


def cut_short(header, blocks, rng):
    data = packed(header, blocks)
    return data[: rng.randrange(len(data))]


def bad_bytes(header, blocks, rng):
    return header + scribbled(packed(b"", blocks), rng)


def bad_layout(header, blocks, rng):
    header = header.replace(b'"crc"', b'"old"')
    at = rng.choice([at for at, letter in enumerate(header) if letter in b"0123456789xy"])
    return packed(header[:at] + rng.choice([b"0", b"7", b"99", b"-1", b"q"]) + header[at + 1 :], blocks)


def bad_block_heads(header, blocks, rng):
    """The checksum does not cover these."""
    fields, _ = rng.choice(blocks)
    fields[rng.randrange(4)] = rng.randrange(12)
    return packed(header, blocks)


def bad_order(header, blocks, rng):
    return packed(header, rng.choices(blocks, k=len(blocks) * 2) if rng.random() < 0.5 else rng.sample(blocks, 8))


def bad_rows(header, blocks, rng):
    fields, rows = blocks[at := rng.randrange(len(blocks))]
    blocks[at] = fields, scribbled(rows, rng) if rng.random() < 0.8 else rows[: rng.randrange(len(rows))]
    return packed(header, blocks)


def bad_truth(header, blocks, rng):
    at = [fields[0] for fields, _ in blocks].index(fmt.Channel.TRUTH)
    rows = np.frombuffer(bytearray(blocks[at][1]), Snapshot.dtype)
    rows[rng.choice(["time", "stoppage", "mode", "mode_side"])][rng.randrange(STEPS)] = rng.choice([-7, 99, 2**62])
    blocks[at] = blocks[at][0], rows.tobytes()
    return packed(header, blocks)


def bad_params(header, blocks, rng):
    at = [fields[0] for fields, _ in blocks].index(fmt.Channel.PARAMS)
    blocks[at] = blocks[at][0], rng.randbytes(len(blocks[at][1]))
    return packed(header, blocks)


def read_all(path):
    with Recording(path) as recording:
        assert len(recording.names) == 2
        for player in recording.players.values():
            steps = len(player.steps)
            assert len(recording.truth_indices(player)) == len(player.beliefs()) == len([*player.traces()]) == steps
            assert all(player.command(index) is not None for index, _, _ in player.inputs(steps - 1))
            assert player.params is not None
        return {key: len(player.steps) for key, player in recording.players.items()}


def test_the_undamaged_recording_is_read(whole, tmp_path):
    (tmp_path / "game.pbr").write_bytes(packed(*whole))
    assert read_all(tmp_path / "game.pbr") == {(LEFT, 7): STEPS}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # sums of numbers that mean nothing
@pytest.mark.parametrize(
    "damage", [cut_short, bad_bytes, bad_layout, bad_block_heads, bad_order, bad_rows, bad_truth, bad_params]
)
def test_damage_is_survived_or_named(whole, tmp_path, damage):
    header, blocks = whole
    for seed in SEEDS:
        path = tmp_path / f"seed{seed}.pbr"
        path.write_bytes(damage(header, [(list(fields), rows) for fields, rows in blocks], random.Random(seed)))
        for read in (read_all, lambda path: str(report_on([path]))):
            try:
                read(path)
            except PlaybookError as error:
                assert path.name in str(error)
