"""A monitor's connection, in the text protocols 4 and 5."""

import re
from typing import TYPE_CHECKING

from playbook.modes import LEFT, NEUTRAL, RIGHT, SHOOT_OUT, SIDE_LETTERS, Mode, mode_name
from playbook.protocol.game_log_writer import ShowWriter, standing
from playbook.protocol.mode_numbers import MODE_NUMBERS
from playbook.sim.field import INDICES, within
from playbook.sim.serve.client import Address, Client, Refusal
from playbook.snapshot import TEAM_SIZE, Flag

if TYPE_CHECKING:
    from playbook.sim.serve.server import Server

SCALE = 16.0  # a monitor gives places in sixteenths of a metre
_COMMAND = re.compile(rb"\(disp(start|bye|foul|player|discard|card)((?: +-?\d{1,5})*)(?: +(yellow|red))? *\)\s*")
_ARGUMENTS = {b"start": 0, b"bye": 0, b"foul": 3, b"player": 5, b"discard": 2, b"card": 2}


def admit_monitor(server: "Server", message: str, address: Address) -> "MonitorClient":
    if not (match := re.fullmatch(r"\(dispinit version ([45])\)\s*", message)):
        raise Refusal("illegal_client_version")
    if 0 < server.options.number("max_monitors") <= sum(isinstance(c, MonitorClient) for c in server.clients):
        raise Refusal("no_more_monitor")
    return MonitorClient(server, address, int(match[1]))


class MonitorClient(Client):
    def __init__(self, server: "Server", address: Address, protocol: int) -> None:
        super().__init__(server, address, 19)
        self.show = ShowWriter(protocol + 1)
        self.send_parameters()

    def report(self) -> None:
        state = self.sim.state
        mode, teams = MODE_NUMBERS[mode_name(state.mode, state.mode_side)], standing(self.server.names, state)
        self.send(f"(show {state.time} (pm {mode}) (tm {teams}) {self.show(state)})")

    def hear_referee(self, time: int, text: str) -> None:
        """The mode is in every frame."""

    def receive(self, datagram: bytes) -> None:
        if not (match := _COMMAND.fullmatch(datagram)) or len(match[2].split()) != _ARGUMENTS[match[1]]:
            raise Refusal("illegal_command_form")
        name, numbers = match[1], [int(word) for word in match[2].split()]
        if name == b"start":
            self.server.kick_off()
        elif name == b"bye":
            self.gone = True
        elif name == b"foul":
            self._whistle(*numbers)
        elif numbers[0] in (LEFT, RIGHT) and 1 <= numbers[1] <= TEAM_SIZE:
            self._handle_player(name, INDICES[numbers[0]][numbers[1] - 1], numbers[2:], match[3] == b"red")

    def _whistle(self, x: int, y: int, side: int) -> None:
        if side in (LEFT, NEUTRAL, RIGHT) and self.sim.state.mode not in SHOOT_OUT:
            self.sim.field.place_ball(*within(x / SCALE, y / SCALE))
            if side:
                self.sim.referee.announce(f"foul_{SIDE_LETTERS[-side]}")
            self.server.set_mode(Mode.FREE_KICK if side else Mode.DROP_BALL, side)

    def _handle_player(self, name: bytes, index: int, place: list[int], red: bool) -> None:
        field, player = self.sim.field, self.sim.field.players[index]
        if not player.flags & Flag.STANDING:
            return
        if name == b"player":
            player.x, player.y, player.body = place[0] / SCALE, place[1] / SCALE, (place[2] + 180.0) % 360.0 - 180.0
            field.collide()
        elif name == b"card":
            self.sim.referee.book(index, 1 + red)
        else:
            field.bench(index, player.flags & Flag.YELLOW_CARD | Flag.DISCARDED)
