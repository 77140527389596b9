"""What the kernels foresee, against what the simulator then does, in seeded random situations."""

import random
import statistics

import pytest

from playbook import Mode, Params, Vec, kernel
from playbook.core import Belief, Race, best_catch, fastest_after_touch, race, tackle_odds
from playbook.kernels.analysis import analyse
from playbook.kernels.kicking import kick_towards, kick_velocity
from playbook.kernels.running import earliest_meeting, meet_ball
from playbook.kernels.truth import believe_truth
from playbook.sim.simulator import Simulator
from playbook.snapshot import Flag
from playbook.testing.placing import At, place

ME, RIVAL = 0, 12


class Ground:
    """One or two players of random types, who know the truth."""

    def __init__(self, noise):
        self.sim = Simulator(Params(ball_stuck_area=0, **({} if noise else {"ball_rand": 0, "player_rand": 0})))
        for kind in self.sim.params.types:
            kind.kick_rand *= noise
        self.belief, self.rng = Belief(side=1, params=self.sim.params), random.Random(0)

    def around(self, nearest, farthest):
        return Vec.polar(self.rng.uniform(nearest, farthest), self.rng.uniform(-180, 180))

    def someone(self, spot):
        vel = self.around(0, 0.3)
        return At(*spot, vel=vel, body=vel.angle, type=self.rng.randrange(18))

    def set_up(self, ball, velocity, players):
        self.sim.set_mode(Mode.DROP_BALL)
        place(self.sim.state, self.sim.params, At(*ball, vel=velocity), players)
        for athlete in self.sim.field.athletes:
            athlete.frozen = athlete.tackle_expires = athlete.catch_ban = 0
        return self.seen_by(ME)

    def seen_by(self, index):
        self.belief.me = index
        believe_truth(self.belief, self.sim.state)
        analyse(self.belief)
        return self.belief

    def chase(self, index):
        b, command = self.seen_by(index), self.sim.commands[index]
        meet_ball(b, command, earliest_meeting(b, command), 0.0)

    @property
    def velocity(self):
        return Vec(self.sim.state.ball.vx, self.sim.state.ball.vy) / self.sim.params.ball_decay


@pytest.fixture
def exact():
    return Ground(noise=False)


@pytest.fixture
def noisy():
    return Ground(noise=True)


def test_the_ball_follows_its_laid_path(exact):
    for _ in range(20):
        b = exact.set_up(exact.around(0, 5), exact.around(0, 2), {ME: At(-50, 0)})
        for _ in range(12):
            exact.sim.step()
        assert (exact.sim.state.ball.x, exact.sim.state.ball.y) == pytest.approx((b.path_x[12], b.path_y[12]))


def test_a_kick_gives_the_velocity_that_was_asked_for(exact):
    for _ in range(200):
        b = exact.set_up(exact.around(0.4, 0.95), old := exact.around(0, 1.2), {ME: exact.someone((0, 0))})
        wanted = old + exact.around(0, 1.3)
        kick_velocity(b, exact.sim.commands[ME], *wanted)
        exact.sim.step()
        if not exact.sim.state.players[ME].flags & Flag.BALL_COLLISION:
            assert exact.velocity == pytest.approx(wanted, abs=1e-6)


@kernel
def two_kick_speed(b: Belief, direction: float) -> float:
    return fastest_after_touch(b, direction)


def test_the_speed_promised_for_two_kicks_is_reached(exact):
    shortfalls = []
    for _ in range(200):
        b = exact.set_up(exact.around(0.4, 0.95), exact.around(0, 1), {ME: exact.someone((0, 0))})
        target = exact.around(25, 25)
        speed = two_kick_speed(b, target.angle)
        for steps in (2, 1):
            released = kick_towards(exact.seen_by(ME), exact.sim.commands[ME], *target, speed, steps)
            exact.sim.step()
            if released:
                break
        shortfalls.append(speed - exact.velocity.length)
    assert sum(shortfall < 0.1 for shortfall in shortfalls) >= 190


def test_the_intercept_table_agrees_with_the_run(exact):
    errors = []
    for _ in range(200):
        b = exact.set_up(exact.around(2, 10), exact.around(0, 1.2), {ME: exact.someone((0, 0))})
        foreseen, cycles = -(-b.players[ME].intercept // 1), 0
        while not exact.seen_by(ME).players[ME].can_kick and cycles < 50:
            exact.chase(ME)
            exact.sim.step()
            cycles += 1
        errors.append(cycles - foreseen)
    assert abs(statistics.fmean(errors)) < 0.5
    assert sum(abs(error) <= 1 for error in errors) >= 180


@kernel
def chance_to_keep(b: Belief, r: Race) -> float:
    race(b, r, b.ball.vx, b.ball.vy, 1.0, 40, False)
    return r.kept


def test_a_race_that_is_called_clearly_goes_that_way(noisy):
    right = called = 0
    for _ in range(150):
        players = {index: noisy.someone(noisy.around(3, 12)) for index in (ME, RIVAL)}
        b, r = noisy.set_up((0, 0), noisy.around(0.5, 1.5), players), Race(our_reaction=0.0)
        r.receivers[ME] = True
        chance = chance_to_keep(b, r)
        while not any(noisy.seen_by(ME).players[index].can_kick for index in players):
            noisy.chase(ME)
            noisy.chase(RIVAL)
            noisy.sim.step()
        if abs(chance - 0.5) > 0.4:
            called, right = called + 1, right + (b.players[ME].can_kick == (chance > 0.5))
    assert called > 75 and right >= 0.95 * called


def test_tackles_succeed_as_often_as_their_odds_say(noisy):
    expected = succeeded = 0
    for _ in range(400):
        expected += tackle_odds(noisy.set_up(noisy.around(0.8, 2), (0, 0), {ME: noisy.someone((0, 0))}), False)
        noisy.sim.commands[ME].tackle(0)
        noisy.sim.step()
        succeeded += noisy.velocity.length > 0.5
    assert succeeded == pytest.approx(expected, rel=0.12)


def test_a_catch_that_is_called_sure_holds(noisy):
    sure = 0
    for _ in range(200):
        b = noisy.set_up(noisy.around(0.4, 1.4) + Vec(-48, 0), (0, 0), {ME: noisy.someone((-48, 0))})
        chance, direction = best_catch(b)
        if chance == 1:
            noisy.sim.commands[ME].catch(direction)
            noisy.sim.step()
            assert noisy.sim.game.holder == ME
            sure += 1
    assert sure > 60
