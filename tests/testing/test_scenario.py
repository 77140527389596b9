"""The `scenario` fixture, with a small team of its own so that the football may change."""

import functools

import attrs
import pytest

from playbook import AgentPlan, Intercept, KickTo, Mode, RunTo, Team, TeamState, Turn, sequence, soft_less
from playbook.commands import Body
from playbook.errors import Overrun, PlanError, PlaybookError
from playbook.modes import RIGHT
from playbook.sim.simulator import Simulator
from playbook.testing import At, Scenario, ScenarioFailure


@attrs.define
class GiveAndGo(AgentPlan):
    pressure: float = 4.0
    starts: int = attrs.field(default=0, init=False)

    def evaluate_initiation(self, ctx):
        return soft_less(ctx.opponent_distance, self.pressure) if ctx.me.can_kick and 9 in ctx.ours else -1.0

    def evaluate_continuation(self, ctx):
        return 0.8 * self.starts

    def initiate(self, ctx):
        self.starts += 1
        return sequence(KickTo(ctx.ours[9].pos + (2, 0), 1.8), RunTo(ctx.me.pos + (10, 0)))


class Fetch(AgentPlan):
    def evaluate_initiation(self, ctx):
        return 0.1 if ctx.ball.known else -1.0

    def initiate(self, ctx):
        return Intercept()


class Open(TeamState):
    others = [Fetch, GiveAndGo]


class OurCorner(TeamState):
    modes, ours = [Mode.CORNER_KICK], True


TEAM = Team(name="Testers", states=[Open, OurCorner])


@pytest.fixture
def make(scenario):
    return functools.partial(scenario, team=TEAM)


@pytest.fixture
def pressed(make):
    return make(me=7, ball=(10.5, 0), ours={7: (10, 0), 9: (16, 10)}, theirs={4: (13, -1)})


def test_passes_then_runs(pressed):
    assert pressed.initiation(GiveAndGo()) > 0.5
    run = pressed.play(GiveAndGo(), cycles=30)
    run.never(lambda w: w.theirs[4].can_kick)
    run.eventually(lambda w: w.ours[9].can_kick).always(lambda w: w.mode == Mode.PLAY_ON)
    assert run.end.me.pos.distance((20, 0)) < 1 and run.end.step == 30


def test_questions(pressed):
    assert (pressed.state(), pressed.choice(), pressed.choice(Fetch)) == (Open, GiveAndGo, None)
    assert list(pressed.ranking()) == [GiveAndGo, Fetch] and pressed.ranking()[Fetch] == 0.1
    assert pressed.command().body == Body.KICK
    assert pressed.context().opponent_distance == pytest.approx(10**0.5)


def test_continuation_follows_a_start_and_no_play_remembers_another(pressed):
    plan = GiveAndGo()
    assert [pressed.continuation(plan) for _ in range(2)] == [0.8, 0.8]
    assert pressed.but(ball=(30, 0)).continuation(plan) == 0.0


def test_settings_come_from_the_instance_or_the_scenario(pressed):
    calm = pressed.but(settings={"GiveAndGo.pressure": 1})
    assert calm.initiation(GiveAndGo) == pressed.initiation(GiveAndGo(pressure=1)) < 0.1


def test_what_is_placed_is_what_the_player_believes(make):
    ours = {3: At(1, 2, vel=(0.2, 0), body=90, stamina=3000), 1: (-50, 0)}
    theirs = {5: At(9, 9, kicked=True), 6: At(0, 9, tackled=True), 7: At(0, 0, seen=False)}
    s = make(me=3, ball=At(5, 5, vel=(1, 0)), ours=ours, theirs=theirs, score=(2, 1), cycle=4000, mode_age=7)
    ctx = s.context()
    assert (ctx.me.pos, ctx.me.vel, ctx.me.body, ctx.me.stamina) == ((1, 2), (0.2, 0), 90, 3000)
    assert (ctx.ball.vel, ctx.score, ctx.cycle, ctx.mode_age) == ((1, 0), (2, 1), 4000, 7)
    assert [p.number for p in ctx.theirs] == [5, 6] and ctx.theirs[6].frozen and ctx.ours.goalie.number == 1
    assert ctx.last_touch is ctx.theirs[5]
    assert 7 in s.play(cycles=1).end.theirs


