"""Making, listing, setting, checking and playing a team, with the usual number of plans and with many more."""

import functools
from collections.abc import Iterator
from pathlib import Path

import typer

from benchmarks.bench import Bench, Figure
from benchmarks.costs import Cost, call, playbook
from playbook import Team, load_team
from playbook.cli import build_app
from playbook.decision.listing import settings_file
from playbook.decision.settings import configure
from playbook.kernels.warm import warm_up
from playbook.sim.match import Match
from playbook.testing.check import Check
from playbook.testing.starter import create_team

PLAN = '''\
import attrs

from playbook import AgentPlan, RunTo


@attrs.define
class Drill{n}(AgentPlan):
    """Run to a cone, while the ball is near it."""

    x: float = {x}  # metres
    y: float = {y}
    reach: float = 15.0
    score: float = 0.05

    def evaluate_initiation(self, ctx):
        return self.score if ctx.ball.known and ctx.ball.pos.distance((self.x, self.y)) < self.reach else -1.0

    def initiate(self, ctx):
        return RunTo((self.x, self.y))
'''
ENLIST = """
for state in team.states:
    state.others = list(dict.fromkeys([*state.others, {}]))
"""


@functools.cache
def _folder(bench: Bench, plans: int) -> Path:
    """The bundled team with so many more plans, which every state offers."""
    create_team(folder := bench.folder(), "Many")
    for n in range(plans):
        (folder / "plans" / f"drill_{n}.py").write_text(PLAN.format(n=n, x=n * 37 % 100 - 50.0, y=n * 23 % 60 - 30.0))
    with (folder / "team_states" / "__init__.py").open("a") as assembly:
        assembly.writelines(f"from plans.drill_{n} import Drill{n}\n" for n in range(plans))
        assembly.write(ENLIST.format(", ".join(f"Drill{n}" for n in range(plans))))
    return folder


@functools.cache
def _team(bench: Bench, plans: int) -> Team:
    team = load_team(_folder(bench, plans))
    warm_up()
    return team


def measure(bench: Bench) -> Iterator[Figure]:
    def set_all(plans: int) -> Cost:
        (file := bench.folder() / "all.toml").write_text(settings_file(_team(bench, plans)))
        return call(configure, _team(bench, plans), [file])

    def play(plans: int) -> Cost:
        return call(Match(_team(bench, plans), _team(bench, plans)).play, bench.scaled(200))

    def check(plans: int, situations: int = 40) -> Cost:
        return call(Check(_team(bench, plans)).run, situations)

    helps = {name: playbook(name, "--help").cpu for name in typer.main.get_command(build_app()).commands}
    yield Figure("The slowest command's --help", max(helps.values()), None, max(helps, key=helps.get), "s")
    yield Figure("playbook new", playbook("new", bench.folder()).cpu, unit="s")
    yield bench.growth("check, {} situations", 40, lambda situations: check(0, situations))
    yield bench.growth("playbook plans, {} more plans", 10, lambda plans: playbook("plans", _folder(bench, plans)))
    yield bench.growth("A file of every setting, {} more plans", 10, set_all)
    yield bench.growth("check of 40 situations, {} more plans", 10, check)
    yield bench.growth("A short match, {} more plans", 10, play)
