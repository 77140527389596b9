"""The alternatives to the built-in formation with its fixed roles."""

from typing import Literal

import attrs

from agent.formation import ROLES
from agent.formation_files import FormationFiles
from agent.roles import MARKERS, Casting
from playbook import AgentPart, Context, Point, Vec


@attrs.define
class Layout(AgentPart):
    """Which formation the team plays, and who takes which of its roles."""

    formation: str = ""  # a .conf file or a folder of them; by default the tables of agent/formation.py
    roles: Literal["fixed", "dynamic"] = "fixed"  # by shirt number, or by priority to the nearest player
    markers: int = attrs.field(default=0, validator=[attrs.validators.ge(0), attrs.validators.le(len(MARKERS))])
    tenure: int = attrs.field(default=20, validator=attrs.validators.ge(2))  # cycles for which a new role is kept
    loyalty: float = 2.0  # metres by which a rival must be nearer than a role's holder
    habit: float = 10.0  # and than the player whose shirt it goes with
    active: bool = attrs.field(init=False)
    files: FormationFiles | None = attrs.field(init=False)
    casting: Casting = attrs.field(init=False)
    _next_casting: int = attrs.field(init=False, default=0)

    def __attrs_post_init__(self) -> None:
        self.files = FormationFiles(self.formation) if self.formation else None
        self.casting = Casting(self.markers, self.tenure, self.loyalty, self.habit)
        self.active = bool(self.formation or self.markers or self.roles == "dynamic")

    def arrange(self, ctx: Context, places: list[Vec], ball: Point, attack: float, ours: bool) -> list[Vec]:
        """Each role's target, given its place in the built-in formation. `casting.holders` says whose it is."""
        casting = self.casting
        if self.files is not None:
            places = self.files.places(ctx, ball, attack, ours)
        if self.markers:
            places = casting.targets(ctx, places, marking=not ours)
        if self.roles == "dynamic" and ctx.step >= self._next_casting:
            self._next_casting = ctx.step + 3
            casting.recast(ctx, places)
        mine = casting.holders.index(ctx.me.index)
        name = ROLES[mine] if self.files is None else self.files.defence.roles[mine].name
        ctx.role = f"marker of {man}" if (man := casting.roles[mine].man) else name
        return places

    def kick_off_place(self, ctx: Context) -> Vec | None:
        if self.files is None or "before-kick-off" not in self.files.named:
            return None
        x, y = self.files.named["before-kick-off"].positions((0.0, 0.0))[ctx.me.index]
        return Vec(min(x, -0.5), y)
