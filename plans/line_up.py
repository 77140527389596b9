import attrs

from agent.restarts import kick_off_position
from playbook import AgentPlan, Behaviour, Context, Mode, MoveTo, RunTo, Turn, sequence


@attrs.define
class LineUp(AgentPlan):
    """Take my place for the kick-off: by `move` while that is allowed, and on foot once the referee has whistled."""

    def evaluate_initiation(self, ctx: Context) -> float:
        return 0.3

    def evaluate_continuation(self, ctx: Context) -> float:
        return -1.0 if ctx.mode_age == 0 else 0.3

    def initiate(self, ctx: Context) -> Behaviour:
        watch = RunTo(kick_off_position, 40.0, tolerance=99.0 if ctx.mode is not Mode.KICK_OFF else 2.0, facing=(0, 0))
        return watch if ctx.mode is Mode.KICK_OFF else sequence(MoveTo(kick_off_position), Turn(60.0, cycles=6), watch)
