"""From senses to a belief."""

from playbook.commands import Command
from playbook.kernels.belief import Belief
from playbook.kernels.perceive import perceive
from playbook.params import UNKNOWN_TYPE, PlayerType
from playbook.senses import Call, Notice, Senses, TypeChange
from playbook.snapshot import TEAM_SIZE
from playbook.world.referee_ear import hear_call, hear_type_change

# Coaches field the quicker of the types that the server draws, so this is what an opponent is taken for.
QUICK_TYPE = PlayerType(player_decay=0.44, inertia_moment=6.0, dash_power_rate=0.006, effort_max=0.92)


class Perception:
    def __init__(self, belief: Belief) -> None:
        self.belief = belief
        belief.params.types[UNKNOWN_TYPE] = QUICK_TYPE
        belief.players[TEAM_SIZE].goalie = True  # until we see who is

    def notify(self, notice: Notice) -> None:
        if isinstance(notice, Call):
            hear_call(self.belief, notice.text)
        elif isinstance(notice, TypeChange):
            hear_type_change(self.belief, notice)

    def update(self, senses: Senses, sent: Command) -> None:
        """Advance one step. `sent` is what we sent in the step before."""
        perceive(self.belief, senses, sent)