def test_everything_has_a_default(make):
    assert make().context().me.can_kick
    assert make(ball=(9, 9), ours={2: (0, 0), 5: (8, 8)}).me == 5
    assert make(ball=None).initiation(Fetch) < 0


def test_play_modes(make):
    corner = make(mode="corner_kick", ball=(51.5, 33), theirs={2: (50, 30)})
    assert corner.state() is OurCorner
    assert corner.but(mode_is_ours=False).state().__name__ == "NoState"
    assert corner.play(cycles=2).end.theirs[2].ball_distance > 9.15


def test_offside_applies_once_a_goalie_is_placed(pressed):
    assert pressed.context().offside_line == 52.5
    keeper = pressed.but(theirs={1: (50, 0), 4: (13, -1)})
    assert keeper.context().offside_line == 13
    keeper.play(GiveAndGo).eventually(lambda w: w.mode == Mode.OFFSIDE)
    keeper.but(offside=False).play(GiveAndGo).never(lambda w: w.mode == Mode.OFFSIDE)


@pytest.mark.parametrize(
    ("does", "arrived"),
    [
        ("still", lambda w: w.step == 25 and w.theirs[4].pos == (20, 10)),
        ("press", lambda w: w.ball.vel.x < -1),
        ("play", lambda w: w.theirs[4].can_kick),
        (TEAM, lambda w: w.theirs[4].can_kick),
        (Fetch, lambda w: w.theirs[4].can_kick),
        (sequence(RunTo((25, 10)), RunTo((25, 15))), lambda w: w.theirs[4].pos.distance((25, 15)) < 1),
        (lambda ctx: RunTo(ctx.ours[7].pos + (15, 15)), lambda w: w.theirs[4].pos.distance((15, 15)) < 1),
        (lambda ctx: ctx.act.dash(100), lambda w: w.theirs[4].pos.x < 5),
    ],
)
def test_what_the_others_do(make, does, arrived):
    s = make(ball=(10, 5), ours={7: (0, 0)}, theirs={4: (20, 10)})
    s.but(opponents=does).play(GiveAndGo, cycles=25).eventually(arrived)
    s.but(theirs={4: At(20, 10, does=does)}).play(GiveAndGo, cycles=25).eventually(arrived)


def test_players_who_are_given_one_tree_each_follow_all_of_it(make):
    s = make(theirs={4: (21, 0), 5: (30, 0)}, opponents=sequence(RunTo((20, 0)), RunTo((20, 20))))
    s.play(Fetch, cycles=20).eventually(lambda w: w.theirs[5].pos.distance((20, 0)) < 1)


def test_team_mates_may_play_as_a_team(make):
    run = make(me=7, ball=(5, 0), ours={7: (-20, 0), 8: (0, 0)}, mates="play").play(cycles=1)
    assert run.end.plans == {7: Fetch, 8: Fetch}


def test_a_moment_gives_the_same_classes_as_the_questions(pressed):
    for start in (pressed.play(cycles=0).start, pressed.play(GiveAndGo(), cycles=0).start):
        assert start.plan is GiveAndGo and start.state is Open
    assert pressed.play(Fetch, cycles=0).start.plan is None
    assert "Ranking in Open" in str(pressed)


def test_a_condition_on_a_player_who_was_not_placed_is_refused(pressed):
    run = pressed.play(cycles=1)
    with pytest.raises(PlaybookError, match="player 5 is not in the scenario; of his team it places 4"):
        run.never(lambda w: w.theirs[5].can_kick)
    assert 5 not in run.end.theirs


def test_checks_and_their_order(pressed):
    run = pressed.play(GiveAndGo, cycles=30)
    passed, received = lambda w: w.ball.vel.length > 1, lambda w: w.ours[9].can_kick
    assert run.in_order(passed, received).start is run.first(received) is run.until(received).end
    assert pressed.play(GiveAndGo, until=received).end.step == run.first(received).step
    failures = {
        "always: the condition is false at step 0": lambda: run.always(passed),
        f"never: the condition is true at step {run.first(received).step}": lambda: run.never(received),
        "from step 0 to step 2": lambda: run.eventually(received, within=2),
        "condition 2 is never true": lambda: run.in_order(received, lambda w: w.step == 1),
    }
    for message, check in failures.items():
        with pytest.raises(ScenarioFailure, match=message):
            check()


