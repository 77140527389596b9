import contextlib
import socket

import pytest

from benchmarks.log_fidelity import replay_logs
from playbook.errors import PlaybookError
from playbook.modes import Mode
from playbook.protocol.command_log import read_command_log
from playbook.protocol.game_log import read_game_log
from playbook.sim.serve.options import read_options
from playbook.sim.serve.server import Server


def free_ports():
    with contextlib.ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3)]
        for sock in sockets:
            sock.bind(("127.0.0.1", 0))
        return [sock.getsockname()[1] for sock in sockets]


class Peer:
    """A client that lets the server run only while it speaks, so that nothing depends on timing."""

    def __init__(self, server, init, door="port"):
        self.server, self.socket = server, socket.socket(type=socket.SOCK_DGRAM)
        self.socket.setblocking(False)
        self.address = "127.0.0.1", server.options.number(door)
        self.greeting = self.ask(init)

    def ask(self, text):
        self.socket.sendto(text.encode("latin-1") + b"\0", self.address)
        self.server.listen(1.0)
        return self.read()

    def read(self):
        messages = []
        with contextlib.suppress(BlockingIOError):
            while True:
                data, self.address = self.socket.recvfrom(8192)
                messages.append(data.removesuffix(b"\0").decode("latin-1"))
        return messages


@pytest.fixture
def serve(tmp_path):
    def start(*options):
        ports = dict(zip(("port", "coach_port", "olcoach_port"), free_ports(), strict=True))
        given = ports | {"game_log_dir": f"'{tmp_path}'", "text_log_dir": tmp_path, "random_seed": 1}
        return Server(read_options([*(f"server::{name}={value}" for name, value in given.items()), *options]))

    return start


def test_the_handshake_and_its_refusals(serve):
    with serve() as server:
        keeper = Peer(server, "(init A (version 19) (goalie))")
        assert keeper.greeting[0] == "(init l 1 before_kick_off)" and len(keeper.greeting) == 22
        assert Peer(server, "(init B (version 18))").greeting[0] == "(init r 1 before_kick_off)"
        for init, word in {
            "(init C (version 19))": "no_more_team",
            "(init A (version 19) (goalie))": "no_more_player_or_goalie_or_illegal_client_version",
            "(init A (version 7))": "no_more_player_or_goalie_or_illegal_client_version",
            "(init ABCDEFGHIJKLMNOPQ (version 19))": "illegal_teamname_or_too_long_teamname",
            "(reconnect A 5)": "no_such_team_or_player",
            "\xff(((": "unknown_command",
        }.items():
            assert Peer(server, init).greeting == [f"(error {word})"]
        keeper.ask("(bye)")
        assert Peer(server, "(reconnect A 1)").greeting[0] == "(reconnect l before_kick_off)"


@pytest.mark.parametrize("bad", ["(dash nan)", "(turn 1e999)", "(kick 1)", '(say "\xe9")', "(fly)", "", "(turn 5", "x"])
def test_a_bad_command_is_refused_and_ends_its_datagram(serve, bad):
    with serve() as server:
        peer = Peer(server, "(init A (version 19))")
        assert peer.ask(bad and f"(turn_neck 30){bad}(turn 40)") == ["(error illegal_command_form)"]
        server.step()
        assert (server.sim.state.players[0].neck, server.sim.state.players[0].body) == (30 * bool(bad), 0)


