"""What a player sends in one step: at most one body command, and his neck, view, focus and speech beside it."""

import enum
import math
import re
from typing import Annotated

from playbook.errors import PlanError
from playbook.geometry import Point, wrap
from playbook.records import Chars, Record
from playbook.senses import MAX_SAY

SAY_ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ().+-*/?<>_"
_SAYABLE = re.compile(f"[{re.escape(SAY_ALPHABET)}]{{1,10}}")


class Body(enum.IntEnum):
    NONE = 0
    DASH = enum.auto()
    TURN = enum.auto()
    KICK = enum.auto()
    TACKLE = enum.auto()
    CATCH = enum.auto()
    MOVE = enum.auto()


class View(enum.IntEnum):
    """The cone is 60 degrees times the value, and a see comes every that many cycles."""

    NARROW = 1
    NORMAL = 2
    WIDE = 3


def _finite(name: str, *values: float) -> None:
    if not math.isfinite(sum(values)):
        raise PlanError(f"{name}{values}: every argument must be a finite number")


class Command(Record):
    """A channel that is left at zero is unclaimed. Directions are relative to the body, as on the wire."""

    body: int  # a `Body`
    power: float  # of a kick, or of a dash's left leg
    direction: float  # also a turn's moment
    right_power: float  # a plain dash gives both legs the same
    right_direction: float
    x: float  # of a move, in our own frame, which is what the server expects of either side
    y: float
    foul: bool
    turns_neck: bool
    moves_focus: bool
    points: bool
    neck: float
    view: int  # a `View`
    focus_distance: float  # both are increments
    focus_direction: float
    point_distance: float
    point_direction: float  # relative to the face
    attention: int  # a team-mate's number, or -1 for nobody
    speech: Annotated[Chars, MAX_SAY]

    def _claim_body(self, body: Body, power: float, direction: float) -> None:
        _finite(body.name.lower(), power, direction)
        if self.body:
            raise PlanError(f"{body.name.lower()} after {Body(self.body).name.lower()}: one body command a cycle")
        self.body, self.power, self.direction = body, power, wrap(direction)

    def dash(self, power: float, direction: float = 0.0) -> None:
        self.dash_legs((power, direction), (power, direction))

    def dash_legs(self, left: tuple[float, float], right: tuple[float, float]) -> None:
        """A (power, direction) for each leg. A stronger left leg turns the body towards positive angles."""
        _finite("dash", *right)
        self._claim_body(Body.DASH, *left)
        self.right_power, self.right_direction = right[0], wrap(right[1])

    def turn(self, moment: float) -> None:
        self._claim_body(Body.TURN, 0.0, moment)

    def kick(self, power: float, direction: float) -> None:
        self._claim_body(Body.KICK, power, direction)

    def tackle(self, direction: float, foul: bool = False) -> None:
        self._claim_body(Body.TACKLE, 0.0, direction)
        self.foul = foul

    def catch(self, direction: float) -> None:
        self._claim_body(Body.CATCH, 0.0, direction)

    def move(self, to: Point) -> None:
        _finite("move", *to)
        self._claim_body(Body.MOVE, 0.0, 0.0)
        self.x, self.y = to

    def turn_neck(self, moment: float) -> None:
        _finite("turn_neck", moment)
        self.turns_neck, self.neck = True, moment

    def change_view(self, view: View) -> None:
        self.view = View(view)

    def change_focus(self, distance: float, direction: float) -> None:
        _finite("change_focus", distance, direction)
        self.moves_focus, self.focus_distance, self.focus_direction = True, distance, direction

    def point_to(self, distance: float, direction: float) -> None:
        _finite("point_to", distance, direction)
        self.points, self.point_distance, self.point_direction = True, distance, wrap(direction)

    def listen_to(self, number: int | None) -> None:
        self.attention = number or -1

    def say(self, text: str) -> None:
        if not _SAYABLE.fullmatch(text):
            raise PlanError(f"say({text!r}): the server takes 1 to 10 characters of {SAY_ALPHABET!r}")
        self.speech = text.encode()
