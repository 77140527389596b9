"""The connections of the online coaches and of the trainer."""

import re
from typing import TYPE_CHECKING

from playbook.commands import SAY_ALPHABET
from playbook.kernels.maths import wrap
from playbook.modes import LEFT, MODES_BY_NAME, NEUTRAL, RIGHT, SIDE_LETTERS, Mode
from playbook.pitch import HALF_LENGTH, HALF_WIDTH
from playbook.sim.coaching import FREEFORM, KINDS, MAX_FREEFORM
from playbook.sim.field import INDICES, number_of
from playbook.sim.serve import text
from playbook.sim.serve.client import NAME, NUMBER, VERSIONS, Address, Client, Refusal
from playbook.sim.serve.players import type_message
from playbook.snapshot import Flag

if TYPE_CHECKING:
    from playbook.sim.serve.server import Server

_VERSION = r"\s*\(version\s+(\d{1,3})(?:\.\d*)?\s*\)\s*\)\s*"
_COACH_INIT = re.compile(rf"\(init\s+({NAME})(?:\s+[-+\w]{{1,127}})?{_VERSION}", re.ASCII)
_TRAINER_INIT = re.compile(rf"\(init{_VERSION}", re.ASCII)
_COMMAND = re.compile(r"\s*\((\w+)\s*(.*)\)", re.DOTALL)
_FREEFORM = re.compile(rf'\(freeform\s+"([{re.escape(SAY_ALPHABET)}]*)"\s*\)')
_MOVE = re.compile(rf'\((?:ball|player\s+"?({NAME})"?\s+(\d\d?))\s*\)((?:\s+{NUMBER}){{2,5}})', re.ASCII)
_SUBSTITUTION = re.compile(rf'(?:"?({NAME})"?\s+)?(\d\d?)\s+(-?\d{{1,4}}|goalie)', re.ASCII)


def _parsed(pattern: re.Pattern[str], message: str) -> re.Match[str]:
    if not (match := pattern.fullmatch(message)):
        raise Refusal("illegal_command_form")
    return match


def _version(word: str) -> int:
    if int(word) not in VERSIONS:
        raise Refusal("illegal_client_version")
    return int(word)


def admit_coach(server: "Server", message: str, address: Address) -> "CoachClient":
    match = _parsed(_COACH_INIT, message)
    if not (side := server.side_named(match[1])):
        raise Refusal("no_such_team")
    if any(isinstance(client, CoachClient) and client.side == side for client in server.clients):
        raise Refusal("already_have_coach")
    return CoachClient(server, address, _version(match[2]), side)


def admit_trainer(server: "Server", message: str, address: Address) -> "TrainerClient":
    if not server.options.number("coach") and not server.options.number("coach_w_referee"):
        raise Refusal("connected_offline_coach_without_coach_mode")
    if any(isinstance(client, TrainerClient) for client in server.clients):
        raise Refusal("already_have_offline_coach")
    return TrainerClient(server, address, _version(_parsed(_TRAINER_INIT, message)[1]))


class Onlooker(Client):
    """A coach of either kind. The command `(name words)` is the method `do_name`, which gives the answer."""

    overhears = True

    def receive(self, datagram: bytes) -> None:
        if not (match := _COMMAND.match(datagram.decode("latin-1"))):
            raise Refusal("illegal_command_form")
        if (method := getattr(self, f"do_{match[1]}", None)) is None:
            raise Refusal("unknown_command")
        if answer := method(match[2].strip()):
            self.send(answer)

    def report(self) -> None:
        if self.thinks:
            view = self.server.once_a_step(text.overview, self.sim, self.server.names)
            self.send(f"(see_global {self.sim.state.time} {view})")

    def hear_referee(self, time: int, text: str) -> None:
        if self.overhears:
            super().hear_referee(time, text)

    def _switch(self, words: str) -> bool:
        if (word := words.partition(")")[0]) not in ("on", "off"):
            raise Refusal("illegal_mode")
        return word == "on"

    def do_done(self, words: str) -> None:
        self.server.awaited.discard(self)

    def do_bye(self, words: str) -> None:
        self.gone = True

    def do_eye(self, words: str) -> str:
        self.thinks = self._switch(words)
        if not self.thinks:
            self.server.awaited.discard(self)
        return f"(ok eye {'on' if self.thinks else 'off'})"

    def do_look(self, words: str) -> str:
        return f"(ok look {self.sim.state.time} {text.overview(self.sim, self.server.names)})"

    def do_team_names(self, words: str) -> str:
        teams = "".join(f" (team {side} {name})" for side, name in zip("lr", self.server.names, strict=True) if name)
        return f"(ok team_names{teams})"

    def do_check_ball(self, words: str) -> str:
        (x, y), size = self.sim.field.spot, self.sim.params.ball_size
        where = "in_field" if abs(x) <= HALF_LENGTH + size and abs(y) <= HALF_WIDTH + size else "out_of_field"
        if 0.0 <= abs(x) - HALF_LENGTH - size <= 2.44 and abs(y) <= 0.5 * self.sim.params.goal_width:
            where = "goal_l" if x < 0.0 else "goal_r"
        return f"(ok check_ball {self.sim.state.time} {where})"

    def do_compression(self, words: str) -> str:
        return "(warning compression_unsupported)"

    def _make_goalie(self, index: int, side: int) -> None:
        server = self.server
        if self.sim.state.mode == Mode.PLAY_ON:
            raise Refusal("cannot_change_goalie_while_playon", "warning")
        if any(player.flags & Flag.GOALIE for _, player in self.sim.field.present(side)):
            raise Refusal("goalie_already_assigned", "warning")
        server.goalies.difference_update(INDICES[side])
        server.goalies.add(index)
        self.sim.field.players[index].flags |= Flag.GOALIE
        for client in server.clients:
            if client.label:
                client.send(f"(change_player_type {SIDE_LETTERS[side]} {number_of(index)} goalie)")

    def _substitute(self, team: str, number: str, kind: str, ruled: bool) -> None:
        index = self.server.player_named(team, number)
        if index is None:
            raise Refusal("no_such_player", "warning")
        if kind == "goalie":
            self._make_goalie(index, self.server.side_named(team))
        elif not 0 <= int(kind) < self.sim.params.player_types:
            raise Refusal("out_of_range_player_type")
        elif ruled and (objection := self.sim.bench.objection(index, int(kind))):
            raise Refusal(objection, "warning")
        else:
            self.sim.change_type(index, int(kind))
            self.server.announce_type(index, int(kind))


