"""Running one player's recorded senses through today's code."""

import functools
import pdb
import sys
from unittest import mock

import attrs

from playbook.commands import Command
from playbook.decision.settings import nearest, with_settings
from playbook.decision.team import Team
from playbook.decision.trace import Trace
from playbook.errors import PlaybookError
from playbook.runtime.player import Player
from playbook.runtime.recording.reader import RecordedPlayer


@attrs.frozen
class Rerun:
    trace: Trace  # of the chosen step
    command: Command
    differences: list[int]  # the indices of the steps at which today's command is not the recorded one


def step_at(recorded: RecordedPlayer, cycle: int, stoppage: int = 0) -> int:
    indices = [index for index, step in enumerate(recorded.steps) if step.time == cycle]
    if stoppage >= len(indices):
        span = f"cycles {recorded.steps[0].time} to {recorded.steps[-1].time}"
        moment = f"{cycle}+{stoppage}" if stoppage else cycle
        raise PlaybookError(f"player {recorded.number} has no step at cycle {moment}; he was recorded for {span}")
    return indices[stoppage]


def _stop_in(player: Player, name: str) -> None:
    plans = {plan.__name__: plan for plan in player.team.plans}
    plan, debugger = player.ctx[plans[name]], pdb.Pdb()
    for method in ("evaluate_initiation", "evaluate_continuation", "initiate"):
        setattr(plan, method, functools.partial(debugger.runcall, getattr(plan, method)))


def rerun(recorded: RecordedPlayer, last: int, team: Team, stop_in: str | None = None) -> Rerun:
    """Play his steps up to the index `last`. Only in that step does `breakpoint()` stop, or pdb in the plan `stop_in`.

    After each step he is told that he sent the recorded command, so a changed plan leaves his beliefs as they were.
    """
    if stop_in is not None and stop_in not in (names := [plan.__name__ for plan in team.plans]):
        raise PlaybookError(f"{team.name} has no plan {stop_in}{nearest(stop_in, names)}")
    team = with_settings(with_settings(attrs.evolve(team, settings={}), recorded.cast.settings), team.settings)
    player = Player(team, recorded.side, recorded.number, recorded.params, seed=recorded.cast.seed, tracing=True)
    differences, hook = [], sys.breakpointhook
    with mock.patch("sys.breakpointhook", lambda *args, **kwargs: None):
        for index, notices, senses in recorded.inputs(last):
            if index == last:
                sys.breakpointhook = hook
                if stop_in is not None:
                    _stop_in(player, stop_in)
            for notice in notices:
                player.notify(notice)
            player.perceive(senses)
            if recorded.steps[index].state:  # without one he was only catching up
                player.decide()
            command, sent = player.ctx.act.copy(), recorded.command(index)
            if command != sent:
                differences.append(index)
            memoryview(player.ctx.act).cast("B")[:] = bytes(sent)
    assert player.trace is not None
    return Rerun(player.trace, command, differences)
