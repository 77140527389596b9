"""The class that users write."""

from playbook.errors import PlanError
from playbook.skills.base import Behaviour, Status
from playbook.world.context import Context


class AgentPlan:
    """Something a player may do. Each player has one instance, and its attrs fields are its settings.

    A score lies between -1 and 1. A plan runs only above 0, and exceeds 1 to insist. Scoring has no side effects.
    """

    tree: Behaviour | None = None  # what `initiate` returned, while the plan runs

    def evaluate_initiation(self, ctx: Context) -> float:
        """How good it is to start now."""
        raise NotImplementedError(f"{type(self).__name__} must define evaluate_initiation(ctx)")

    def evaluate_continuation(self, ctx: Context) -> float:
        """How good it is to go on. By default, as good as starting."""
        return self.evaluate_initiation(ctx)

    def initiate(self, ctx: Context) -> Behaviour:
        """Build a fresh tree for this run of the plan."""
        raise NotImplementedError(f"{type(self).__name__} must define initiate(ctx)")

    def update(self, ctx: Context) -> Status:
        """Act for one cycle, by default by ticking the tree. The plan ends on anything but RUNNING."""
        assert self.tree is not None
        for node in self.tree.tick():
            if node.status is Status.INVALID:
                raise NodeError(node)
        return self.tree.status

    def end(self, ctx: Context) -> None:
        """Called exactly once for each start, whether the plan finished, lost the ranking or raised."""


class NodeError(PlanError):
    def __init__(self, node: Behaviour) -> None:
        super().__init__(f"node {node.name!r} ({type(node).__name__}) returned no Status")
        self.node = node


class TreeError(PlanError):
    """A node is used in two places."""


def claim_tree(node: Behaviour, plan: AgentPlan, parent: Behaviour | None = None) -> None:
    """Mark each node as belonging to one player's plan. py_trees lets decorators and roots share nodes unseen."""
    if vars(node).setdefault("_plan", plan) is not plan:
        raise TreeError(f"node {node.name!r} is shared with another plan or player; build new nodes in each `initiate`")
    if node.parent is not parent:
        raise TreeError(f"node {node.name!r} has two parents; build one node for each place in the tree")
    for child in node.children:
        claim_tree(child, plan, node)
