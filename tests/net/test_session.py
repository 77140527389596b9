"""One player against a scripted server, which loses, doubles and reorders what it likes."""

import contextlib
import errno
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playbook import Mode, Team
from playbook.kernels.warm import warm_up
from playbook.runtime import link as links
from playbook.runtime import session as sessions
from playbook.runtime.lifeline import JOURNAL_SIZE, Lifeline
from playbook.runtime.link import Link, Seat, join
from playbook.runtime.player_session import PlayerSession

SEE = "(see {} ((f c) 10 0 0 0) ((g r) 62.8 0) ((f g r t) 62.8 -6) ((b) {} 0) ((l r) 62.8 90))"


def body(time, necks=None):
    necks = time if necks is None else necks
    return f"(sense_body {time} (view_mode high narrow) (stamina 8000 1 130600) (turn_neck {necks}))"


def udp():
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sock.bind(("127.0.0.1", 0))
    return sock


class Script:
    """The server's end. It is also the player's observer."""

    def __init__(self, habit=None, lifeline=None, observe=None, synch=True):
        self.server, client = udp(), udp()
        self.server.connect(client.getsockname())
        client.connect(self.server.getsockname())
        self.server.settimeout(60)
        self.steps, self.notices = [], []
        team = Team(name="Us", states=[], habits=[habit or (lambda ctx: ctx.act.turn_neck(ctx.cycle))])
        greeting = [f"(server_param (synch_mode {int(synch)})(ball_decay 0.9))"]
        self.link = Link(client, Seat("127.0.0.1", 0, "Us", 1), "l", "before_kick_off", greeting)
        self.session = PlayerSession(self.link, lifeline or Lifeline(), team, observe or (lambda _: self))
        self.ctx = self.session.player.ctx
        warm_up()
        self.thread = threading.Thread(target=self.session.run, daemon=True)
        self.thread.start()
        assert self.answer() == "(clang (ver 7 8))(ear (off opp))"

    def notice(self, notice):
        self.notices.append(notice)

    def step(self, senses, command):
        self.steps.append((senses.body.time, senses.saw, command is not None))

    def close(self):
        pass

    def send(self, *messages):
        for message in messages:
            self.server.send(message.encode() + b"\0")

    def answer(self):
        return self.server.recv(8192).decode().removesuffix("\0")

    def think(self, *messages):
        self.send(*messages, "(think)")
        return self.answer()

    def settle(self):
        """Returns once the player has dealt with all that came before."""
        assert self.think() == "(done)"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.setattr(sessions, "NUDGE", 0.0)  # never, unless a test says otherwise
    made = []
    yield lambda **options: made.append(Script(**options)) or made[-1]
    for each in made:
        each.server.close()
        with contextlib.suppress(ConnectionError):
            each.link.send("(done)")  # the closed port's refusal ends the session
        each.thread.join(10)
        each.link.socket.close()


def test_parameters_come_from_the_server(script):
    assert script().ctx.params.ball_decay == 0.9


def test_doubled_late_and_reordered_datagrams_make_one_step_each(script):
    s = script()
    assert s.think(body(1), body(1), SEE.format(1, 5)) == "(turn_neck 1)(done)"
    assert s.think(SEE.format(1, 5), SEE.format(2, 5), body(2), body(1)) == "(turn_neck 2)(done)"
    assert s.think(body(2), body(3), SEE.format(2, 5)) == "(turn_neck 3)(done)"
    s.settle()
    assert s.steps == [(1, True, True), (2, True, True), (3, False, True)]


def test_steps_go_on_while_the_clock_stands(script):
    s = script()
    answers = [s.think(body(7, necks)) for necks in (0, 1, 1, 1, 2)]
    assert [answer != "(done)" for answer in answers] == [True, True, False, True, True]


def test_a_player_who_is_behind_skips_to_the_newest_step(script):
    s = script()
    assert s.think(body(1), SEE.format(2, 5), body(3)) == "(turn_neck 3)(done)"
    s.settle()
    assert s.steps == [(1, False, False), (3, False, True)]


def test_a_lost_think_and_a_lost_done_do_not_stall_the_match(script, monkeypatch):
    monkeypatch.setattr(sessions, "NUDGE", 0.02)
    s = script()
    s.send(body(1))
    while s.answer() != "(turn_neck 1)(done)":
        pass
    assert s.answer() == "(done)"


def test_he_answers_a_whole_step_before_he_is_asked_and_only_once(script):
    s = script()
    s.settle()
    s.send(body(1), SEE.format(1, 5))
    assert s.answer() == "(turn_neck 1)(done)"
    assert s.think("(think)", body(2)) == "(turn_neck 2)(done)"


