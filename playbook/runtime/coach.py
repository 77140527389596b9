"""A coach: notices and the true positions in, orders out. UDP and the simulator drive this one object."""

from playbook.decision.bench import Bench, Order
from playbook.decision.faults import CAUGHT, Faults
from playbook.decision.team import Team
from playbook.kernels.belief import Belief
from playbook.kernels.scouting import watch_step
from playbook.params import Params
from playbook.senses import Call, Notice, TypeChange
from playbook.snapshot import TEAM_SIZE, Snapshot
from playbook.world.referee_ear import hear_call, hear_type_change


class Coach:
    """He reads no more of a snapshot than the server would show him: no types, no stamina, not even the mode."""

    def __init__(self, team: Team, side: int, params: Params, *, seed: int = 0, strict: bool = False) -> None:
        self.team, self.side = team, side
        self.belief = Belief(side=side, params=params)
        self.bench = Bench(self.belief, team.settings, f"{seed} {side} coach")
        self.faults = Faults(f"{team.name} coach", strict)
        for index in range(TEAM_SIZE):
            self.belief.players[index].type = 0
            self._refresh(index)

    def notify(self, notice: Notice) -> None:
        belief = self.belief
        if isinstance(notice, Call):
            hear_call(belief, notice.text)
            for index in range(TEAM_SIZE):
                if notice.text == "time_extended":
                    self.bench.scout.dossiers[index].capacity = belief.params.stamina_capacity
                elif notice.text == "half_time" and belief.cycle < self.bench.normal_time:
                    self._refresh(index)
        elif isinstance(notice, TypeChange) and 1 <= notice.number <= TEAM_SIZE:
            index = notice.number - 1 + (0 if notice.ours else TEAM_SIZE)
            if notice.ours and belief.cycle > 0 and notice.type != belief.players[index].type:
                self.bench.retired.append(belief.players[index].type)
            hear_type_change(belief, notice)
            self._refresh(index)

    def step(self, snapshot: Snapshot) -> list[Order]:
        bench, coach, faults = self.bench, self.team.coach, self.faults
        watch_step(self.belief, bench.scout, snapshot)
        bench.orders = []
        bench.begin_cycle()
        if faults.aside:
            faults.release(bench.step)
        if coach is not None and not faults.aside:
            try:
                coach(bench)
            except CAUGHT as error:
                faults.report(coach, error, bench.step, None)
        return bench.orders

    def _refresh(self, index: int) -> None:
        params, track, dossier = self.belief.params, self.belief.players[index], self.bench.scout.dossiers[index]
        dossier.reset()
        dossier.recovery, dossier.capacity = params.recover_init, params.stamina_capacity
        track.stamina, track.effort = params.stamina_max, params.types[track.type].effort_max
