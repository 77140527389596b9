"""One team's figures for a game, and their means over many games."""

import math
from collections import Counter
from typing import NamedTuple

import attrs
import numpy as np

from playbook.experiments.events import THIRD, Kind, Story
from playbook.experiments.marking import marking_cycles
from playbook.modes import LEFT, Mode
from playbook.protocol.game_log import GameLog
from playbook.snapshot import TEAM_SIZE, Flag

RESTART_NAMES = ("kick_off", "kick_in", "free_kick", "indirect_free_kick", "corner_kick", "goal_kick", "catch")
TURNOVER_CAUSES = ("intercepted", "tackled", "dispossessed", "out", "offside", "foul", "fault")
THIRDS = ("own_third", "middle_third", "attacking_third")
FORWARD = 5.0  # metres that a forward pass gains


class Ratio(NamedTuple):
    """A count for one game has the base 1. A share of many games is the sum of amounts over the sum of bases."""

    amount: float
    base: float = 1.0


def team_slice(side: int) -> slice:
    return slice(0, TEAM_SIZE) if side == LEFT else slice(TEAM_SIZE, None)


def _event_measures(story: Story, side: int) -> dict[str, Ratio]:
    shots, turnovers, restarts, tackles = (
        story.of(kind, side) for kind in (Kind.SHOT, Kind.TURNOVER, Kind.RESTART, Kind.TACKLE)
    )
    passes = [event for event in story.of(Kind.PASS, side) if event.outcome != "stopped"]
    forward = [event for event in passes if event.to and (event.to.x - event.at.x) * side >= FORWARD]
    quality = sum(shot.quality for shot in shots)
    cards = Counter(card.outcome for card in story.of(Kind.CARD, side))
    places = Counter(THIRDS[(event.at.x * side > -THIRD) + (event.at.x * side > THIRD)] for event in turnovers)
    causes = Counter(event.outcome for event in turnovers)
    counts = {
        "expected_goals": quality,
        "shots": len(shots),
        "shots_on_goal": sum(shot.outcome in ("goal", "saved") for shot in shots),
        "box_entries": len(story.of(Kind.BOX_ENTRY, side)),
        "third_entries": len(story.of(Kind.THIRD_ENTRY, side)),
        "passes": len(passes),
        "forward_passes": len(forward),
        "turnovers": len(turnovers),
        **{f"turnovers_{place}": places[place] for place in THIRDS},
        **{f"turnovers_{cause}": causes[cause] for cause in TURNOVER_CAUSES},
        "tackles": len(tackles),
        "restarts": len(restarts),
        "fouls": len(story.of(Kind.FOUL, side)),
        "yellow_cards": cards["yellow"],
        "red_cards": cards["red"],
        "offsides": len(story.of(Kind.OFFSIDE, side)),
        "faults": len(story.of(Kind.FAULT, side)),
        "players_lost": len(story.of(Kind.PLAYER_LOST, side)),
    }
    measures = {name: Ratio(count) for name, count in counts.items()}
    shares = {
        "pass_completion": (passes, "complete"),
        "forward_completion": (forward, "complete"),
        "tackles_hit": (tackles, "hit"),
        "restarts_kept": (restarts, "kept"),
    }
    for name in RESTART_NAMES:
        some = [event for event in restarts if event.detail == name]
        measures[f"restarts_{name}"], shares[f"restarts_{name}_kept"] = Ratio(len(some)), (some, "kept")
    for name, (events, outcome) in shares.items():
        measures[name] = Ratio(sum(event.outcome == outcome for event in events), len(events))
    return measures | {"shot_quality": Ratio(quality, len(shots))}


def _frame_measures(log: GameLog, story: Story, side: int) -> dict[str, Ratio]:
    frames, params = log.frames, log.params
    players, live = frames["players"][:, team_slice(side)], frames["mode"] == Mode.PLAY_ON
    flags, counts = players["flags"].copy(), players["counts"]
    playing = (flags & Flag.STANDING != 0) & live[:, None]
    free = playing & (flags & (Flag.TACKLE | Flag.FOULED) == 0)
    due = free[:-1] & free[1:] & (flags[1:] & (Flag.KICK_MISSED | Flag.CATCH_MISSED) == 0)
    acted = np.diff(sum(counts[name] for name in ("kick", "dash", "turn", "catch", "move", "tackle")), axis=0) != 0
    outfield = playing & (flags & Flag.GOALIE == 0)
    stamina = players["stamina"][outfield]
    worn = playing & (players["recovery"] < params.recover_init - 1e-6)
    half = frames["time"] // max(params.half_time * 1000.0 // max(params.simulator_step, 1), 1.0)
    return {
        "possession": Ratio(np.sum(story.holder[live] == side), np.sum(story.holder[live] != 0)),
        "territory": Ratio(np.sum(frames["ball"]["x"][live] * side > 0.0), live.sum()),
        "stamina": Ratio(stamina.sum(), stamina.size),
        "stamina_low": Ratio(np.sum(stamina < 0.4 * params.stamina_max), stamina.size),
        "recovery_drops": Ratio(sum(worn[half == each].any(axis=0).sum() for each in np.unique(half[live]))),
        "capacity_spent": Ratio(np.sum((playing & (players["capacity"] == 0.0)).any(axis=0))),
        "missed_cycles": Ratio(np.sum(due & ~acted)),
        "missed_share": Ratio(np.sum(due & ~acted), due.sum()),
    }


def measure(log: GameLog, story: Story, side: int) -> dict[str, Ratio]:
    goals = Ratio(log.score[side != LEFT])
    marked, doubled = marking_cycles(log, story, team_slice(side), team_slice(-side), side)
    marking = {"marking_cycles": Ratio(marked), "double_marking": Ratio(doubled, marked)}
    return {"goals": goals, **_event_measures(story, side), **_frame_measures(log, story, side), **marking}


@attrs.define
class Mean:
    """A pooled ratio with its standard error over games, in constant memory."""

    games: int = 0
    amount: float = 0.0
    base: float = 0.0
    _squares: tuple[float, float, float] = (0.0, 0.0, 0.0)

    def add(self, amount: float, base: float = 1.0) -> None:
        amount, base = float(amount), float(base)
        aa, ab, bb = self._squares
        self._squares = aa + amount * amount, ab + amount * base, bb + base * base
        self.games, self.amount, self.base = self.games + 1, self.amount + amount, self.base + base

    @property
    def value(self) -> float | None:
        return self.amount / self.base if self.base else None

    @property
    def error(self) -> float | None:
        if (value := self.value) is None or self.games < 2:
            return None
        aa, ab, bb = self._squares
        return math.sqrt(max(aa - 2 * value * ab + value**2 * bb, 0.0) * self.games / (self.games - 1)) / self.base
