"""Why a player did what he did in one step. The viewer, recordings and failing tests all read this."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs
from py_trees.behaviour import Behaviour

from playbook.world.drawing import Drawing, DrawnOption


class Score(NamedTuple):
    plan: str
    value: float
    running: bool  # the value is the plan's continuation, not its initiation
    reason: str


class Node(NamedTuple):
    """One node of a tree, which is listed depth first."""

    depth: int
    name: str
    kind: str
    status: str
    feedback: str


class Fault(NamedTuple):
    source: str  # the plan, state or habit
    traceback: str


@attrs.define
class Trace:
    cycle: int
    step: int
    state: str = ""
    role: str = ""
    plan: str = ""  # the plan that acted, if any
    scores: list[Score] = attrs.Factory(list)  # in list order
    tree: list[Node] = attrs.Factory(list)
    ended: list[tuple[str, str]] = attrs.Factory(list)  # (plan, "success" | "failure" | "replaced" | "fault")
    drawings: list[Drawing] = attrs.Factory(list)
    options: list[DrawnOption] = attrs.Factory(list)
    faults: list[Fault] = attrs.Factory(list)


def describe_tree(node: Behaviour, depth: int = 0) -> Iterator[Node]:
    yield Node(depth, node.name, type(node).__name__, node.status.name, str(node.feedback_message))
    for child in node.children:
        yield from describe_tree(child, depth + 1)
