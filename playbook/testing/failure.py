"""What a failing test shows, and the recording that it leaves."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from playbook.errors import Overrun
from playbook.testing.report import list_ranking, timeline
from playbook.testing.run import Run, ScenarioFailure
from playbook.testing.scenario import LONGEST_PLAY

PATIENCE = 2000  # ms for a decision in the replay, since the test may have been stopped in an endless loop
AFTERMATH = 20  # steps that are recorded beyond the failure


def explain(error: BaseException, latest: Run | None, test: str, root: Path) -> str:
    """`latest` is the run that the test began last. It has no moments if the test only asked a question."""
    name = re.sub(r"\W+", "_", test.rpartition("::")[2])[:60].strip("_")
    file = root / ".pytest_cache" / "playbook" / f"{name}-{hashlib.sha256(test.encode()).hexdigest()[:6]}.pbr"
    lines = []
    try:
        for line in _lines(error, latest, file):
            lines.append(line)
    except (Exception, Overrun) as problem:  # a script of the test may raise again, and the report must survive it
        lines.append(f"The scenario could not be replayed: {problem!r}")
    path, separator, rest = test.partition("::")
    return "\n".join([*lines, f"Rerun:  pytest {shlex.quote(_short(root / path) + separator + rest)}"])


def _short(path: Path) -> str:
    return min(os.path.relpath(path), str(path), key=len)


def _lines(error: BaseException, run: Run | None, file: Path) -> Iterator[str]:
    moment = None
    if isinstance(error, ScenarioFailure):
        run, moment = error.run, error.moment
    assert run is not None
    if moment is None and run.moments and (run.ended or isinstance(error, AssertionError)):
        moment = run.end
    if moment is not None:
        yield str(moment)
    step = len(run) if moment is None else moment.step  # a fault struck in the step that has no moment
    scenario = run.scenario.but(time_limit=run.scenario.time_limit or PATIENCE)
    replay = scenario.play(*run.plans, cycles=min(step + AFTERMATH, LONGEST_PLAY), record=file, strict=False)
    if moment is None:
        yield str(replay[step])
    if step:
        yield f"Plans by step: {timeline(moment.trace for moment in replay.moments[: step + 1])}"
    elif run.plans:
        trace = scenario.play(cycles=0, strict=False).start.trace
        yield from ["With all of the state's plans:", *list_ranking(trace)]
    yield f"Seed {scenario.seed}, {scenario.sensing} sensing"
    yield f"Replay: playbook view {shlex.quote(_short(file))} --cycle {replay[step].cycle} --player {scenario.me}"
