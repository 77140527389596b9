"""A player's connection."""

import logging
import re
from typing import TYPE_CHECKING

from playbook.commands import SAY_ALPHABET
from playbook.modes import LEFT, RIGHT, SIDE_LETTERS, Mode, mode_name
from playbook.protocol.command_log import COMMAND, read_command
from playbook.sim.field import INDICES, number_of, side_of
from playbook.sim.game import STANDING
from playbook.sim.serve import text
from playbook.sim.serve.client import NAME, NUMBER, VERSIONS, Address, Client, Refusal
from playbook.sim.simulator import type_change
from playbook.snapshot import Flag

if TYPE_CHECKING:
    from playbook.sim.serve.server import Server

log = logging.getLogger(__name__)

_INIT = re.compile(rf"\(init\s+({NAME})((?:\s*\((?:version\s+{NUMBER}\s*|goalie)\))*)\s*\)\s*", re.ASCII)
_RECONNECT = re.compile(rf"\(reconnect\s+({NAME})\s+(\d\d?)\s*\)\s*", re.ASCII)
_TWO, _SAYABLE = rf"{NUMBER} +{NUMBER}", f"[{re.escape(SAY_ALPHABET)}]"
_FORMS = {
    "dash": rf"{NUMBER}(?: +{NUMBER})?|(?:\((?:l|r|left|right) +{_TWO} *\) *){{1,2}}",
    "turn": NUMBER,
    "kick": _TWO,
    "long_kick": _TWO,
    "tackle": rf"{NUMBER}(?: +(?:on|off|true|false))?",
    "catch": NUMBER,
    "move": _TWO,
    "turn_neck": NUMBER,
    "change_view": "(?:narrow|normal|wide)(?: +(?:high|low))?",
    "change_focus": _TWO,
    "say": f'"{_SAYABLE}*"|[-\\w.+*/?<>]+',
    "pointto": f"{_TWO}|off",
    "attentionto": rf"off|{NAME} +\d\d?",
    "ear": rf"\((?:on|off)(?: +{NAME}){{0,2}} *\)",
    "clang": r"\(ver +\d+ +\d+ *\)",
    "compression": r"-?\d+",
    **dict.fromkeys(("synch_see", "gaussian_see", "sense_body", "score", "done", "bye"), ""),
}
_LEGAL = re.compile((r"(?:\s*\((?:" + "|".join(rf"{k}\b *(?:{v})" for k, v in _FORMS.items()) + r") *\))+\s*").encode())


def admit_player(server: "Server", message: str, address: Address) -> "PlayerClient":
    if message.startswith("(reconnect"):
        return _reconnect(server, message, address)
    if not message.startswith("(init"):
        raise Refusal("unknown_command")
    if not (match := _INIT.fullmatch(message)):
        named = re.match(rf"\(init\s+{NAME}[\s()]", message, re.ASCII)
        raise Refusal("illegal_command_form" if named else "illegal_teamname_or_too_long_teamname")
    name, goalie = match[1], "(goalie)" in match[2]
    version = int(float((re.findall(NUMBER, match[2]) or ["3"])[0]))
    side = server.side_named(name) or server.side_named("")
    if not side:
        raise Refusal("no_more_team")
    free = [index for index in INDICES[side] if index not in server.seats]
    if not free or version not in VERSIONS or (goalie and server.goalies & set(INDICES[side])):
        raise Refusal("no_more_player_or_goalie_or_illegal_client_version")
    server.names = (name, server.names[1]) if side == LEFT else (server.names[0], name)
    if goalie:
        server.goalies.add(free[0])
    log.info("A new (v%d) player (%s %d) connected.", version, name, number_of(free[0]))  # a series waits for this
    return PlayerClient(server, address, version, free[0])


def _reconnect(server: "Server", message: str, address: Address) -> "PlayerClient":
    if not (match := _RECONNECT.fullmatch(message)):
        raise Refusal("illegal_command_form")
    if server.sim.state.mode == Mode.PLAY_ON:
        raise Refusal("cannot_reconnect_while_playon")
    index = server.player_named(match[1], match[2])
    if index is None:
        raise Refusal("no_such_team_or_player")
    if server.sim.field.players[index].flags & Flag.RED_CARD:
        raise Refusal("red_carded_player")
    server.drop(server.seats[index])
    return PlayerClient(server, address, server.seats[index].version, index)


