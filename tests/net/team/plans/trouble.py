import os
import signal
import time

from playbook import AgentPlan, kernel


@kernel
def spin(x: int) -> int:
    while x != 0:
        x = x * 2 % 1001
    return x


class Trouble(AgentPlan):
    """From cycle 3 on, each of the first shirts does what the next word of TROUBLE says."""

    def evaluate_initiation(self, ctx):
        troubles = dict(enumerate(os.environ.get("TROUBLE", "").split(), 1))
        trouble = troubles.get(ctx.me.number) if ctx.cycle >= 3 else None
        while trouble == "loop":
            pass
        if trouble == "sleep":
            time.sleep(1000)
        elif trouble == "kernel":
            spin(1)
        elif trouble == "raise":
            raise ValueError("a slip")
        elif trouble == "die" and ctx.cycle == 5:
            os.kill(os.getpid(), signal.SIGKILL)
        return -1.0
