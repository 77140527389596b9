"""The files in data/ are rcssserver 19's logs of 20 cycles of the team in team/."""

import gzip
import json
import random
import re
from pathlib import Path

import numpy as np
import pytest

from playbook.commands import Body, View
from playbook.errors import PlaybookError
from playbook.modes import LEFT, Mode
from playbook.protocol import game_log, log_file
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log

DATA = Path(__file__).parent / "data"
TEXT, JSON = (gzip.decompress((DATA / f"{name}.rcg.gz").read_bytes()) for name in ("text", "json"))
OLD = b"""ULG4
(server_param (ball_decay 0.9)(use_offside off)(unheard_of 3)(landmark_file "~/a b.xml"))
(playmode 7 kick_in_l)
(team 7 Left null 2 1 3 1 4 0)
(show 7 ((b) 1e-05 -2.5 0 0) ((r 11) 3 0x4000b -1 2 0 0 90 -45 30 20 (v l 60) (s 7000 0.9 1) (f l 5) (c 1 2 3 4 5 6 8)))
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "game.rcg").write_bytes(content)
        return read_game_log(tmp_path / "game.rcg")

    return read


def test_every_number_of_a_text_log(read):
    log = read(TEXT)
    shows = [line for line in TEXT.decode().splitlines() if line.startswith("(show")]
    assert (log.teams, log.finished, len(log.frames)) == (("Chasers", "Chasers_2"), True, len(shows))
    for show, frame in zip(shows, log.frames, strict=True):
        words = re.findall(r"[-\d][\w.+-]*", re.sub(r"\(f . \d+\)|\([lr] \d+\)", "", show))
        expected = [int(word, 16) if "x" in word else float(word) for word in words]
        found = [frame["time"], *frame["ball"].item()]
        for flags, kind, *rest, counts in frame["players"].tolist():
            found += [kind, flags, *rest, *counts]
        assert found == pytest.approx(expected, rel=1e-12)


def test_every_number_of_a_json_log(read):
    log, entries = read(JSON), json.loads(JSON)
    shows = [entry["show"] for entry in entries if "show" in entry]
    assert (log.teams, log.finished, log.params.half_time) == (("Chasers", "Chasers_2"), True, 1)
    assert (
        log.params.types[5].player_decay == [e["player_type"] for e in entries if "player_type" in e][5]["player_decay"]
    )
    for show, frame in zip(shows, log.frames, strict=True):
        assert frame["ball"].item() == pytest.approx(tuple(show["ball"].values()))
        for given, player in zip(show["players"], frame["players"], strict=True):
            assert (player["flags"], player["view_width"]) == (given["state"], given["vw"])
            assert [player["counts"][name] for name in ("kick", "dash")] == [given["kick"], given["dash"]]
            assert [player[name] for name in ("x", "vy", "neck", "capacity")] == pytest.approx(
                [given[name] for name in ("x", "vy", "neck", "capacity")]
            )


def test_an_old_servers_log(read):
    log = read(OLD)
    now, player = log.snapshot(0), log.snapshot(0).players[21]
    assert (log.teams, log.score, log.finished, log.params.ball_decay) == (("Left", ""), (2, 1), False, 0.9)
    assert (now.mode, now.mode_side, now.penalty_score[:], now.penalty_miss[:]) == (Mode.KICK_IN, LEFT, [3, 4], [1, 0])
    assert (now.ball.x, player.flags, player.neck, player.view_width) == (pytest.approx(1e-5), 0x4000B, -45, 60)
    assert (player.stamina, player.capacity, player.counts.change_view, player.counts.say) == (7000, 130600, 8, 0)
    assert [each.flags for each in now.players[:21]] == [0] * 21


@pytest.mark.parametrize("original", [TEXT, JSON], ids=["text", "json"])
@pytest.mark.parametrize(
    "save",
    [
        gzip.compress,
        lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n"),
        lambda b: b"\n" + b.replace(b"\n", b" \n\n"),
    ],
    ids=["gzip", "windows", "blank lines"],
)
def test_other_ways_of_saving(read, original, save):
    assert read(save(original)).frames.tobytes() == read(original).frames.tobytes()


@pytest.mark.parametrize("layout", [{}, {"indent": 2, "sort_keys": True}])
def test_json_laid_out_anew(read, layout):
    assert read(json.dumps(json.loads(JSON), **layout).encode()).frames.tobytes() == read(JSON).frames.tobytes()


@pytest.mark.parametrize("whole", [TEXT, JSON, gzip.compress(TEXT)], ids=["text", "json", "gzip"])
def test_cut_anywhere(read, whole):
    frames = read(whole).frames
    for length in random.Random(1).sample(range(len(whole) * 2 // 3, len(whole) * 9 // 10), 15):
        log = read(whole[:length])
        assert not log.finished
        assert np.array_equal(log.frames["players"], frames["players"][: len(log.frames)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"ULG\x03\x00\x09", "binary"),
        (b"\x00\x01\x00\x00", "binary"),
        (b"", "empty"),
        (b"0,1\tRecv A_1: (turn 0)", "not a game log"),
        (b"ULG5\n", "before its first frame"),
        (b"[1, 2, 3]", "damaged"),
        (b"\x1f\x8b" + b"rubbish" * 9, "gzip data is damaged"),
        (TEXT.replace(b"(show 9 ((b)", b"(show 9 (((b)"), "damaged entry after cycle 8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, content, message):
    with pytest.raises(PlaybookError, match=message):
        read(content)


def test_limits_hold_against_gzip_bombs(read, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_BYTES", 2**20)
    monkeypatch.setattr(game_log, "MAX_FRAMES", 100)
    for filler, message in (
        (b"x" * 9, "1 MB at most"),
        (b"\n", "lines at most"),
        (b"(show 1 ((b) 0 0))\n", "100 frames"),
    ):
        with pytest.raises(PlaybookError, match=message):
            read(gzip.compress(b"ULG5\n" + filler * 300_000, 1))


def test_command_log(tmp_path):
    (tmp_path / "game.rcl").write_bytes(
        b'3,0\tRecv A_b_10: (dash (l 50 10) (r 20 0))(turn 9)(turn_neck -30)(change_view wide high)(say "a) (b")\r\n'
        b"3,0\tRecv A_b_Coach: (done)\n"
        b"3,0\t(referee goal_l_1)\n3,1\tRecv C_1: (tackle 5 on)(turn x)\n3,2\tRecv C_1: (ki"
    )
    first, second, _ = read_command_log(tmp_path / "game.rcl")
    ((who, sent),) = first.commands.items()
    assert (who, first.calls, second.stoppage) == (("A_b", 10), ["goal_l_1"], 1)
    assert (sent.body, sent.power, sent.right_power, sent.neck) == (Body.DASH, 50, 20, -30)
    assert (sent.view, sent.speech, second.commands["C", 1].foul) == (View.WIDE, b"a) (b", True)