def test_a_seed_fixes_the_play_and_a_rate_spans_seeds(pressed):
    ends = [run.end.ball.pos for run in pressed.runs(GiveAndGo, seeds=3, cycles=8)]
    assert len(set(ends)) == 3 and pressed.but(seed=2).play(GiveAndGo, cycles=8).end.ball.pos == ends[2]
    received = {"of": lambda w: w.ours[9].can_kick, "seeds": 10}
    assert pressed.rate(GiveAndGo, **received) >= 0.8
    assert pressed.rate(GiveAndGo, **received, unless=lambda w: w.step == 2) == 0


def test_server_parameters(make):
    s = make(ball=At(0, 0, vel=(2, 0)), ours={7: (-30, 0)}, params={"ball_rand": 0, "ball_decay": 0.5})
    assert s.play(cycles=2).end.ball.pos == pytest.approx((3, 0))


def test_real_sensing_knows_only_what_the_player_sees(make):
    s = make(ball=(10, 0), ours={7: (0, 0)}, theirs={4: (-20, 0)})
    assert 4 in s.but(sensing="real").context().theirs
    assert 4 not in s.but(sensing="cold").context().theirs


def test_a_snapshot_becomes_a_scenario_and_that_becomes_source():
    state = Simulator().state
    state.mode, state.mode_side, state.time, state.score[1] = Mode.FREE_KICK, RIGHT, 700, 2
    state.ball.x, state.players[15].x, state.players[15].vy, state.players[0].flags = -30.25, -29.5, 0.125, 0
    s = Scenario.from_snapshot(state, RIGHT, me=5, team=TEAM, seed=3)
    again = eval(s.source("Scenario"), {"Scenario": functools.partial(Scenario, team=TEAM), "At": At, "Mode": Mode})
    ctx = again.context()
    assert (ctx.ball.pos.x, ctx.me.pos.x, ctx.me.vel, ctx.me.body) == (30.25, 29.5, (0, -0.125), 0)
    assert (ctx.mode, ctx.mode_is_ours, ctx.score, ctx.cycle, len(ctx.theirs)) == (
        Mode.FREE_KICK,
        True,
        (2, 0),
        700,
        10,
    )
    assert attrs.astuple(again, recurse=False) == attrs.astuple(s, recurse=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"me": 3, "ours": {7: (0, 0)}}, "not among ours"),
        ({"ours": {12: (0, 0)}}, "from 1 to 11"),
        ({"ours": [(0, 0)]}, "shirt number"),
        ({"ball": (0, float("nan"))}, "a place is"),
        ({"ball": (0, 0, 1, 1)}, "a place is"),
        ({"ball": (500, 0)}, "off the pitch"),
        ({"ball": At(0, 0, body=3)}, "the ball has no body"),
        ({"mode": "corner"}, "did you mean corner_kick"),
        ({"opponents": "pres"}, "did you mean press"),
        ({"sensing": "rael"}, "did you mean real"),
        ({"params": {"ball_decai": 1}}, "did you mean ball_decay"),
        ({"settings": {"GiveAndGo.presure": 1}}, "did you mean GiveAndGo.pressure"),
        ({"score": 3}, "score"),
        ({"params": {"ball_decay": "slow"}}, "ball_decay cannot be 'slow'"),
        ({"time_limit": 0}, "above 0"),
    ],
)
def test_a_mistake_is_refused(make, arguments, message):
    with pytest.raises(PlaybookError, match=message):
        make(**arguments)


def test_scoring_must_not_command(make):
    class Eager(Fetch):
        def evaluate_initiation(self, ctx):
            return ctx.act.turn(1) or 1.0

    with pytest.raises(PlanError, match="side effects"):
        make().initiation(Eager)


def test_a_time_limit_ends_an_endless_loop(make):
    class Stuck(Fetch):
        def initiate(self, ctx):
            while ctx:
                pass
            return Turn()

    with pytest.raises(Overrun, match="30 ms"):
        make(time_limit=30).play(Stuck)
