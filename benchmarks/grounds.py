"""Where a drill is played: on the simulator, or on rcssserver through its trainer port."""

import contextlib
import socket
from collections.abc import Iterator, Mapping
from typing import Protocol

from benchmarks.server import TRAINING, rcssserver
from playbook.commands import Command
from playbook.modes import LEFT, Mode
from playbook.params import Params
from playbook.protocol.messages import TimedCall, read_message
from playbook.protocol.wire import RARE, THINK, Wire, take, write_command
from playbook.runtime.link import Seat, join
from playbook.runtime.session import bytes_of, params_of
from playbook.senses import Notice, Senses
from playbook.sim.field import number_of, side_of
from playbook.sim.simulator import Simulator
from playbook.snapshot import TEAM_SIZE, Snapshot
from playbook.testing.placing import At, place

KEEPER, ME, MATE, RIVAL = 0, 1, 2, TEAM_SIZE + 1  # the indices of those who take part
NAMES = ("Left", "Right")


class Ground(Protocol):
    params: Params
    state: Snapshot
    senses: Mapping[int, Senses] | list[Senses]  # straight after `set_up`, `truth` is filled in

    def set_up(self, ball: At, players: Mapping[int, At]) -> None: ...

    def step(self, commands: Mapping[int, Command]) -> list[Notice]: ...


class SimulatorGround:
    """It draws new player types for every 50 situations."""

    def __init__(self) -> None:
        self.count = 0

    def set_up(self, ball: At, players: Mapping[int, At]) -> None:
        if self.count % 50 == 0:
            self.sim = Simulator(Params(use_offside=False, half_time=10_000, ball_stuck_area=0.0), seed=self.count)
            self.params, self.state, self.senses = self.sim.params, self.sim.state, self.sim.senses
        self.count += 1
        sim = self.sim
        sim.set_mode(Mode.DROP_BALL)
        place(sim.state, sim.params, ball, players)
        for index in players:
            athlete = sim.field.athletes[index]
            athlete.frozen, athlete.tackle_expires, athlete.catch_ban = False, 0, 0
            sim.field.refresh(sim.field.players[index])
        sim.sense()
        for index in players:
            sim.senses[index].truth = sim.truth()

    def step(self, commands: Mapping[int, Command]) -> list[Notice]:
        for index, command in commands.items():
            self.sim.commands[index] = command
        return self.sim.step()


class ServerGround:
    """Five players and a trainer. The server's fullstate is the referee's view; players get it only at the start."""

    def __init__(self, port: int, trainer: socket.socket) -> None:
        seats = {i: Seat("127.0.0.1", port, NAMES[i // TEAM_SIZE], number_of(i)) for i in (0, 1, 2, RIVAL - 1, RIVAL)}
        self.links = {index: join(seat) for index, seat in seats.items()}
        self.params, self.trainer = params_of(self.links[ME]), trainer
        self.wires = {index: Wire(synch=True) for index in seats}
        self.senses = {index: wire.senses for index, wire in self.wires.items()}
        self.state = self.senses[ME].truth
        for index, wire in self.wires.items():
            wire.reader.side, wire.reader.name = side_of(index), seats[index].name.encode()
            self.links[index].socket.settimeout(20.0)
        trainer.settimeout(20.0)
        trainer.sendto(b"(init (version 19))\0", ("127.0.0.1", port + 1))
        trainer.connect(trainer.recvfrom(8192)[1])
        self._order("(start)")
        while self.state.time < 3:
            self.step({})
            self._drain()

    def _drain(self) -> None:
        """Steps went by while the others joined: skip to the newest."""
        for link in self.links.values():
            link.socket.setblocking(False)
            with contextlib.suppress(BlockingIOError):
                while link.socket.recv(8192):
                    pass
            link.socket.settimeout(20.0)

    def _order(self, text: str) -> None:
        self.trainer.send(text.encode() + b"\0")
        while not (answer := self.trainer.recv(8192)).startswith(b"(ok"):
            if answer.startswith((b"(error", b"(warning")):
                raise RuntimeError(f"the server answered {text} with {answer!r}")

    def set_up(self, ball: At, players: Mapping[int, At]) -> None:
        self._order("(change_mode play_on)")
        self._order("(move (ball) 0 30 0 0 0)")
        for _ in range(self.params.tackle_cycles):  # freezes and catch bans run out
            self.step({})
        for index, link in self.links.items():
            at = players.get(index, At(-3.0 * number_of(index) * side_of(index) - 40.0, -38.0))
            body = at.body if at.body is not None else 0.0 if side_of(index) == LEFT else 180.0
            who = f"{link.seat.name} {link.seat.number}"
            self._order(f"(change_player_type {who} {at.type})")
            self._order(f"(move (player {who}) {at.x} {at.y} {body} {at.vel[0]} {at.vel[1]})")
        self._order("(recover)")
        self._order(f"(move (ball) {ball.x} {ball.y} 0 {ball.vel[0]} {ball.vel[1]})")
        self.step({})

    def step(self, commands: Mapping[int, Command]) -> list[Notice]:
        for index, wire in self.wires.items():
            size = write_command(wire, commands.get(index) or Command())
            self.links[index].socket.send(bytes_of(wire.sent)[:size])
        calls: list[Notice] = []
        for index, wire in self.wires.items():
            inbox = bytes_of(wire.received)
            while (kind := take(wire, size := self.links[index].socket.recv_into(inbox, 8192))) != THINK:
                if kind == RARE and index == ME:
                    message = read_message(bytes(inbox[: size - 1]).decode("latin-1"), "l")
                    calls += [message.call] if isinstance(message, TimedCall) else []
            wire.senses.has_truth = False
        return calls


@contextlib.contextmanager
def server_ground(port: int) -> Iterator[ServerGround]:
    options = f"{TRAINING} coach_w_referee=true use_offside=false half_time=10000"
    with rcssserver(port, options), socket.socket(type=socket.SOCK_DGRAM) as trainer:
        yield ServerGround(port, trainer)
