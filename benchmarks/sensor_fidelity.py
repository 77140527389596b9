"""Holding the simulator's sensors to what a server sent to a player who also had fullstate."""

import math
from collections.abc import Iterable, Sequence

from benchmarks.log_fidelity import Findings
from playbook.geometry import wrap
from playbook.modes import LEFT
from playbook.protocol.text import Text
from playbook.protocol.wire import Wire, take
from playbook.senses import PlayerSighting, Senses, Sighting
from playbook.sim.field import side_of
from playbook.sim.simulator import Simulator
from playbook.snapshot import Flag

_TEXT_AT = Text.dtype.fields["raw"][1]  # type: ignore[index]


def parse_step(messages: Iterable[str], index: int, names: tuple[str, str]) -> Senses:
    """What the player with this index makes of one step's messages."""
    wire = Wire()
    wire.reader.side, wire.reader.name = side_of(index), names[side_of(index) != LEFT].encode()
    for message in messages:
        memoryview(wire.received).cast("B")[_TEXT_AT : _TEXT_AT + len(message)] = message.encode()
        take(wire, len(message))
    return wire.senses


def _things(senses: Senses) -> dict[tuple[str, int], Sighting | PlayerSighting]:
    things: dict[tuple[str, int], Sighting | PlayerSighting] = {}
    things |= {("landmark", seen.id): seen for seen in senses.landmarks[: senses.landmark_count]}
    things |= {("line", seen.id): seen for seen in senses.lines[: senses.line_count]}
    things |= {("ball", seen.id): seen for seen in [senses.ball][: senses.ball_count]}
    return things | {("player", place): seen for place, seen in enumerate(senses.players[: senses.player_count])}


def _same(ours: object, theirs: object, fields: Sequence[str]) -> bool:
    """A value that chance has withheld from either is left out."""
    pairs = ((getattr(ours, field), getattr(theirs, field)) for field in fields)
    return all(math.isnan(a + b) or abs(wrap(a - b)) < 1e-4 for a, b in pairs)


def compare_senses(sim: Simulator, index: int, real: Senses, findings: Findings) -> None:
    """Put the simulator where the fullstate says, and let that player sense."""
    memoryview(sim.state).cast("B")[:] = memoryview(real.truth).cast("B")
    sim.state.players[index].view_width = 60.0 * real.body.view
    for player, athlete in zip(sim.field.players, sim.field.athletes, strict=True):
        athlete.tackle_expires = bool(player.flags & Flag.TACKLE)
    sim.sense()
    ours, where = sim.senses[index], f"cycle {real.body.time} player {index}"
    body = ("stamina", "effort", "capacity", "speed", "speed_direction", "neck", "focus_distance", "focus_direction")
    findings.note("sense_body", _same(ours.body, real.body, body), where)
    if not real.saw:
        return
    seen, expected = _things(ours), _things(real)
    findings.note("sees with the same objects", seen.keys() == expected.keys(), where)
    for (kind, key), thing in expected.items() if seen.keys() == expected.keys() else ():
        mine, fields = seen[kind, key], ["distance", "direction", "distance_change", "direction_change"]
        if isinstance(thing, PlayerSighting) and isinstance(mine, PlayerSighting):
            fields += ["team", "kicked", "tackling", "body", "head"]
            fields += ["number", "goalie"] * bool(thing.number and mine.number)
        findings.note(f"{kind} readings", _same(mine, thing, fields), f"{where}: {mine} for {thing}")
        if kind != "line" and 20.0 < thing.distance < 40.0:
            findings.noise["simulator"].append(not math.isnan(mine.distance_change))
            findings.noise["server"].append(not math.isnan(thing.distance_change))
