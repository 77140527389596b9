"""Drawing the player types, and the rules on who may use which."""

import random

from playbook.modes import SHOOT_OUT, Mode
from playbook.params import Params, PlayerType
from playbook.sim.field import INDICES, Field, side_of
from playbook.snapshot import Flag

SLOWEST = 0.75  # no type's top speed is lower


def draw_type(base: PlayerType, max_dash_power: float, rng: random.Random) -> PlayerType:
    """Each gain has its price. The values are cut to the six digits that the server sends."""
    for _ in range(1000):
        kind = base.copy()
        glide, dash, reach = rng.uniform(-0.1, 0.1), rng.uniform(-0.0012, 0.0008), rng.uniform(-0.1, 0.1)
        reserve = rng.uniform(0.0, 50.0)
        for name, change in {
            "player_decay": glide,
            "inertia_moment": 25.0 * glide,
            "dash_power_rate": dash,
            "stamina_inc_max": -6000.0 * dash,
            "kickable_margin": reach,
            "kick_rand": reach,
            "extra_stamina": reserve,
            "effort_max": -0.004 * reserve,
            "effort_min": -0.004 * reserve,
            "catchable_area_l_stretch": rng.uniform(0.0, 0.3),
        }.items():
            setattr(kind, name, float(f"{max(0.0, getattr(base, name) + change):.6g}"))
        speed = max_dash_power * kind.dash_power_rate * kind.effort_max / (1.0 - kind.player_decay)
        if SLOWEST < speed < kind.player_speed_max:
            return kind
    return base.copy()


def draw_types(params: Params, rng: random.Random) -> None:
    """Fill in types 1 and up, unless some are already given."""
    rows = range(1, params.player_types)
    if all(params.types[row] == PlayerType() for row in rows):
        for row in rows:
            params.types[row] = draw_type(params.types[0], params.max_dash_power, rng)


class Bench:
    """Who has been given which type."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.chosen: dict[int, int] = {}  # by player index
        self.retired: list[tuple[int, int]] = []  # (side, type) of those who were taken off after the start

    def _used(self, side: int, kind: int) -> int:
        return sum(self.chosen.get(index) == kind for index in INDICES[side]) + self.retired.count((side, kind))

    def objection(self, index: int, kind: int) -> str | None:
        """Why a coach may not make this change now, in the server's words."""
        state, p, side = self.field.state, self.field.params, side_of(index)
        if state.mode == Mode.PLAY_ON:
            return "cannot_sub_while_playon"
        if state.mode in SHOOT_OUT:
            return "cannot_sub_while_penalty_shootouts"
        if sum(team == side for team, _ in self.retired) >= p.subs_max:
            return "no_subs_left"
        if not 0 <= kind < p.player_types:
            return "out_of_range_player_type"
        if not self.field.players[index].flags & Flag.STANDING:
            return "no_such_player"
        if self._used(side, kind) - (state.time == 0 and self.chosen.get(index) == kind) >= p.pt_max:
            return "no_left_of_that_type" if (side, kind) in self.retired else "max_of_that_type_on_field"
        return None

    def substitute(self, index: int, kind: int) -> None:
        player = self.field.players[index]
        if self.field.state.time > 0:
            self.retired.append((side_of(index), player.type))
        player.type = self.chosen[index] = kind
        player.flags &= Flag.STANDING | Flag.GOALIE | Flag.DISCARDED
        self.field.refresh(player)

    def fill(self, side: int) -> list[tuple[int, int]]:
        """Give everybody without a type the lowest free one, the goalie first. Returns (index, type) of the changes."""
        p, changes = self.field.params, []
        for index, player in sorted(self.field.present(side), key=lambda pair: not pair[1].flags & Flag.GOALIE):
            if index not in self.chosen:
                kind = next((kind for kind in range(p.player_types) if self._used(side, kind) < p.pt_max), 0)
                if kind != player.type:
                    changes.append((index, kind))
                self.substitute(index, kind)
        return changes
