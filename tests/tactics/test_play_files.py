import collections

import pytest

from agent.set_plays import RESTARTS, load_plays
from playbook import read_set_play
from playbook.errors import PlaybookError

OURS = """version = 1
restart = "kick_in"
ours = true
ball_x = [-20, 20]
taker = 4

[places]
7 = ["ball + 5", -25]
9 = [40, -30]

[[area]]
players = [8, 11]
x = ["ball", 40]
y = [-20, 20]

[[pass]]
to = 7

[[pass]]
to = 9
runs = { 11 = [45, 0] }
"""
THEIRS = 'version = 1\nrestart = "{}"\nours = false\n[places]\n2 = [-30, 20]\n7 = {}\n'


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_bytes(text.encode())
        return read_set_play(tmp_path / "mine.toml")

    return read


def test_places_areas_and_passes_move_with_the_ball(read):
    play, ball = read(OURS), (8, -34)
    assert {n: spot.at(ball) for n, spot in play.places.items()} == {
        7: (13, -25),
        9: (40, -30),
        8: (16, -10),
        11: (32, 10),
    }
    assert [(each.receiver, each.target.at(ball)) for each in play.passes] == [(7, (13, -25)), (9, (40, -30))]
    assert play.fits(ball) and not play.fits((30, -34))
    assert read("\ufeff" + OURS.replace("\n", "\r\n").replace("kick_in", "Kick-In")) == play


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("version = 1", "version = 2", "line 1: the play has version 2"),
        ("taker = 4", "takr = 4", "line 5: there is no key 'takr'"),
        ("taker = 4", "taker = 12", "line 5: expected a shirt number"),
        ("taker = 4", "taker = ", "line 5"),
        ("ball + 5", "ball + 35", "line 8: player 7 can be off the pitch, at x = 55"),
        ("[40, -30]", "[nan, -30]", "line 9: a coordinate is a number"),
        ("[40, -30]", "[10, -25]", "line 9: player 9 can be within 1 m of player 7"),
        ("[8, 11]", "[8, 9]", "line 12: player 9 has two places"),
        ("to = 7", "to = 4", "line 17: player 4 cannot pass to himself"),
        ("to = 9", "to = 2", "line 20: player 2 has no place"),
        ("[45, 0]", "[45, 50]", "line 21: player 11 can be off the pitch"),
    ],
)
def test_a_broken_play_is_refused_with_its_line(read, right, wrong, complaint):
    with pytest.raises(PlaybookError, match=complaint):
        read(OURS.replace(right, wrong))


@pytest.mark.parametrize(
    ("restart", "legal", "illegal", "complaint"),
    [
        ("kick_off", "[-1, 12]", "[1, 12]", "must be in our half"),
        ("kick_off", "[-9.2, 0]", "[-9, 0]", "can be 9.0 m from the ball"),
        ("corner_kick", "[-42, -33]", "[-45, -30]", "must keep 9.15 m"),
        ("kick_in", "[0, -24]", "[0, -26]", "must keep 9.15 m"),
        ("goal_kick", "[35, 10]", "[37, 10]", "out of their penalty area"),
    ],
)
def test_illegal_places_are_refused(read, restart, legal, illegal, complaint):
    assert 7 in read(THEIRS.format(restart, legal)).places
    with pytest.raises(PlaybookError, match=f"line 6: player 7 .*{complaint}"):
        read(THEIRS.format(restart, illegal))


def test_the_team_has_several_plays_for_each_restart_of_either_side():
    counts = collections.Counter((play.restart, play.ours) for play in load_plays(("*",)))
    assert all(counts[restart, ours] >= 2 for restart in RESTARTS.values() for ours in (True, False))
