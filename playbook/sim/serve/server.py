"""The sockets and the clock."""

import contextlib
import os
import random
import selectors
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from typing import Any

from playbook.errors import PlaybookError
from playbook.modes import LEFT, NEUTRAL, RIGHT, SIDE_LETTERS, Mode
from playbook.protocol.text import MAX_DATAGRAM, Text
from playbook.sim.coaching import Touchline
from playbook.sim.field import INDICES, number_of, side_of
from playbook.sim.player_types import draw_types
from playbook.sim.serve import text
from playbook.sim.serve.client import Address, Client, Refusal
from playbook.sim.serve.coaches import admit_coach, admit_trainer
from playbook.sim.serve.logs import Logs
from playbook.sim.serve.monitors import admit_monitor
from playbook.sim.serve.options import Options
from playbook.sim.serve.players import PlayerClient, admit_player
from playbook.sim.simulator import Simulator
from playbook.snapshot import PLAYERS, TEAM_SIZE

MAX_CLIENTS = 128
IDLE_STEP = 0.05  # seconds that a synchronous step lasts at least while the server waits for people
PATIENCE, MAX_TIMEOUTS = 1.25, 20  # seconds of waiting for (done), and how many such waits in a row are borne

Door = Callable[["Server", str, Address], Client]


def _admit_player_or_monitor(server: "Server", message: str, address: Address) -> Client:
    return (admit_monitor if message.startswith("(dispinit") else admit_player)(server, message, address)