def test_a_coach_substitutes_advises_and_sees(serve):
    with serve() as server:
        ours, theirs = Peer(server, "(init A (version 19))"), Peer(server, "(init B (version 19))")
        ours.ask("(clang (ver 7 8))")
        assert Peer(server, "(init C (version 19))", "olcoach_port").greeting == ["(error no_such_team)"]
        coach = Peer(server, "(init A (version 19))", "olcoach_port")
        assert coach.ask("(change_player_type 1 7)")[-1] == "(ok change_player_type 1 7)"
        assert (ours.read(), theirs.read()) == (["(change_player_type 1 7)"], ["(change_player_type 1)"])
        assert coach.ask("(eye on)") + coach.ask('(say (freeform "go (left)"))') == ["(ok eye on)", "(ok say)"]
        server.step()
        assert ours.read()[0] == '(hear 0 online_coach_left (freeform "go (left)"))'
        assert not [message for message in theirs.read() if "hear" in message]
        assert '((p "A" 1) -3 -37 0 0 0 0)' in coach.read()[0]
        server.set_mode(Mode.PLAY_ON, 0)
        assert coach.ask('(say (freeform "late"))')[-1] == "(warning cannot_say_while_playon)"


@pytest.mark.parametrize(("option", "mode"), [("coach_w_referee", Mode.GOAL), ("coach", Mode.PLAY_ON)])
def test_a_trainer_sets_the_scene(serve, option, mode):
    with serve(f"server::{option}=on") as server:
        Peer(server, "(init A (version 19))")
        trainer = Peer(server, "(init (version 19))", "coach_port")
        for command in ("(change_mode play_on)", "(move (ball) 52 0 0 2 0)", "(move (player A 1) 3 4 90)"):
            assert trainer.ask(command)[0].startswith("(ok ")
        server.step()
        player = server.sim.state.players[0]
        assert (server.sim.state.mode, player.x, player.y, player.body) == (mode, 3, 4, 90)


def test_a_monitor_starts_the_match_and_gets_frames(serve):
    with serve() as server:
        monitor = Peer(server, "(dispinit version 5)")
        monitor.ask("(dispstart)")
        server.step()
        assert monitor.read()[-1].startswith("(show 0 (pm 4) (tm null null 0 0) ((b) 0 0 0 0) ((l 1) ")


def test_auto_mode_plays_to_the_end_and_the_logs_agree_with_each_other(serve, tmp_path):
    options = "auto_mode=true connect_wait=2 kick_off_wait=2 game_over_wait=2 half_time=2 nr_extra_halfs=0"
    with serve(
        *(f"server::{o}" for o in f"{options} penalty_shoot_outs=false game_log_compression=1".split())
    ) as server:
        peers, heard = [Peer(server, f"(init {name} (version 19))") for name in "AB"], []
        while server.running:
            heard += [message for message in peers[0].read() if "referee" in message]
            peers[1].read()
            for peer in peers:
                peer.ask("(move -30 20)" if server.sim.state.mode == Mode.BEFORE_KICK_OFF else "(dash 80 10)")
            server.step()
    assert heard[0] == "(hear 0 referee kick_off_l)" and heard[-1] == "(hear 40 referee time_over)"
    (game,), (commands,) = tmp_path.glob("*-A_0-vs-B_0.rcg.gz"), tmp_path.glob("*-A_0-vs-B_0.rcl")
    assert not any(replay_logs(read_game_log(game), read_command_log(commands)).misses.values())


def test_a_taken_port_is_named(serve):
    with serve() as first, pytest.raises(PlaybookError, match=r"cannot listen on .*server::port"):
        serve(f"server::port={first.options.number('port')}").__enter__()


def test_options_as_rcssserver_takes_them():
    options = read_options(
        ["server::port=7100", "--server::synch_mode=ON", "server::effort_init=.9", "player::subs_max=5"]
    )
    assert (options.params.synch_mode, options.params.types[0].effort_max, options.params.subs_max) == (True, 0.9, 5)
    assert options.number("olcoach_port") == 7102


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("half_time=3", "not of the form"),
        ("server::halftime=3", "did you mean server::half_time"),
        ("server::half_time=long", "whole number"),
        ("server::ball_decay=nan", "a number"),
        ("server::port=70000", "between 1 and 65535"),
        ("server::wind_rand=1", "does not model"),
    ],
)
def test_a_bad_option_is_refused(option, cause):
    with pytest.raises(PlaybookError, match=cause):
        read_options([option])
