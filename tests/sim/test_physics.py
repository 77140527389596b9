import math
import statistics

from pytest import approx

from playbook.modes import LEFT, Mode
from playbook.sim.simulator import Simulator


def test_a_dash_moves_then_decays_and_costs_stamina(pitch):
    sim = pitch(ball=(30, 0), players={1: (0, 0)})
    sim.commands[1].dash(100)
    sim.run()
    me = sim.players[1]
    assert (me.x, me.vx, me.stamina, me.counts.dash) == approx((0.6, 0.24, 7945, 1))
    sim.run()
    assert (me.x, me.counts.dash) == approx((0.84, 1))


def test_one_leg_turns_the_body(pitch):
    sim = pitch(ball=(30, 0), players={1: (0, 0)})
    sim.commands[1].dash_legs((100, 0), (0, 0))
    sim.run()
    assert (sim.players[1].x, sim.players[1].body) == approx((0.3, math.degrees(1.0)))


def test_kicks_of_one_step_add_up(pitch):
    sim = pitch(players={1: (-0.385, 0, 0), 12: (0, -0.385, 90)})
    sim.commands[1].kick(50, 0)
    sim.commands[12].kick(50, 0)
    sim.run()
    assert (sim.ball.x, sim.ball.y) == approx((1.35, 1.35))


def test_noise_has_a_uniform_length(pitch):
    sim, shares = pitch(ball_rand=0.05), []
    for _ in range(1000):
        sim.ball.x, sim.ball.y, sim.ball.vx, sim.ball.vy = 0, 0, 2, 0
        sim.run()
        shares.append(math.hypot(sim.ball.x - 2, sim.ball.y) / 0.1)
    assert max(shares) <= 1 and statistics.quantiles(shares) == approx([0.25, 0.5, 0.75], abs=0.05)


def test_the_ball_bounces_off_a_post(pitch):
    sim = pitch(ball=(51.295, 7.07, 2, 0))
    assert sim.run() == []
    assert (sim.ball.x, sim.ball.vx) == approx((51.295, -1.88))


def test_colliding_players_are_parted_and_feel_it(pitch):
    sim = pitch(ball=(30, 0), players={1: (0, 0), 12: (1, 0)})
    sim.commands[1].dash(100)
    sim.run()
    assert (sim.players[1].x, sim.players[12].x, sim.players[1].vx) == approx((0.5, 1.1, -0.024))
    assert sim.senses[1].body.hit_player and sim.senses[12].body.hit_player
    sim.run()
    assert not sim.senses[1].body.hit_player


def test_a_tackle_freezes_for_ten_cycles_but_not_the_neck(pitch):
    sim = pitch(ball=(30, 0), players={1: (0, 0)})
    sim.commands[1].tackle(0)
    sim.run()
    for _ in range(10):
        sim.commands[1].dash(100)
        sim.commands[1].turn_neck(1)
        sim.run()
    assert (sim.players[1].counts.dash, sim.players[1].neck) == (1, 10)


def test_a_goalie_carries_the_ball_and_moves_twice(pitch):
    sim = pitch(ball=(-47, 0), players={0: (-48, 0)})
    sim.commands[0].catch(0)
    assert sim.run() == ["goalie_catch_ball_l", "free_kick_l"]
    for x in (-45, -40, -38):
        sim.commands[0].move((x, 5))
        sim.run()
    assert (sim.ball.x, sim.ball.y) == approx((-39.615, 5))


def test_a_right_player_moves_in_his_own_frame(pitch):
    sim = pitch(players={12: (5, 5)}, mode=Mode.BEFORE_KICK_OFF)
    sim.commands[12].move((-20, 10))
    sim.run()
    assert (sim.players[12].x, sim.players[12].y) == (20, -10)


def test_types_follow_the_seed_and_the_servers_limits():
    types = Simulator(seed=4).params.types[:18]
    assert types == Simulator(seed=4).params.types[:18] != Simulator(seed=5).params.types[:18]
    assert all(0.75 < 100 * t.dash_power_rate * t.effort_max / (1 - t.player_decay) < 1.05 for t in types)


def test_the_rules_of_substitution():
    sim = Simulator()
    sim.change_type(5, 1)
    assert sim.bench.objection(6, 1) == "max_of_that_type_on_field"
    sim.bench.fill(LEFT)
    assert [player.type for player in sim.state.players[:11]] == [0, 2, 3, 4, 5, 1, 6, 7, 8, 9, 10]
    sim.state.time = 100
    sim.change_type(5, 11)
    assert sim.bench.objection(6, 1) == "no_left_of_that_type"
    sim.change_type(6, 12)
    sim.change_type(7, 13)
    assert sim.bench.objection(8, 14) == "no_subs_left"
    sim.set_mode(Mode.PLAY_ON)
    assert sim.bench.objection(15, 14) == "cannot_sub_while_playon"
