import math

import pytest
from pytest import approx

from playbook.modes import LEFT, RIGHT, Mode
from playbook.snapshot import Flag


@pytest.mark.parametrize(
    ("ball", "kicker", "aim", "call", "spot"),
    [
        ((10, 33), 1, 90, "kick_in_r", (10, 34)),
        ((51, 20), 1, 0, "goal_kick_r", (47, 9.16)),
        ((51, -20), 12, 0, "corner_kick_l", (51.5, -33)),
        ((-51, 20), 12, 180, "goal_kick_l", (-47, 9.16)),
    ],
)
def test_the_ball_goes_out(pitch, ball, kicker, aim, call, spot):
    sim = pitch(ball=ball, players={kicker: (ball[0] - 0.5, ball[1], 0)})
    sim.commands[kicker].kick(100, aim)
    assert sim.until_call()[0] == [call]
    assert (sim.ball.x, sim.ball.y) == approx(spot)


def test_a_goal_stops_the_clock_until_the_kick_off(pitch):
    sim = pitch(ball=(52, 0, 2, 0), players={1: (30, 0)})
    assert sim.run() == ["goal_l_1"]
    assert sim.until_call() == (["kick_off_r"], 51)
    assert (sim.state.time, sim.state.score[:]) == (3, [1, 0])
    assert sim.players[1].x == approx(-9.45, abs=0.01)


def test_an_indirect_kick_cannot_score(pitch):
    sim = pitch(ball=(50, 0), players={1: (49.5, 0)}, mode=Mode.INDIRECT_FREE_KICK, side=LEFT)
    sim.commands[1].kick(100, 0)
    assert sim.run(3) == ["play_on", "goal_kick_r"]


@pytest.mark.parametrize(
    ("mode", "x", "offside"), [(Mode.PLAY_ON, 21, True), (Mode.PLAY_ON, 20, False), (Mode.KICK_IN, 21, False)]
)
def test_offside_is_judged_at_the_pass_and_called_at_the_touch(pitch, mode, x, offside):
    sim = pitch(ball=(10, 0), players={1: (9.5, 0), 2: (x, 0.8), 11: (50, 0), 12: (20, 20)}, mode=mode, side=LEFT)
    sim.commands[1].kick(50, 0)
    sim.run()
    while not sim.field.can_kick(sim.players[2]):
        assert sim.run() == []
    sim.commands[2].kick(10, 0)
    assert sim.run() == ["offside_l"] * offside
    if offside:
        assert (sim.ball.x, sim.ball.y) == (20, 0.8)
        assert sim.until_call() == (["free_kick_r"], 30)


def test_a_restart_clears_opponents_and_times_out(pitch):
    sim = pitch(ball=(10, 34), players={12: (12, 30)}, mode=Mode.KICK_IN, side=LEFT)
    assert math.dist((sim.players[12].x, sim.players[12].y), (10, 34)) == approx(9.45, abs=1e-3)
    assert sim.until_call() == (["drop_ball", "play_on"], 100)


def test_the_taker_may_not_run_after_his_own_kick(pitch):
    sim = pitch(players={1: (-0.5, 0)}, mode=Mode.FREE_KICK, side=LEFT)
    for _ in range(2):
        sim.commands[1].kick(3, 0)
        assert "free_kick_fault_l" not in sim.run()
    sim.commands[1].dash(10)
    sim.run()
    sim.commands[1].kick(3, 0)
    assert sim.run() == ["free_kick_fault_l"]


def test_a_goal_kick_is_in_play_outside_the_area(pitch):
    sim = pitch(ball=(-47, 9.16), players={0: (-47.5, 9.16), 12: (-37, -10)}, mode=Mode.GOAL_KICK, side=LEFT)
    sim.commands[0].kick(100, 0)
    assert sim.run() == [] and sim.players[12].x == approx(-35.7)
    assert sim.until_call()[0] == ["play_on"] and sim.ball.x > -36


def test_catching_a_back_pass(pitch):
    sim = pitch(ball=(-45, 0), players={0: (-49, 0), 1: (-44.5, 0, 180)})
    sim.commands[1].kick(65, 0)
    sim.run(2)
    sim.commands[0].catch(0)
    assert sim.run() == ["goalie_catch_ball_l", "back_pass_l"]
    assert sim.until_call()[0] == ["indirect_free_kick_r"] and sim.ball.x == approx(-47)


