import json
import multiprocessing

import numpy as np
import pytest

from playbook import load_team
from playbook.errors import PlaybookError
from playbook.modes import LEFT, RIGHT
from playbook.params import Params
from playbook.runtime.player import Player
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.reader import Recording
from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder, create_recording
from playbook.senses import Advice, Call, Senses, TypeChange
from playbook.snapshot import Snapshot

STEPS = 230
NOTICES = {5: [Call("play_on"), TypeChange(False, 3, None)], 120: [Advice("press")]}


def truth_at(step):
    truth = Snapshot(time=max(0, step - 4))
    truth.ball.x, truth.ball.vx = 50 - 0.43 * step, -0.43
    for index, player in enumerate(truth.players):
        player.flags, player.x, player.y = 1, 4 * index - 44 + np.sin(step / 9), 30 * np.cos(step / 50 + index)
    return truth


def play(path, team, side, number, steps=STEPS, flush_seconds=1000):
    player, lived = Player(team, side, number, Params(ball_decay=0.9), seed=3, tracing=True), []
    with PlayerRecorder(path, player, flush_seconds=flush_seconds) as recorder:
        for step in range(steps):
            for notice in NOTICES.get(step, []):
                player.notify(notice)
            senses = Senses(has_truth=True, truth=truth_at(step), heard=b"hi")
            senses.body.time = senses.truth.time
            lived.append((senses, player.step(senses).copy(), player.trace))
            recorder.record()
    return lived


@pytest.fixture
def path(tmp_path):
    create_recording(tmp_path / "game.pbr")
    with TruthRecorder(tmp_path / "game.pbr") as recorder:
        for step in range(STEPS):
            recorder.record(truth_at(step), ("Löwen", "Others"))
    return tmp_path / "game.pbr"


@pytest.mark.parametrize("flush_seconds", [0, 1000])
def test_gives_back_what_a_player_sensed_believed_and_decided(path, sample_team, flush_seconds):
    lived = play(path, load_team(sample_team), RIGHT, 3, STEPS, flush_seconds)
    with Recording(path) as recording:
        player = recording.players[RIGHT, 3]
        assert (recording.names, recording.cut) == (("Löwen", "Others"), False)
        assert recording.truth.tobytes() == b"".join(bytes(truth_at(step)) for step in range(STEPS))
        assert list(recording.truth_indices(player)) == list(range(STEPS))
        assert (player.cast.seed, player.params.ball_decay) == (3, 0.9)
        for index, notices, senses in player.inputs(STEPS - 1):
            assert (senses, player.command(index), player.trace(index)) == lived[index]
            assert notices == NOTICES.get(index, [])
        assert [step.time for step in player.steps if step.faults == ("Stumble",)] == [20]
        beliefs = player.beliefs()
        assert np.allclose(beliefs["ball"]["x"], -recording.truth["ball"]["x"], atol=0.002)
        assert np.allclose(beliefs["players"]["y"][:, :11], -recording.truth["players"]["y"][:, 11:], atol=0.006)
        assert beliefs["players"]["known"].all()


def test_processes_share_one_file(path, sample_team):
    team, fork = load_team(sample_team), multiprocessing.get_context("fork")
    processes = [fork.Process(target=play, args=(path, team, LEFT, number, 60, 0)) for number in (4, 5, 6)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    with Recording(path) as recording:
        assert [len(list(player.traces())) for player in recording.players.values()] == [60, 60, 60]


def test_opens_up_to_any_cut_and_catches_up(path, sample_team, tmp_path):
    lived = play(path, load_team(sample_team), LEFT, 7)
    whole, cut = path.read_bytes(), tmp_path / "cut.pbr"
    header, counts = whole.index(b"\n", 30) + 1, []
    for length in np.linspace(header, len(whole) - 1, 12, dtype=int):
        cut.write_bytes(whole[:length])
        with Recording(cut) as recording:
            for player in recording.players.values():
                counts.append(len(player.steps))
                assert player.trace(counts[-1] - 1) == lived[counts[-1] - 1][2]
            with cut.open("ab") as file:
                file.write(whole[length:])
            recording.catch_up()
            assert (len(recording.truth), len(recording.players[LEFT, 7].steps)) == (STEPS, STEPS)
    assert counts == sorted(counts) and 200 <= counts[-1] < STEPS


def test_stops_at_a_damaged_block(path):
    data = bytearray(path.read_bytes())
    data[-20] ^= 1
    path.write_bytes(data)
    with Recording(path) as recording:
        assert recording.cut and 200 <= len(recording.truth) < STEPS


def test_refuses_a_layout_that_has_changed_by_one_letter(path):
    path.write_bytes(path.read_bytes().replace(b'"vx"', b'"vz"', 1))
    with pytest.raises(PlaybookError, match="damaged header"):
        Recording(path)


def test_a_field_that_was_not_recorded_takes_its_default(path):
    magic, header, blocks = path.read_bytes().split(b"\n", 2)
    header = json.dumps({"layouts": json.loads(header)["layouts"]})
    header = header.replace('"view_width"', '"an_old_field"').replace('"vx"', '"old_vx"')
    path.write_bytes(b"\n".join([magic, header.encode(), blocks]))
    with Recording(path) as recording:
        row = recording.truth[0]
        assert (row["ball"]["x"], row["ball"]["vx"], row["players"]["view_width"][0]) == (50, 0, 120)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Playbook recording"),
        (b"playbook-recording 2\n{}\n", "format version 2"),
        (b"playbook-recording 1\n{", "damaged header"),
        (b'playbook-recording 1\n{"layouts": {"truth": "O"}}\n', "damaged header"),
    ],
)
def test_refuses_what_it_cannot_read(tmp_path, content, cause):
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(PlaybookError, match=cause):
        Recording(tmp_path / "bad")


def test_refuses_more_steps_than_the_limit(path, monkeypatch):
    monkeypatch.setattr(fmt, "MAX_STEPS", 200)
    with pytest.raises(PlaybookError, match="limit of 200 steps"):
        Recording(path)


def test_replaces_only_recordings(path, tmp_path):
    create_recording(path)
    with Recording(path) as recording:
        assert len(recording.truth) == 0
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(PlaybookError, match="not overwritten"):
        create_recording(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"
