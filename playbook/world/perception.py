"""From senses to a belief."""

from playbook.commands import Command
from playbook.kernels.belief import Belief
from playbook.kernels.truth import believe_truth
from playbook.senses import Call, Notice, Senses, TypeChange
from playbook.world.referee_ear import hear_call, hear_type_change


class Perception:
    def __init__(self, belief: Belief) -> None:
        self.belief = belief

    def notify(self, notice: Notice) -> None:
        if isinstance(notice, Call):
            hear_call(self.belief, notice.text)
        elif isinstance(notice, TypeChange):
            hear_type_change(self.belief, notice)

    def update(self, senses: Senses, sent: Command) -> None:
        """Advance one step. `sent` is what we sent in the step before."""
        belief = self.belief
        belief.cycle = senses.body.time
        belief.step += 1
        belief.mode_age += 1
        belief.last_touch_age += 1
        if senses.has_truth:
            believe_truth(belief, senses.truth)
