"""What a team's coach is handed each step."""

import re
from typing import NamedTuple

from playbook.commands import SAY_ALPHABET
from playbook.errors import PlanError
from playbook.kernels.belief import Belief
from playbook.kernels.scouting import Scout
from playbook.modes import OFFENCES, RESTARTS, SHOOT_OUT, Mode
from playbook.params import UNKNOWN_TYPE
from playbook.senses import Advice
from playbook.world.context import Context, Settings
from playbook.world.world import PlayerView

MAX_MESSAGES = 128
_FREEFORM = re.compile(f"[{re.escape(SAY_ALPHABET)}]{{1,126}}")
_PAUSES = OFFENCES | {Mode.GOAL, Mode.PENALTY_SETUP}  # each lasts 30 steps or more
_OUT_OF_REACH = 3.0  # metres from the ball at which a player cannot take a restart within a step


class Substitution(NamedTuple):
    number: int
    type: int


class NewGoalie(NamedTuple):
    number: int


Order = Substitution | NewGoalie | Advice


class Bench(Context):
    """The pitch without noise, as `ball`, `ours` and `theirs`. There is no intercept table, and `me` means nothing.

    The `stamina` of our players is worked out from their running, since the server does not tell it.
    """

    def __init__(self, belief: Belief, settings: Settings, seed: int | str) -> None:
        super().__init__(belief, settings, seed)
        self.scout = Scout()
        self.orders: list[Order] = []  # of this step
        self.retired: list[int] = []  # the types of those taken off since the start
        self.messages_left = MAX_MESSAGES

    def type_of(self, player: PlayerView) -> int | None:
        """An index into `params.types`; None for an opponent who has not yet run enough to give his away."""
        kind = self.belief.players[player.index].type
        return None if kind == UNKNOWN_TYPE else kind

    def capacity_of(self, player: PlayerView) -> float:
        """The stamina that one of ours can still regain in this half."""
        return self.scout.dossiers[player.index].capacity

    def recovery_of(self, player: PlayerView) -> float:
        return self.scout.dossiers[player.index].recovery

    @property
    def normal_time(self) -> int:
        """The cycle at which the last normal half ends."""
        params = self.params
        return params.nr_normal_halfs * params.half_time * 1000 // params.simulator_step

    @property
    def play_is_stopped(self) -> bool:
        """Play is stopped and cannot resume before an order arrives. Orders are taken only then."""
        mode = self.mode
        if mode in RESTARTS:
            return all(player.ball_distance > _OUT_OF_REACH for player in self.players if player.known)
        return mode == Mode.BEFORE_KICK_OFF or (mode in _PAUSES and self.mode_age < 20)

    @property
    def substitutions_left(self) -> int:
        """Changes before the first kick-off are not counted."""
        ordered = sum(isinstance(order, Substitution) for order in self.orders) if self.cycle else 0
        return 0 if self.mode in SHOOT_OUT else self.params.subs_max - len(self.retired) - ordered

    @property
    def free_types(self) -> list[int]:
        """The types that a substitute may still have."""
        used = [self.type_of(player) for player in self.players if player.is_ours] + list[int | None](self.retired)
        used += [order.type for order in self.orders if isinstance(order, Substitution)]
        return [kind for kind in range(self.params.player_types) if used.count(kind) < self.params.pt_max]

    def substitute(self, number: int, kind: int) -> None:
        """Give a player a new type and fresh legs. `type_of` shows it a step or two later, if the server agrees."""
        if number not in self.ours or not 0 <= kind < self.params.player_types:
            raise PlanError(f"substitute({number}, {kind}): there is no such player or no such type")
        if not self.play_is_stopped or self.substitutions_left <= 0:
            raise PlanError("substitute: check play_is_stopped and substitutions_left first")
        self.orders.append(Substitution(number, kind))

    def appoint_goalie(self, number: int) -> None:
        """Hand the gloves to a field player. It costs no substitution."""
        if number not in self.ours or self.ours.goalie is not None or not self.play_is_stopped:
            raise PlanError(f"appoint_goalie({number}): he must be on the pitch, the goalie not, and play stopped")
        self.orders.append(NewGoalie(number))

    def advise(self, text: str) -> None:
        """Tell all our players something. Each gets it through `Team.heed`."""
        if not _FREEFORM.fullmatch(text):
            raise PlanError(f"advise({text!r}): the server takes 1 to 126 characters of {SAY_ALPHABET!r}")
        if not self.play_is_stopped or self.messages_left <= 0:
            raise PlanError("advise: check play_is_stopped and messages_left first")
        self.messages_left -= 1
        self.orders.append(Advice(text))
