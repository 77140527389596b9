"""The scanners against a plain reading of real messages, and the command writer against the log reader."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playbook import Command
from playbook.commands import SAY_ALPHABET
from playbook.landmarks import LANDMARKS, LINES
from playbook.modes import RIGHT
from playbook.params import Params
from playbook.protocol.command_log import COMMAND, read_command
from playbook.protocol.messages import Complaint, TimedCall, read_message, read_parameters
from playbook.protocol.wire import RARE, Wire, take, write_command
from playbook.runtime.session import bytes_of
from playbook.senses import OURS, THEIRS, UNKNOWN, Advice, Call, TypeChange
from playbook.snapshot import Flag

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def scan(*messages):
    wire = Wire()
    wire.reader.side, wire.reader.name = RIGHT, b"Us"
    for message in messages:
        wire.received.raw = message.encode()
        assert take(wire, len(message)) != RARE
    return wire.senses


def objects(message):
    """(name, numbers, letters) of each object."""
    for name, rest in re.findall(r"\(\(([^()]*)\)((?:[^()]|\([^()]*\))*)\)", message):
        yield name, [float(n) for n in re.findall(r"-?\d[\d.e+-]*", rest)], re.findall(r" ([a-z])\b", rest)


def sent(values):
    return [value for value in values if not math.isnan(value)]


def test_see(recorded):
    sees = [message for message in recorded if message.startswith("(see ")]
    assert sees
    for message in sees:
        s, found = scan(message), []
        names = list(LANDMARKS)
        plain = [(names[o.id], o) for o in s.landmarks[: s.landmark_count]]
        plain += [("B" if s.ball.id else "b", s.ball)] * s.ball_count + [
            (LINES[o.id], o) for o in s.lines[: s.line_count]
        ]
        for name, o in plain:
            found.append((name, sent([o.distance, o.direction, o.distance_change, o.direction_change]), []))
        for p in s.players[: s.player_count]:
            name = {OURS: 'p "Us"', THEIRS: 'p "Them"', UNKNOWN: "P"}[p.team] + f" {p.number}" * bool(p.number)
            values = p.distance, p.direction, p.distance_change, p.direction_change, p.body, p.head, p.pointing
            found.append((name + " goalie" * p.goalie, sent(values), ["t"] * p.tackling + ["k"] * p.kicked))
        assert sorted(found) == sorted(o for o in objects(message) if o[0] not in "FG")


def test_things_that_are_only_felt_and_a_name_that_begins_like_ours():
    s = scan('(see 1 ((F) 1 100) ((B) 2 -170) ((P) 2.5 150) ((p "Us_2") 30 1 k) ((p "U" 3) 9 1 0 0 5 6))')
    assert (s.landmark_count, s.ball.id, s.ball.direction) == (0, -1, -170)
    assert [(p.team, p.number, p.kicked) for p in s.players[:3]] == [(UNKNOWN, 0, 0), (THEIRS, 0, 1), (THEIRS, 3, 0)]


def test_sense_body():
    body = scan(
        "(sense_body 53 (view_mode high wide) (stamina 7.5e+03 0.907984 128200) (speed 1e-05 -89) (head_angle 90)"
        " (kick 1) (dash 2) (turn 3) (say 8) (turn_neck 6) (catch 4) (move 5) (change_view 7) (change_focus 12)"
        " (arm (movable 4) (expires 19) (target 5 10) (count 10)) (focus (target r 4) (count 11))"
        " (tackle (expires 2) (count 9)) (collision (ball) (post)) (foul (charged 3) (card yellow))"
        " (focus_point 40 -7))"
    ).body
    assert [getattr(body.counts, name) for name in body.counts.dtype.names] == list(range(1, 13))
    assert [getattr(body, name) for name in body.dtype.names[:-1]] == pytest.approx(
        [53, 3, 7500, 0.907984, 128200, 1e-5, -89, 90, 40, -7, 4, 4, 2, 3, 1, True, False, True]
    )


@pytest.mark.parametrize("kind", ["(fullstate", "(see_global"])
def test_the_truth(recorded, kind):
    message = [message for message in recorded if message.startswith(kind)][-1]
    s = scan(message)
    ball, *players = [o for o in objects(message) if o[0][0] in "bp"]
    assert s.has_truth and [s.truth.ball.x, s.truth.ball.y, s.truth.ball.vx, s.truth.ball.vy] == ball[1]
    assert len(players) == 22
    for (name, numbers, letters), p in zip(players, s.truth.players, strict=True):
        assert [p.x, p.y, p.vx, p.vy, p.body, p.neck] == pytest.approx(numbers[:6])
        assert bool(p.flags & Flag.GOALIE) == (" g" in name) and bool(p.flags & Flag.TACKLE) == ("t" in letters)
        if kind == "(fullstate":
            assert p.type == int(name.split()[-1])
            assert [p.focus_distance, p.focus_direction, p.stamina, p.effort, p.recovery, p.capacity] == numbers[-6:]


def test_only_a_team_mate_is_heard():
    s = scan('(hear 4 -30 our 7 "a) (b")', '(hear 4 12 opp "boo")', '(hear 4 self "me")')
    assert (s.speaker, s.speaker_direction, s.heard) == (7, -30, b"a) (b")


def test_occasional_messages(recorded):
    params = Params(ball_decay=0.5, half_time=1)
    assert all(read_parameters(message, params) for message in recorded[:4])
    assert (params.ball_decay, params.half_time, params.fullstate_r, params.player_types) == (0.94, 300, True, 18)
    assert params.types[1].player_decay == float(re.search(r"player_decay ([\d.]+)", recorded[3])[1])
    for text, meaning in {
        "(hear 3 referee goal_l_1)": TimedCall(3, Call("goal_l_1")),
        "(change_player_type 3 0)": TypeChange(True, 3, 0),
        "(change_player_type 3)": TypeChange(False, 3, None),
        '(hear 9 online_coach_right (freeform "go (on)"))': Advice("go (on)"),
        '(hear 9 online_coach_left (freeform "theirs"))': None,
        "(error too_many_moves)": Complaint("error", "too_many_moves"),
        "(change_player_type l 5 goalie)": Call("new_goalie_l_5"),
        "(ok synch_see)": None,
    }.items():
        assert read_message(text, "r") == meaning


def written(command):
    wire = Wire()
    return bytes(bytes_of(wire.sent)[: write_command(wire, command)])


number = st.integers(-179_000, 179_000).map(lambda n: n / 1000)
pair = st.tuples(number, number)
bodies = {"dash": pair, "dash_legs": st.tuples(pair, pair), "kick": pair, "move": st.tuples(pair)}
bodies |= {"turn": st.tuples(number), "catch": st.tuples(number), "tackle": st.tuples(number, st.booleans())}
others = {"turn_neck": st.tuples(number), "change_view": st.tuples(st.integers(1, 3)), "change_focus": pair}
others |= {"point_to": pair, "listen_to": st.tuples(st.integers(0, 11))}
others |= {"say": st.tuples(st.text(SAY_ALPHABET, min_size=1, max_size=10))}


@quick
@given(
    st.one_of([st.fixed_dictionaries({name: arguments}) for name, arguments in bodies.items()]),
    st.fixed_dictionaries({}, optional=others),
)
def test_a_command_reads_back_as_it_was(body, rest):
    command, again = Command(), Command()
    for name, arguments in (body | rest).items():
        getattr(command, name)(*arguments)
    for match in COMMAND.finditer(written(command)):
        read_command(again, *match.groups())
    for field in Command.dtype.names:
        assert getattr(again, field) == pytest.approx(getattr(command, field)), field


def test_whatever_a_command_holds_the_datagram_is_legal():
    assert written(Command()) == b"(done)\0"
    odd = Command(body=3, power=math.nan, direction=math.inf, view=9, attention=40, speech=b'ok"(bye)')
    assert written(odd) == b'(kick 0 0)(attentionto off)(say "ok")\0'