class PlayerClient(Client):
    thinks = True

    def __init__(self, server: "Server", address: Address, version: int, index: int) -> None:
        super().__init__(server, address, version)
        self.index, self.side, self.number = index, side_of(index), number_of(index)
        self.label = f"{server.names[self.side == RIGHT]}_{self.number}"
        self.player, self.command = self.sim.field.players[index], self.sim.commands[index]
        self.ears = {True: True, False: True}  # for our team and for theirs
        self.knows_clang = False
        self.player.flags = (
            self.player.flags & Flag.YELLOW_CARD | Flag.STANDING | Flag.GOALIE * (index in server.goalies)
        )
        side, mode = SIDE_LETTERS[self.side], mode_name(self.sim.state.mode, self.sim.state.mode_side)
        self.send(f"(reconnect {side} {mode})" if index in server.seats else f"(init {side} {self.number} {mode})")
        server.seats[index] = self
        self.send_parameters()
        server.tell_of_types(self)
        self.send("(ok synch_see)")

    def receive(self, datagram: bytes) -> None:
        legal = _LEGAL.match(datagram)
        for name, words in COMMAND.findall(legal[0] if legal else b""):
            self._obey(name, words.strip())
        if not legal or legal.end() < len(datagram):
            raise Refusal("illegal_command_form")

    def _obey(self, name: bytes, words: bytes) -> None:
        sim, command = self.sim, self.command
        if name == b"done":
            self.server.awaited.discard(self)
        elif name == b"say":
            if 0 < len(said := words.strip(b'"')) <= sim.params.say_msg_size:
                command.speech = said
                self.send(f'(hear {sim.state.time} self "{said.decode()}")')
                self.server.overhear(self.index, said.decode())
        elif name == b"attentionto":
            team, *number = words.decode().split()
            command.attention = int(number[0]) if number and self._is_ours(team) else -1
        elif name == b"pointto" and words == b"off":
            if not (athlete := sim.field.athletes[self.index]).arm_movable:
                athlete.arm_expires = 0
                self.player.counts.pointto += 1
        elif name == b"change_focus":
            before = command.focus_distance, command.focus_direction
            read_command(command, name, words)
            command.focus_distance += before[0]
            command.focus_direction += before[1]
        elif name in _SETTINGS:
            self._set_up(name.decode(), words.decode())
        elif not words.endswith(b"low"):
            idle = not command.body
            read_command(command, name, words)
            if idle and command.body:
                self.server.arrivals.append(self.index)

    def _is_ours(self, team: str) -> bool:
        return team in ("our", self.server.names[self.side == RIGHT], *(("l", "left"), ("r", "right"))[self.side < 0])

    def _set_up(self, name: str, words: str) -> None:
        sim = self.sim
        if name == "ear":
            switch, *rest = words.strip("() ").split()
            teams = [word for word in rest if word not in ("partial", "p", "complete", "c")]
            if not {"partial", "p"} & set(rest):
                self.ears |= dict.fromkeys(map(self._is_ours, teams) if teams else self.ears, switch == "on")
        elif name == "clang":
            self.knows_clang = True
            self.send(f"(ok clang {words})")
        elif name == "compression":
            self.send("(warning compression_unsupported)")
        elif name == "sense_body":
            self.send(text.sense_body(sim, self.index))
        elif name == "score":
            self.send("(score {} {} {})".format(sim.state.time, *sim.state.score[:: self.side]))
        elif name == "bye":
            self.gone = True
        else:
            sim.field.athletes[self.index].gaussian |= name == "gaussian_see"
            self.send(f"(ok {name})")

    def report(self) -> None:
        sim, index, server = self.sim, self.index, self.server
        if not self.player.flags & STANDING:
            self.gone = True
            return
        if index in sim.actions.refused_moves:
            self.send("(error too_many_moves)")
        self.send(text.sense_body(sim, index))
        if sim.senses[index].has_truth:
            self.send(text.fullstate(sim, index, server.once_a_step(text.everybody, sim)))
        for ours, listening in self.ears.items():
            if listening and (heard := text.speech(sim, index, ours)):
                self.send(heard)
        if sim.senses[index].saw:
            self.send(text.see(sim, index, server.names, server.page))

    def hear_of_change(self, index: int, kind: int) -> None:
        self.send(type_message(index, kind, self.side))

    def close(self) -> None:
        super().close()
        self.sim.field.bench(self.index, self.player.flags & (Flag.YELLOW_CARD | Flag.RED_CARD | Flag.DISCARDED))


_SETTINGS = {b"ear", b"clang", b"compression", b"sense_body", b"score", b"bye", b"synch_see", b"gaussian_see"}


def type_message(index: int, kind: int, side: int) -> str:
    change = type_change(index, kind, side)
    return f"(change_player_type {change.number} {kind})" if change.ours else f"(change_player_type {change.number})"