class Server:
    """Use it in a `with` block, which holds the ports and finishes the logs."""

    def __init__(self, options: Options, host: str = "127.0.0.1") -> None:
        self.options, self.host = options, host
        self.seed = random.randrange(2**31) if options.seed is None else options.seed
        if options.number("random_seed") >= 0:
            draw_types(options.params, random.Random(f"types {options.number('random_seed')}"))
        self.sim = sim = Simulator(options.params, self.seed)
        sim.referee.on_duty = not options.number("coach") or bool(options.number("coach_w_referee"))
        sim.state.score[:] = options.number("start_goal_l"), options.number("start_goal_r")
        for player in sim.field.players:
            player.flags = 0
        self.touchline = Touchline(sim.state)
        self.names = ("", "")
        self.clients: list[Client] = []
        self.seats: dict[int, PlayerClient] = {}  # by index: whoever had the shirt last
        self.goalies: set[int] = set()
        self.arrivals: list[int] = []  # whose body commands have come in this step, in order
        self.awaited: set[Client] = set()
        self.running = True
        self.page = Text()
        self._shared: dict[object, str] = {}
        self._waited = self._lined_up = self._timeouts = 0
        self._started: set[int] = set()
        self._stack = contextlib.ExitStack()

    def __enter__(self) -> "Server":
        with contextlib.ExitStack() as stack:
            self._selector = stack.enter_context(selectors.DefaultSelector())
            doors = {"port": _admit_player_or_monitor, "coach_port": admit_trainer, "olcoach_port": admit_coach}
            for name, door in doors.items():
                port, sock = self.options.number(name), socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
                stack.enter_context(sock).setblocking(False)
                try:
                    sock.bind((self.host, port))
                except (OSError, TypeError) as error:
                    raise PlaybookError(f"cannot listen on {self.host}:{port} (server::{name}): {error}") from error
                self._selector.register(sock, selectors.EVENT_READ, door)
            self.logs = Logs(self.sim, self.options, stack)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        with self._stack:
            self.logs.name_after(self.names)
            for client in self.clients:
                client.socket.close()

    # Who is who.

    @property
    def players(self) -> list[PlayerClient]:
        return [player for player in self.seats.values() if not player.gone]

    def side_named(self, name: str) -> int:
        return LEFT if name == self.names[0] else RIGHT if name == self.names[1] else NEUTRAL

    def player_named(self, team: str, number: str) -> int | None:
        if (side := self.side_named(team)) and 1 <= int(number) <= TEAM_SIZE:
            index = INDICES[side][int(number) - 1]
            return index if index in self.seats else None
        return None

    def drop(self, client: Client) -> None:
        if client in self.clients:
            client.gone = True
            self.clients.remove(client)
            self.awaited.discard(client)
            self._selector.unregister(client.socket)
            client.close()

    # What clients set off.

    def once_a_step(self, write: Callable[..., str], *args: Any) -> str:
        if write not in self._shared:
            self._shared[write] = write(*args)
        return self._shared[write]

    def overhear(self, index: int, said: str) -> None:
        message = f'(hear {self.sim.state.time} {text.player_name(self.sim, index, self.names)} "{said}")'
        for client in self.clients:
            if client.overhears:
                client.send(message)

    def tell_of_types(self, client: Client) -> None:
        for index, player in self.sim.field.present(NEUTRAL):
            if player.type:
                client.hear_of_change(index, player.type)

    def announce_type(self, index: int, kind: int) -> None:
        self.logs.line(f"(change_player_type {SIDE_LETTERS[side_of(index)]} {number_of(index)} {kind})")
        for client in self.clients:
            client.hear_of_change(index, kind)

    def kick_off(self) -> None:
        sim = self.sim
        if sim.state.mode == Mode.BEFORE_KICK_OFF:
            if sim.state.time == 0:
                for index, kind in sim.bench.fill(LEFT) + sim.bench.fill(RIGHT):
                    self.announce_type(index, kind)
            sim.kick_off()

    def set_mode(self, mode: Mode, side: int) -> None:
        self.sim.set_mode(mode, side)
        self._announce_calls()

    def _announce_calls(self) -> None:
        for call in self.sim.announcements:
            self.logs.line(f"(referee {call.text})", (call.time, call.stoppage))
            for client in self.clients:
                client.hear_referee(call.time, call.text)

    # The sockets.

    def listen(self, seconds: float) -> None:
        """Wait at most that long for datagrams, and take one from each socket that has any."""
        for key, _ in self._selector.select(seconds):
            if isinstance(key.data, Client):
                self._read(key.data)
            else:
                with contextlib.suppress(OSError):
                    self._answer_door(key.fileobj, key.data)  # type: ignore[arg-type]

    def _answer_door(self, sock: socket.socket, door: Door) -> None:
        datagram, address = sock.recvfrom(MAX_DATAGRAM)
        message = datagram.partition(b"\0")[0].decode("latin-1")
        try:
            if known := next((client for client in self.clients if client.address == address), None):
                known.send("(error only_init_allowed_on_init_port)")
                return
            if len(self.clients) >= MAX_CLIENTS and message.startswith("(dispinit"):
                raise Refusal("no_more_monitor")
            client = door(self, message, address)
        except Refusal as refusal:
            sock.sendto(f"{refusal}\0".encode(), address)
            return
        self.clients.append(client)
        self._selector.register(client.socket, selectors.EVENT_READ, client)
        self._note(client, message)

    def _note(self, client: Client, message: str) -> None:
        if client.label:
            self.logs.line(f"Recv {client.label}: {message if message.isprintable() else ' '.join(message.split())}")

    def _read(self, client: Client) -> None:
        try:
            datagram, ended, _ = client.socket.recv(MAX_DATAGRAM).partition(b"\0")
        except BlockingIOError:
            return
        except OSError:
            client.gone = True
        else:
            if not datagram and not ended:
                return
            if not ended and client.label:
                client.send("(warning message_not_null_terminated)")
            self._note(client, datagram.decode("latin-1"))
            try:
                client.receive(datagram)
            except Refusal as refusal:
                client.send(str(refusal))
        if client.gone:
            self.drop(client)

    # The clock.

    def run(self) -> None:
        """Serve until `running` is cleared or, in auto mode, until the match is over."""
        due = time.monotonic()
        period = self.sim.params.simulator_step * self.options.number("slow_down_factor") / 1000.0
        while self.running:
            if self.sim.params.synch_mode:
                self._wait_for_thinkers()
            else:
                due = max(due + period, time.monotonic() + 0.5 * period)
                self._listen_until(due)
            self.step()

    def _listen_until(self, moment: float) -> None:
        while self.running and (left := moment - time.monotonic()) > 0.0:
            self.listen(min(left, IDLE_STEP))

    def _wait_for_thinkers(self) -> None:
        began, state = time.monotonic(), self.sim.state
        self.awaited = {client for client in self.clients if client.thinks}
        for client in self.clients:
            if client.thinks:
                client.send("(think)")
        self._drop_the_gone()
        self.listen(0.0)
        while self.running and self.awaited and (left := began + PATIENCE - time.monotonic()) > 0.0:
            self.listen(min(left, IDLE_STEP))
        self._timeouts = self._timeouts + 1 if self.awaited and state.time else 0
        if self._timeouts > MAX_TIMEOUTS:
            late = ", ".join(sorted(client.label for client in self.awaited))
            raise PlaybookError(f"no (done) from {late} for {self._timeouts} steps in a row; giving up")
        resting = state.mode in (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER) and not self.options.number("auto_mode")
        if state.time == 0 or resting:
            self._listen_until(began + IDLE_STEP)

    def step(self) -> None:
        sim = self.sim
        self._start_teams()
        if self.options.number("auto_mode"):
            self._run_automatically()
        for side, message in self.touchline.due():
            coach = "online_coach_left" if side == LEFT else "online_coach_right"
            for player in self.players:
                if player.side == side:
                    player.send(
                        f"(hear {sim.state.time} {coach} {message if player.knows_clang else '(unsupported_clang)'})"
                    )
        sim.step(self.arrivals)
        self.arrivals.clear()
        self._shared.clear()
        self._announce_calls()
        self.logs.frame(self.names)
        for client in self.clients:
            client.report()
        self._drop_the_gone()

    def _drop_the_gone(self) -> None:
        for client in [client for client in self.clients if client.gone]:
            self.drop(client)

    def _run_automatically(self) -> None:
        state, number = self.sim.state, self.options.number
        if state.mode == Mode.TIME_OVER:
            self._waited += 1
            self.running &= self._waited < number("game_over_wait")
        elif state.mode != Mode.BEFORE_KICK_OFF:
            self._waited = self._lined_up = 0
        elif state.time > 0 or len(self.players) == PLAYERS:
            self._lined_up += 1
            if self._lined_up >= number("kick_off_wait"):
                self.kick_off()
        else:
            self._waited += 1
            if self._waited >= number("connect_wait"):
                self.kick_off()

    def _start_teams(self) -> None:
        """Run `team_l_start`, and `team_r_start` once the left team is here."""
        for side, letter in SIDE_LETTERS.items():
            command = self.options.text(f"team_{letter}_start")
            if command and side not in self._started and (side == LEFT or self.names[0]):
                self._started.add(side)
                self._stack.callback(_stop, subprocess.Popen(command, shell=True, start_new_session=True))


def _stop(team: "subprocess.Popen[bytes]") -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(team.pid, signal.SIGINT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            team.wait(2.0)
        os.killpg(team.pid, signal.SIGKILL)
    team.wait()
