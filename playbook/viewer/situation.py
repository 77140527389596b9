"""The lab's situation: where it starts, and what the page may change in it."""

from typing import Annotated, Literal

import msgspec

from playbook import pitch
from playbook.errors import PlaybookError
from playbook.geometry import Vec, wrap
from playbook.modes import MODES_BY_NAME, Mode
from playbook.params import Params
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, PlayerState, Snapshot

PlayerIndex = Annotated[int, msgspec.Meta(ge=0, lt=PLAYERS)]
_X, _Y = pitch.HALF_LENGTH + pitch.MARGIN, pitch.HALF_WIDTH + pitch.MARGIN
_Speed = Annotated[float, msgspec.Meta(ge=-1000, le=1000)]

_LEFT = [(-46, 0), (-14, -6), (-14, 6), (-7, -21), (-7, 21), (-2, 0), (6, -9), (5, 11), (19, -22), (20, 20), (21, 1)]
_RIGHT = [(49, 0), (25, 5), (25, -5), (24, 16), (24, -17), (15, 0), (11, 12), (13, -12), (-2, 18), (-2, -17), (-8, 1)]


class Change(msgspec.Struct, forbid_unknown_fields=True):
    """Either a new play mode, or new values for the ball or a player, in the server's frame."""

    mode: str | None = None
    thing: Literal["ball"] | PlayerIndex = "ball"
    present: bool | None = None
    x: Annotated[float, msgspec.Meta(ge=-_X, le=_X)] | None = None
    y: Annotated[float, msgspec.Meta(ge=-_Y, le=_Y)] | None = None
    vx: _Speed | None = None
    vy: _Speed | None = None
    body: float | None = None


def _standing(index: int) -> PlayerState:
    x, y = (_LEFT + _RIGHT)[index]
    flags = Flag.STANDING | (Flag.GOALIE if index % TEAM_SIZE == 0 else 0)
    return PlayerState(flags=flags, x=x, y=y, body=0.0 if index < TEAM_SIZE else 180.0)


def opening() -> Snapshot:
    """Open play, with the ball at the feet of the left number 7."""
    snapshot = Snapshot(mode=Mode.PLAY_ON, time=1)
    for index in range(PLAYERS):
        snapshot.players[index] = _standing(index)
    snapshot.ball.x, snapshot.ball.y = Vec(0.7, 0.0) + _LEFT[6]
    return snapshot


def apply(change: Change, snapshot: Snapshot, params: Params) -> None:
    """A velocity is cut down to what the ball or the player can have."""
    if change.mode is not None:
        if change.mode not in MODES_BY_NAME:
            raise PlaybookError(f"there is no play mode {change.mode!r}")
        snapshot.mode, snapshot.mode_side = MODES_BY_NAME[change.mode]
    if change.thing != "ball" and change.present is not None:
        snapshot.players[change.thing] = _standing(change.thing) if change.present else PlayerState()
        if not any(player.flags for player in snapshot.players[:TEAM_SIZE]):
            raise PlaybookError("the left team needs at least one player")
    thing = snapshot.ball if change.thing == "ball" else snapshot.players[change.thing]
    for name in ("x", "y", "vx", "vy"):
        if (value := getattr(change, name)) is not None:
            setattr(thing, name, value)
    fastest = params.ball_speed_max
    if isinstance(thing, PlayerState):
        fastest = params.types[thing.type].player_speed_max
        thing.body = thing.body if change.body is None else wrap(change.body)
    if (velocity := Vec(thing.vx, thing.vy)).length > fastest:
        thing.vx, thing.vy = velocity * (0.99 * fastest / velocity.length)