class CoachClient(Onlooker):
    def __init__(self, server: "Server", address: Address, version: int, side: int) -> None:
        super().__init__(server, address, version)
        self.side, self.team = side, server.names[side == RIGHT]
        self.label = f"{self.team}_Coach"
        self.send(f"(init {SIDE_LETTERS[side]} ok)")
        self.send_parameters()
        server.tell_of_types(self)

    def hear_of_change(self, index: int, kind: int) -> None:
        self.send(type_message(index, kind, self.side))

    def do_change_player_type(self, words: str) -> str:
        _, number, kind = _parsed(_SUBSTITUTION, words).groups()
        self._substitute(self.team, number, kind, ruled=True)
        return f"(ok change_player_type {number} {kind})"

    def do_say(self, words: str) -> str:
        kind = words.lstrip("( ").partition(" ")[0]
        freeform = _FREEFORM.fullmatch(words)
        if kind not in KINDS or (kind == FREEFORM and not freeform) or words.count("(") + words.count(")") < 2:
            raise Refusal("could_not_parse_say")
        if freeform and len(freeform[1]) > MAX_FREEFORM:
            raise Refusal("message_too_long")
        if objection := self.server.touchline.say(self.side, words, kind):
            raise Refusal(objection, "warning" if objection.startswith("cannot") else "error")
        return "(ok say)"

    def do_team_graphic(self, words: str) -> str:
        if not (tile := re.match(r"\((\d\d?) (\d) ", words)):
            raise Refusal("illegal_command_form")
        if self.sim.state.mode != Mode.BEFORE_KICK_OFF:
            raise Refusal("only_before_kick_off", "warning")
        return f"(ok team_graphic {tile[1]} {tile[2]})"


class TrainerClient(Onlooker):
    label = "Coach"
    overhears = False

    def __init__(self, server: "Server", address: Address, version: int) -> None:
        super().__init__(server, address, version)
        self.send("(init ok)")
        self.send_parameters()

    def do_ear(self, words: str) -> str:
        self.overhears = self._switch(words)
        return f"(ok ear {'on' if self.overhears else 'off'})"

    def do_start(self, words: str) -> str:
        self.server.kick_off()
        return "(ok start)"

    def do_change_mode(self, words: str) -> str:
        if words not in MODES_BY_NAME:
            raise Refusal("illegal_mode")
        self.server.set_mode(*MODES_BY_NAME[words])
        return "(ok change_mode)"

    def do_recover(self, words: str) -> str:
        for _, player in self.sim.field.present(NEUTRAL):
            self.sim.field.refresh(player)
        return "(ok recover)"

    def do_say(self, words: str) -> str:
        said = words.replace('"', "")
        for player in self.server.players:
            player.send(f'(hear {self.sim.state.time} coach "{said}")')
        return "(ok say)"

    def do_change_player_type(self, words: str) -> str:
        team, number, kind = _parsed(_SUBSTITUTION, words).groups()
        if self.server.side_named(team or "?") not in (LEFT, RIGHT):
            raise Refusal("no_team_found", "warning")
        self._substitute(team, number, kind, ruled=False)
        return f"(ok change_player_type {team} {number} {kind})"

    def do_move(self, words: str) -> str:
        team, number, numbers = _parsed(_MOVE, words).groups()
        x, y, *rest = map(float, numbers.split())
        field = self.sim.field
        if len(rest) == 2 or max(map(abs, (x, y, *rest))) > 1000.0:
            raise Refusal("illegal_command_form")
        if team is None:
            field.place_ball(x, y)
            field.ball.vx, field.ball.vy = rest[1:] or (0.0, 0.0)
        elif (index := self.server.player_named(team, number)) is None:
            raise Refusal("illegal_object_form")
        else:
            player = field.players[index]
            player.x, player.y, player.body = x, y, wrap(rest[0]) if rest else player.body
            player.vx, player.vy = rest[1:] or (player.vx, player.vy)
            field.collide()
        return "(ok move)"
