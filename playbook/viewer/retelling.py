"""A recorded step beside what today's code makes of it, as text."""

from pathlib import Path

from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.kernels.warm import warm_up
from playbook.modes import LEFT, RIGHT
from playbook.runtime.recording.reader import RecordedPlayer, Recording
from playbook.runtime.recording.rerun import rerun, step_at
from playbook.testing.report import command_words

SIDES = {"left": LEFT, "right": RIGHT}


def _find(recording: Recording, side: str | None, number: int) -> RecordedPlayer:
    for name, sign in SIDES.items():
        if side in (None, name) and (sign, number) in recording.players:
            return recording.players[sign, number]
    held = [f"{name} {n}" for name, sign in SIDES.items() for each, n in recording.players if each == sign]
    raise PlaybookError(f"{recording.path} does not hold that player; it holds {', '.join(held) or 'none'}")


def retell(path: Path, side: str | None, number: int, when: tuple[int, int], team: Team, stop_in: str | None) -> str:
    with Recording(path) as recording:
        recorded = _find(recording, side, number)
        index = step_at(recorded, *when)
        warm_up()
        now = rerun(recorded, index, team, stop_in)
        lines = [
            f"{title:<9} {trace.state}, {trace.plan or 'no plan'}: {', '.join(command_words(command)) or 'nothing'}"
            for title, trace, command in [
                ("Recorded:", recorded.trace(index), recorded.command(index)),
                ("Now:", now.trace, now.command),
            ]
        ]
    lines += [
        f"  {score.value:+.2f} {'cont' if score.running else 'init'} {score.plan}  {score.reason}".rstrip()
        for score in now.trace.scores
    ]
    lines += [fault.traceback for fault in now.trace.faults]
    if not now.differences:
        return "\n".join([*lines, "Every command up to here is the recorded one."])
    first = recorded.steps[now.differences[0]].time
    return "\n".join(
        [*lines, f"{len(now.differences)} commands differ from the recorded ones, first at cycle {first}."]
    )