@pytest.mark.parametrize("synch", [True, False])
@pytest.mark.parametrize("closed", [True, False])
def test_he_stops_when_the_server_is_gone(script, monkeypatch, synch, closed):
    monkeypatch.setattr(sessions, "NUDGE", 0.02)
    monkeypatch.setattr(sessions, "SILENCE", 1000 if closed else 0.1)
    s = script(synch=synch)
    if closed:
        s.server.close()
    s.thread.join(10)
    assert not s.thread.is_alive()


def test_strangers_and_rubbish_are_ignored(script):
    s = script()
    with udp() as stranger:
        stranger.sendto(b"(hear 1 referee time_over)\0", s.link.socket.getsockname())
    assert s.think("", "(", "(see", "\xff" * 4000, '(hear 1 self "hi")', body(1)) == "(turn_neck 1)(done)"
    assert s.ctx.mode == Mode.BEFORE_KICK_OFF


def test_an_overtaken_call_is_dropped(script):
    s = script()
    s.think("(hear 9 referee play_on)", "(hear 5 referee kick_in_r)", body(9))
    assert s.ctx.mode == Mode.PLAY_ON


@pytest.mark.parametrize(
    ("heard", "steps", "mode", "ours"),
    [
        ("goal_l_1", 6, Mode.KICK_OFF, False),
        ("offside_r", 6, Mode.FREE_KICK, True),
        ("back_pass_l", 6, Mode.INDIRECT_FREE_KICK, False),
        ("before_kick_off", 6, Mode.KICK_OFF, True),
        ("kick_in_r", 100, Mode.KICK_IN, False),
        ("kick_in_r", 108, Mode.PLAY_ON, False),
    ],
)
def test_a_running_clock_gives_a_lost_call_away(script, heard, steps, mode, ours):
    s = script()
    s.send(f"(hear 1 referee {heard})")
    for time in range(1, steps + 1):
        s.think(body(time), SEE.format(time, 10))
    s.settle()
    assert (s.ctx.mode, s.ctx.mode_is_ours) == (mode, ours)


def test_a_ball_that_rolls_away_ends_a_restart(script):
    s = script(habit=lambda ctx: None)
    s.send("(hear 1 referee free_kick_r)")
    for time in range(1, 17):
        s.think(body(time), SEE.format(time, 10 + 2 * max(0, time - 8)))
    s.settle()
    assert s.ctx.mode == Mode.PLAY_ON


def test_a_goalie_is_kept_to_his_two_moves(script):
    s = script(habit=lambda ctx: ctx.act.move((-40, 0)))
    s.send("(hear 1 referee goalie_catch_ball_l)", "(hear 1 referee free_kick_l)")
    assert [s.think(body(time)) for time in (1, 2, 3)] == ["(move -40 0)(done)"] * 2 + ["(done)"]
    assert s.think("(hear 4 referee goal_l_1)", body(4)) == "(move -40 0)(done)"


def test_a_successor_knows_the_score_and_the_mode(script):
    lifeline = Lifeline()
    script(lifeline=lifeline).think("(hear 1 referee goal_r_3)", "(hear 2 referee kick_off_l)", body(2))
    successor = script(lifeline=lifeline)
    successor.think(body(3))
    assert (successor.ctx.score, successor.ctx.mode) == ((0, 3), Mode.KICK_OFF)


def test_a_full_journal_keeps_the_latest():
    lifeline = Lifeline()
    for count in range(JOURNAL_SIZE // 1000 + 2):
        lifeline.note(f"{count:999}")
    assert [int(note) for note in lifeline.recall()] == [count - 1, count]


def test_a_full_disk_does_not_stop_play(script, caplog):
    class Recorder:
        def notice(self, notice):
            pass

        def step(self, senses, command):
            raise OSError(errno.ENOSPC, "No space left on device")

    s = script(observe=lambda _: Recorder())
    assert [s.think(body(time)) for time in (1, 2)] == ["(turn_neck 1)(done)", "(turn_neck 2)(done)"]
    assert caplog.text.count("No space left") == 1


def test_a_greeting_with_holes_is_asked_for_again(monkeypatch):
    monkeypatch.setattr(links, "GREETING", 0.2)
    whole = ["(server_param (half_time 7))", "(player_param (player_types 1))", "(player_type (id 0)(kick_rand 1))"]
    with udp() as door, udp() as private, ThreadPoolExecutor() as pool:
        door.settimeout(10)
        joining = pool.submit(join, Seat(*door.getsockname(), "Us", 5))
        for asked, told in [
            (b"(init Us (version 19))\0", ["(init r 6 before_kick_off)", *whole[:2]]),
            (b"(reconnect Us 6)\0", ["(reconnect r before_kick_off)", *whole[1:]]),
        ]:
            request, client = door.recvfrom(100)
            assert request == asked
            for message in told:
                private.sendto(message.encode() + b"\0", client)
        link = joining.result()
        assert (link.side, link.seat.number, link.greeting) == ("r", 6, whole)
        link.leave()
