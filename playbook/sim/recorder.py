"""Recording a match on the simulator."""

import contextlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder
from playbook.sim.match import Match

FLUSH_SECONDS = 2.0  # long enough for a whole run of rows, which is much quicker to compress than its parts


@contextlib.contextmanager
def recording(match: Match, path: Path, sides: Collection[int]) -> Iterator[Callable[[], None]]:
    """Trace the players of `sides`, and give what to call after each step. `create_recording` has made the file."""
    state, names = match.sim.state, match.names
    players = [player for player in match.players if player.side in sides]
    with contextlib.ExitStack() as stack:
        truth = stack.enter_context(TruthRecorder(path, FLUSH_SECONDS))
        recorders = [(each, stack.enter_context(PlayerRecorder(path, each, truth, FLUSH_SECONDS))) for each in players]
        for player in players:
            player.ctx.draw.on = True

        def record() -> None:
            truth.record(state, names)
            for player, recorder in recorders:
                if player.trace is not None:  # he is on the pitch
                    recorder.record()

        yield record
