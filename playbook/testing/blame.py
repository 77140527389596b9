"""Finding the line of a team's own code that lies behind a fault."""

import contextlib
import sys
import sysconfig
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, FrameType

from playbook.decision.faults import CAUGHT
from playbook.decision.mind import ScoreError
from playbook.decision.plan import AgentPlan, NodeError
from playbook.decision.sources import Line
from playbook.decision.state import TeamState

FRAMEWORK = Path(__file__).parent.parent
LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


def line_of(function: Callable[..., object]) -> Line:
    return Line(function.__code__.co_filename, function.__code__.co_firstlineno)


def _is_the_teams(file: str) -> bool:
    path = Path(file)
    if path.is_relative_to(FRAMEWORK):
        return path.is_relative_to(FRAMEWORK / "_team")
    return path.is_absolute() and not any(path.is_relative_to(prefix) for prefix in LIBRARIES)


def _frames(error: BaseException) -> list[tuple[FrameType, int]]:
    return [pair for pair in traceback.walk_tb(error.__traceback__) if _is_the_teams(pair[0].f_code.co_filename)]


def culprit(error: BaseException) -> str | None:
    """The plan, state or habit that the framework was calling."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        for name in ("plan", "self"):
            if isinstance(owner := frame.f_locals.get(name), AgentPlan | TeamState):
                return type(owner).__name__
        if frame.f_code.co_name == "_guarded":
            return str(frame.f_locals["function"].__name__)
    return None


def guilty_line(error: BaseException, again: Callable[[], object]) -> Line | None:
    """The deepest line of the team's in the traceback, or else the `return` that gave a bad value.

    `again` raises the error once more.
    """
    if isinstance(error, ScoreError):
        function = getattr(type(error.plan), error.method)
        if function is AgentPlan.evaluate_continuation:
            function = type(error.plan).evaluate_initiation
    elif isinstance(error, NodeError):
        function = getattr(type(error.node), "act", type(error.node).update)
    else:
        return next((Line(frame.f_code.co_filename, number) for frame, number in reversed(_frames(error))), None)
    return _last_return(function.__code__, again)


def _last_return(code: CodeType, call: Callable[[], object]) -> Line:
    numbers = [code.co_firstlineno]

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            numbers.append(frame.f_lineno)

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        with contextlib.suppress(*CAUGHT):
            call()
    finally:
        sys.setprofile(before)
    return Line(code.co_filename, numbers[-1])
