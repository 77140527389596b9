"""The coach: who gets which player type, who comes off, and what the players are told about the opponents."""

import itertools
from pathlib import Path
from typing import NamedTuple

import attrs

from playbook import AgentPart, Bench, Context, Mode, Params, PlayerView

LOGO = Path(__file__).with_name("logo.xpm")
STAND_INS = (11, 8, 7, 10, 9, 6, 5, 4, 3, 2)  # for a lost goalie: those whom the defence misses least come first
TYPE_LETTERS = "0123456789abcdefghijklmnopqrstuv"


class Talents(NamedTuple):
    """What a type offers, or how much a role cares. All are in metres, or metres a cycle."""

    speed: float = 0.0  # top speed
    burst: float = 0.0  # mean speed over three dashes from rest
    endurance: float = 0.0  # the speed that his stamina can keep up
    reach: float = 0.0  # the kickable margin
    catch: float = 0.0  # the length over which a catch is sure


GOALIE = Talents(speed=0.3, burst=1.5, reach=0.1, catch=1.5)
CENTRE_BACK = Talents(speed=1.6, burst=1.3, endurance=0.3, reach=0.5)
FULL_BACK = Talents(speed=1.2, burst=0.9, endurance=0.5, reach=0.3)
MIDFIELDER = Talents(speed=0.3, burst=0.6, endurance=0.9, reach=0.4)
WINGER = Talents(speed=1.4, burst=1.0, endurance=0.4, reach=0.4)
STRIKER = Talents(speed=1.6, burst=1.3, endurance=0.3, reach=0.5)
NEEDS = {
    1: GOALIE,
    **dict.fromkeys((2, 3), CENTRE_BACK),
    **dict.fromkeys((4, 5), FULL_BACK),
    **dict.fromkeys((6, 7, 8), MIDFIELDER),
    **dict.fromkeys((9, 10), WINGER),
    11: STRIKER,
}


def talents(params: Params, kind: int) -> Talents:
    t = params.types[kind]
    push, decay = params.max_dash_power * t.dash_power_rate * t.effort_max, t.player_decay
    speed = min(t.player_speed_max, push / (1.0 - decay))
    return Talents(
        speed=speed,
        burst=push * (3.0 + 2.0 * decay + decay**2) / 3.0,
        endurance=speed * t.stamina_inc_max / params.types[0].stamina_inc_max,
        reach=t.kickable_margin,
        catch=params.catchable_area_l * (2.0 - t.catchable_area_l_stretch),
    )


def worth(params: Params, number: int, kind: int) -> float:
    return sum(need * talent for need, talent in zip(NEEDS[number], talents(params, kind), strict=True))


def line_up(params: Params) -> dict[int, int]:
    """A type for each shirt, such that no swap, with a team-mate or with the bench, makes the team better."""
    kinds = [kind for kind in range(params.player_types) for _ in range(min(params.pt_max, len(NEEDS)))]
    table = [[worth(params, number, kind) for kind in range(params.player_types)] for number in NEEDS]
    table += [[0.0] * params.player_types] * len(kinds)  # the places on the bench
    improved = True
    while improved:
        improved = False
        for a, b in itertools.product(range(min(len(NEEDS), len(kinds))), range(len(kinds))):
            if table[a][kinds[b]] + table[b][kinds[a]] > table[a][kinds[a]] + table[b][kinds[b]] + 1e-9:
                kinds[a], kinds[b], improved = kinds[b], kinds[a], True
    return dict(zip(NEEDS, kinds, strict=False))


@attrs.define
class Coaching(AgentPart):
    spent_capacity: float = 0.03  # a player with less than this share of his stamina capacity left is exhausted...
    spent_recovery: float = 0.8  # ...as is one whose recovery has fallen below this...
    spent_stamina: float = 0.5  # ...once his stamina is below this share too
    reminder: int = 1500  # cycles after which the opponents' types are told again, in case a player missed them

    starters: dict[int, int] = attrs.field(init=False, factory=dict)
    wait_until: int = attrs.field(init=False, default=0)  # the step by which the server will have answered
    told: tuple[str, int] = attrs.field(init=False, default=("", 0))

    def field_starters(self, bench: Bench) -> None:
        self.starters = self.starters or line_up(bench.params)
        # Everybody starts as type 0, so that type is free only once the others have theirs.
        for number, kind in sorted(self.starters.items(), key=lambda pair: pair[1] == 0):
            if number in bench.ours and bench.type_of(bench.ours[number]) != kind:
                bench.substitute(number, kind)

    def is_spent(self, bench: Bench, player: PlayerView) -> bool:
        params = bench.params
        return player.stamina < self.spent_stamina * params.stamina_max and (
            0.0 <= bench.capacity_of(player) < self.spent_capacity * params.stamina_capacity
            or bench.recovery_of(player) < self.spent_recovery
        )

    def relieve(self, bench: Bench) -> None:
        """Not before the last normal half: half time refreshes everybody, and a substitute's type is a worse one."""
        halves = bench.params.nr_normal_halfs
        if bench.cycle * halves > bench.normal_time * (halves - 1) and bench.substitutions_left > 0:
            spent = [player for player in bench.ours if not player.is_goalie and self.is_spent(bench, player)]
            if spent and (free := bench.free_types):
                number = min(spent, key=lambda player: player.stamina).number
                bench.substitute(number, max(free, key=lambda kind: worth(bench.params, number, kind)))

    def replace_goalie(self, bench: Bench) -> None:
        if bench.ours.goalie is None and (present := [number for number in STAND_INS if number in bench.ours]):
            bench.appoint_goalie(present[0])

    def tell_types(self, bench: Bench) -> None:
        kinds = [bench.type_of(bench.theirs[number]) for number in range(1, 12)]
        letters = "".join("?" if kind is None else TYPE_LETTERS[kind] for kind in kinds)
        news = letters != self.told[0] or bench.cycle > self.told[1] + self.reminder
        if news and letters.strip("?") and bench.messages_left:
            bench.advise(f"types {letters}")
            self.told = letters, bench.cycle


def coach(bench: Bench) -> None:
    if bench.mode == Mode.PLAY_ON:
        return
    coaching = bench[Coaching]
    if bench.step < coaching.wait_until or not bench.play_is_stopped:
        return
    coaching.wait_until = bench.step + 5
    if bench.cycle == 0:
        coaching.field_starters(bench)
    else:
        coaching.replace_goalie(bench)
        coaching.relieve(bench)
        coaching.tell_types(bench)


def heed(ctx: Context, text: str) -> None:
    """A player learns the opponents' types."""
    topic, _, letters = text.partition(" ")
    if topic == "types":
        for number, letter in enumerate(letters[:11], 1):
            if 0 <= (kind := TYPE_LETTERS.find(letter)) < ctx.params.player_types:
                ctx.belief.players[ctx.theirs[number].index].type = kind