def test_catching_outside_the_area(pitch):
    sim = pitch(ball=(-30, 0), players={0: (-31, 0)})
    sim.commands[0].catch(0)
    assert sim.run() == ["goalie_catch_ball_l", "catch_fault_l"]
    assert sim.until_call()[0] == ["free_kick_r"]


def test_a_second_yellow_card_sends_off(pitch):
    sim = pitch(ball=(30, 0), players={1: (0, 0), 12: (5, 5)})
    sim.params.types[0].foul_detect_probability = 1.0
    calls = []
    for _ in range(2):
        sim.set_mode(Mode.PLAY_ON)
        sim.field.place_ball(1.1, 0)
        for index, x in ((1, 0), (12, 0.65)):
            sim.players[index].x, sim.players[index].y, sim.players[index].body = x, 0, 0
        sim.commands[12].dash(1)
        sim.commands[1].tackle(0, foul=True)
        calls += [call.text for call in sim.step(order=[12, 1])]
        assert sim.has(12, Flag.FOULED)
        sim.run(6)
    assert calls == ["foul_charge_l", "yellow_card_l_2"] * 2 + ["red_card_l_2"]
    assert sim.has(1, Flag.RED_CARD) and not sim.has(1, Flag.STANDING)


def test_a_stuck_ball_is_dropped(pitch):
    assert pitch(ball=(-45, 3)).until_call()[0] == ["drop_ball", "play_on"]


def test_the_second_half_starts_with_fresh_legs(pitch):
    sim = pitch(players={1: (20, 0)}, time=2999)
    sim.players[1].stamina = 1000
    assert sim.run() == ["half_time", "before_kick_off"] and sim.players[1].x < 0
    sim.kick_off()
    assert sim.run() == ["kick_off_r"] and sim.players[1].stamina == 8000


@pytest.mark.parametrize(
    ("time", "score", "calls"),
    [
        (5999, [1, 0], ["time_up", "time_over"]),
        (5999, [0, 0], ["time_extended", "before_kick_off"]),
        (6999, [1, 0], ["time_extended", "before_kick_off"]),
        (7999, [1, 0], ["time_up", "time_over"]),
    ],
)
def test_extra_time(pitch, time, score, calls):
    sim = pitch(time=time)
    sim.state.score[:] = score
    assert sim.run() == calls


def shoot_out(pitch, scores):
    """`scores(side, n)` says whether that side's kick number n goes in."""
    sim = pitch(players={index: (index - 11, 20) for index in range(22)}, time=7999, pen_setup_wait=2)
    calls, takers = sim.run(), {LEFT: [], RIGHT: []}
    goal_x = -52 if calls[0] == "penalty_onfield_l" else 52
    while sim.state.mode != Mode.TIME_OVER:
        if sim.state.mode == Mode.PENALTY_READY:
            side = sim.state.mode_side
            outside = [i for i, p in sim.field.present(side) if math.dist((p.x, p.y), sim.field.spot) <= 2.001]
            taker = next(index for index in outside if index not in takers[side])
            sim.players[taker].x, sim.players[taker].y = sim.ball.x, 0.5
            sim.commands[taker].kick(1, 0)
            calls += sim.run()
            y = 3 if scores(side, len(takers[side])) else 20
            sim.ball.x, sim.ball.y, sim.ball.vx = goal_x, y, goal_x / 26
            takers[side].append(taker)
        calls += sim.run()
    return sim, calls


def test_a_shoot_out_ends_once_it_is_decided(pitch):
    sim, calls = shoot_out(pitch, lambda side, n: side == RIGHT)
    assert calls[-2:] == ["penalty_winner_r", "time_over"]
    assert (sim.state.penalty_score[:], sim.state.penalty_miss[:]) == ([0, 3], [3, 0])


def test_sudden_death(pitch):
    sim, calls = shoot_out(pitch, lambda side, n: side == LEFT or n < 6)
    assert "penalty_winner_l" in calls and sim.state.penalty_score[:] == [7, 6]


def test_a_shoot_out_can_be_drawn(pitch):
    sim, calls = shoot_out(pitch, lambda side, n: True)
    assert "penalty_draw" in calls and sum(sim.state.penalty_score) == 21
