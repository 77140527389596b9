import pytest

from playbook import AgentPlan


@pytest.fixture
def doing():
    """Turns a function that builds a tree into a plan that runs it once."""

    def plan(build):
        class Once(AgentPlan):
            started = False

            def evaluate_initiation(self, ctx):
                return -1.0 if self.started else 1.0

            def evaluate_continuation(self, ctx):
                return 1.0

            def initiate(self, ctx):
                self.started = True
                return build()

        return Once

    return plan
