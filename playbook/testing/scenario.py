"""A situation on the pitch, the questions that a test may ask of it, and playing it out."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, get_args

import attrs

from playbook.commands import Command
from playbook.decision.loading import default_team_folder, load_team
from playbook.decision.mind import score_of
from playbook.decision.plan import AgentPlan
from playbook.decision.settings import nearest, with_settings
from playbook.decision.state import TeamState
from playbook.decision.team import Team
from playbook.errors import PlanError, PlaybookError
from playbook.modes import LEFT, Mode
from playbook.params import Params
from playbook.sim.match import match_params
from playbook.skills.base import Behaviour
from playbook.snapshot import Snapshot
from playbook.testing import placing
from playbook.testing.clock import stopwatch
from playbook.testing.extras import SCRIPTS
from playbook.testing.moment import Moment
from playbook.testing.placing import At, is_number
from playbook.testing.run import Condition, Run
from playbook.testing.source import call_source
from playbook.testing.stage import Plan, Stage, class_of, is_plan
from playbook.world.context import Context, current_context

Sensing = Literal["perfect", "real", "cold"]
LONGEST_PLAY = 20_000  # steps
_team_in = functools.cache(load_team)


def _as_team(team: Team | str | os.PathLike[str] | None) -> Team:
    return team if isinstance(team, Team) else _team_in(Path(team or default_team_folder()).resolve())


def _one_of(what: str, value: object, names: Iterable[str]) -> None:
    if value not in (names := list(names)):
        raise PlaybookError(f"{what} cannot be {value!r}{nearest(str(value), names)}")


def _as_mode(mode: Mode | str) -> Mode:
    if isinstance(mode, Mode):
        return mode
    _one_of("mode", str(mode).lower(), map(str.lower, Mode.__members__))
    return Mode[mode.upper()]


@attrs.frozen(kw_only=True, repr=False, eq=False)
class Scenario:
    """A situation, seen by our player `me`. It never changes: each question and each play starts from it afresh.

    A place is `(x, y)` or an `At`. Players who are not placed are not on the pitch. `print` it for a picture.
    """

    me: int = 0  # by default, whoever of ours is nearest to the ball
    ball: At = attrs.field(default=At(0.0, 0.0), converter=placing.as_ball)  # None: our players have never seen it
    ours: dict[int, At] = attrs.field(factory=dict, converter=placing.as_lineup)  # by default `me`, at the ball
    theirs: dict[int, At] = attrs.field(factory=dict, converter=placing.as_lineup)
    mode: Mode = attrs.field(default=Mode.PLAY_ON, converter=_as_mode)
    mode_is_ours: bool = True  # whose restart, goal or offence it is
    mode_age: int = 0  # steps for which the mode has lasted
    cycle: int = 0
    score: tuple[int, int] = (0, 0)
    offside: bool | None = None  # by default the rule applies only if a goalie is placed
    mates: Any = "receive"  # "still", "receive", "press", "play", a plan, a Team, a tree or a function of the context
    opponents: Any = "still"  # the same choices
    sensing: Sensing = "perfect"  # "real": the truth at step 0, then the server's noise; "cold": the noise alone
    seed: int = 0
    settings: Mapping[str, Any] = attrs.field(factory=dict)  # for our side, as {"Class.field": value}
    params: Params | Mapping[str, Any] = attrs.field(factory=dict)  # server parameters, as {"ball_rand": 0}
    time_limit: float | None = None  # milliseconds of processor time for one decision
    team: Team = attrs.field(default=None, converter=_as_team)  # or its folder; by default the current team
    _witness: Callable[[Run], None] = lambda run: None  # is shown each run as it begins

    def __attrs_post_init__(self) -> None:
        ours = self.ours or {self.me or 7: At(self.ball.x - 0.5, self.ball.y)}
        me = self.me or min(ours, key=lambda number: ours[number].pos.distance(self.ball.pos))
        object.__setattr__(self, "ours", placing.as_lineup(ours))
        object.__setattr__(self, "me", me)
        if me not in ours:
            raise PlaybookError(f"me={me!r} is not among ours, who are {', '.join(map(str, ours))}")
        if ours[me].does is not None:
            raise PlaybookError(f"player {me} is `me`, so he takes no `does`: give his plan to `play`")
        _one_of("sensing", self.sensing, get_args(Sensing))
        for does in (
            self.mates,
            self.opponents,
            *(at.does or "still" for at in [*ours.values(), *self.theirs.values()]),
        ):
            if not (callable(does) or is_plan(does) or isinstance(does, Team | Behaviour)):
                _one_of("what a player does", does, ["still", "play", *SCRIPTS])
        counts = (self.cycle, self.mode_age, *self.score) if isinstance(self.score, tuple | list) else ()
        if len(counts) != 4 or not all(isinstance(count, int) and 0 <= count < 100_000 for count in counts):
            raise PlaybookError("cycle, mode_age and the two numbers of score must be whole, from 0 to 99999")
        if self.time_limit is not None and not (is_number(self.time_limit) and 0 < self.time_limit <= 1e9):
            raise PlaybookError(f"time_limit must be a number of milliseconds above 0, not {self.time_limit!r}")
        for name, value in self.params.items() if isinstance(self.params, Mapping) else ():
            _one_of("a server parameter", name, Params.dtype.names or ())
            try:
                Params(**{name: value})
            except TypeError:
                raise PlaybookError(f"the server parameter {name} cannot be {value!r}") from None
        _ = self.configured_team

    @classmethod
    def from_snapshot(cls, snapshot: Snapshot, side: int = LEFT, me: int = 0, **changes: Any) -> "Scenario":
        """A moment of a game as `side` had it. Players keep their types only if `params` are given too."""
        typed = isinstance(changes.get("params"), Params)
        fields: dict[str, Any] = {
            "ball": placing.ball_in(snapshot, side),
            "ours": placing.lineup_in(snapshot, side, side, typed),
            "theirs": placing.lineup_in(snapshot, -side, side, typed),
            "mode": Mode(snapshot.mode),
            "mode_is_ours": snapshot.mode_side != -side,
            "cycle": snapshot.time,
            "score": tuple(snapshot.score[::side]),
        }
        return cls(me=me, **fields | changes)

    def but(self, **changes: Any) -> "Scenario":
        """A copy that differs in these arguments."""
        return attrs.evolve(self, **changes)

    def source(self, call: str = "scenario") -> str:
        """Python that makes this scenario again, but for its team, its scripts and the table of player types."""
        params = self.params
        if isinstance(params, Params):
            usual, names = match_params(), set(Params.dtype.names or ()) - {"types"}
            params = {name: value for name in sorted(names) if (value := getattr(params, name)) != getattr(usual, name)}
        arguments = {"me": self.me, "ball": self.ball}
        for field in attrs.fields(Scenario):
            value = params if field.name == "params" else getattr(self, field.name)
            if field.name not in ("team", "_witness") and value not in (field.default, {}):
                arguments[field.name] = value
        return call_source(call, arguments)

    def __str__(self) -> str:
        """The pitch, the ranking and the tree at step 0."""
        return str(self.play(cycles=0, strict=False).start)

    def __repr__(self) -> str:
        return f"<scenario of player {self.me}>"

    @functools.cached_property
    def configured_team(self) -> Team:
        """The team with this scenario's settings."""
        return with_settings(self.team, self.settings)

    def server_params(self) -> Params:
        """The parameters that the simulator is given."""
        params = self.params.copy() if isinstance(self.params, Params) else match_params()
        goalies = any(placing.is_goalie(*player) for player in [*self.ours.items(), *self.theirs.items()])
        params.use_offside = params.use_offside and goalies if self.offside is None else self.offside
        if not any(at.type for at in [*self.ours.values(), *self.theirs.values()]):
            params.player_types = 1  # drawing the others would be a third of a decision test's time
        for name, value in self.params.items() if isinstance(self.params, Mapping) else ():
            setattr(params, name, value)
        return params

    def _asked(self, *plans: Plan) -> Stage:
        """A stage on which `me` has perceived and is in his state."""
        self._witness(Run(self, plans, []))
        stage = Stage(self, plans)
        with stopwatch(self.time_limit) as timed, timed:
            stage.perceive(self.me - 1).mind.machine.update(None)
        return stage

    def context(self) -> Context:
        """What a plan of `me` would be handed, for testing a function of `agent/`."""
        return self._asked().me.ctx

    def initiation(self, plan: Plan) -> float:
        """The plan's score for starting here. A plan's class is made with the team's settings."""
        return _score(self._asked(plan), plan, running=False)

    def continuation(self, plan: Plan) -> float:
        """The plan's score for going on here. It is initiated first, unless it would not start."""
        stage = self._asked(plan)
        if _score(stage, plan, running=False) > 0.0:
            stage.me.mind.start(stage.me.ctx[class_of(plan)])
        return _score(stage, plan, running=True)

    def state(self) -> type[TeamState]:
        """The team state that `me` is in."""
        return type(self._asked().me.mind.machine.state)

    def ranking(self) -> dict[type[AgentPlan], float]:
        """The initiation score of each plan that the state offers `me`, best first."""
        stage = self._asked()
        scores = {plan: _score(stage, plan, False) for plan in stage.me.mind.machine.state.plans(stage.me.ctx)}
        return dict(sorted(scores.items(), key=lambda item: -item[1]))

    def choice(self, *plans: Plan) -> type[AgentPlan] | None:
        """The plan that acts first: of those given, or else of the team's."""
        return self.play(*plans, cycles=0).start.plan

    def command(self, *plans: Plan) -> Command:
        """The first command of `me`, with only these plans if any are given."""
        return self.play(*plans, cycles=0).start.command

    def play(
        self,
        *plans: Plan,
        cycles: int = 50,
        until: Condition | None = None,
        record: str | os.PathLike[str] | None = None,
        strict: bool = True,
    ) -> Run:
        """Play for `cycles` steps, or `until` a condition holds. `record` names a file for `playbook view`.

        Given plans are the only ones that `me` has, and they start and stop by their own scores. Without any he plays
        as a member of the team. Unless `strict`, a fault in a plan is handled as in a match.
        """
        if cycles not in range(LONGEST_PLAY + 1):
            raise PlaybookError(f"cycles must be a whole number from 0 to {LONGEST_PLAY}, not {cycles!r}")
        stage, run = Stage(self, plans, strict=strict, trace_all=record is not None), Run(self, plans, [])
        self._witness(run)
        recording = contextlib.nullcontext(None) if record is None else _recording(stage, Path(record))
        with recording as keep, stopwatch(self.time_limit) as timed:
            while True:
                stage.decide(timed)
                run.moments.append(moment := Moment(stage))
                if keep is not None:
                    keep()
                if stage.steps == cycles or (until is not None and until(moment)):
                    run.ended = True
                    return run
                stage.advance()

    def runs(self, *plans: Plan, seeds: int = 50, cycles: int = 50, until: Condition | None = None) -> Iterator[Run]:
        """One play for each of so many seeds, from the scenario's own upwards."""
        if seeds < 1:
            raise PlaybookError(f"seeds must be at least 1, not {seeds}")
        return (self.but(seed=self.seed + n).play(*plans, cycles=cycles, until=until) for n in range(seeds))

    def rate(
        self, *plans: Plan, of: Condition, unless: Condition = lambda _: False, seeds: int = 50, cycles: int = 50
    ) -> float:
        """The share of seeds in which `of` comes true, and does so before `unless`."""
        runs = self.runs(*plans, seeds=seeds, cycles=cycles, until=lambda w: unless(w) or of(w))
        successes, miss = 0, None
        for run in runs:
            if of(run.end) and not unless(run.end):
                successes += 1
            elif miss is None:
                miss = run
        if miss is not None:
            self._witness(miss)  # the run that a failing test should show
        return successes / seeds


def _score(stage: Stage, plan: Plan, running: bool) -> float:
    ctx = stage.me.ctx
    current_context.set(ctx)
    before = ctx.act.copy()
    with stopwatch(stage.scenario.time_limit) as timed, timed:
        value = score_of(ctx[class_of(plan)], ctx, running)
    if ctx.act != before:
        raise PlanError(f"{class_of(plan).__name__} gave a command while it was scored; scoring has no side effects")
    return float(value)


@contextlib.contextmanager
def _recording(stage: Stage, path: Path) -> Iterator[Callable[[], None]]:
    from playbook.runtime.recording.writer import PlayerRecorder, TruthRecorder, create_recording

    create_recording(path)
    with contextlib.ExitStack() as stack:
        truth = stack.enter_context(TruthRecorder(path))
        recorders = [stack.enter_context(PlayerRecorder(path, player)) for player in stage.players.values()]

        def keep() -> None:
            truth.record(stage.sim.state, (stage.me.team.name, "Opponents"))
            for recorder in recorders:
                recorder.record()

        yield keep
