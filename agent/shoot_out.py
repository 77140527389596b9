"""Whose turn it is in a shoot-out."""

import attrs

from playbook import AgentPart, Context


@attrs.define
class Turns(AgentPart):
    """Forwards shoot first and the goalie last; nobody may shoot twice before all have."""

    started: int = attrs.field(init=False, default=0)  # our kicks so far, the present one included


def is_my_turn(ctx: Context) -> bool:
    order = [number for number in range(11, 0, -1) if not ctx.belief.players[number - 1].sent_off]
    return order[max(0, ctx[Turns].started - 1) % len(order)] == ctx.me.number
