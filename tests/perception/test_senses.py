import math
import random
from statistics import mean

import pytest

from playbook import Mode, View, wrap
from playbook.kernels.belief import Belief
from playbook.kernels.sight import true_distance
from playbook.kernels.vision import reported_distance
from playbook.modes import LEFT, RIGHT


def watch(r, number=7, steps=1):
    """Stare ahead with a see every step."""
    for _ in range(steps):
        r[number].act.change_view(View.NARROW)
        r[number].act.turn_neck(-r[number].belief.neck)
        r.step()


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_own_pose_is_sharp_while_running_about_with_lost_commands(rig, side):
    r, rng, errors, angles = rig({7: (-10, 5, 30)}, side=side), random.Random(1), [], []
    for _ in range(200):
        act = r[7].act
        if rng.random() < 0.2:
            act.turn(rng.uniform(-180, 180))
        else:
            act.dash_legs((rng.uniform(40, 100), 0), (rng.uniform(40, 100), 0))
        r.step(lost=rng.random() < 0.1)
        errors.append(r[7].me.pos.distance(r.pos(7)))
        if r[7].belief.sight_age == 0:
            angles.append(abs(wrap(r[7].me.body - r.body(7).body + (0 if side == LEFT else 180))))
    assert mean(errors) < 0.04 and mean(angles) < 0.15


def test_a_player_who_is_shifted_finds_himself_at_the_next_see(rig):
    r = rig({7: (-10, 5)})
    r.step(4)
    r.put(7, (30, -20, 140))
    watch(r)
    assert r[7].me.pos.distance(r.pos(7)) < 0.3


@pytest.mark.parametrize("distance", [10, 20, 35])
def test_the_focus_point_makes_distances_sharp(distance):
    rng, errors = random.Random(distance), []
    for _ in range(100):
        true, angle = distance + rng.uniform(-1.5, 1.5), rng.uniform(-2, 2)
        from_focus = math.dist(
            (distance, 0), (true * math.cos(math.radians(angle)), true * math.sin(math.radians(angle)))
        )
        report = reported_distance(true, from_focus, 0.1)
        errors.append(true_distance(Belief(focus_distance=distance), report, round(angle), 0.0, 100.0)[0] - true)
    assert math.sqrt(mean(error**2 for error in errors)) < 0.08


@pytest.mark.parametrize("direction", [0, 60, 120, 170])
def test_an_opponents_kick_is_known_at_once(rig, direction):
    r = rig({7: (0, 0)}, {4: (15, 0.6)}, ball=(15, 0))
    r.step(6)
    r.opponent(4).kick(100, direction)
    r.step()
    assert r[7].ball.vel.distance(r.ball_velocity) < 0.2
    assert r[7].last_touch is r[7].theirs[4]


def test_own_kick_is_followed_without_looking_and_a_lost_one_is_not(rig):
    r = rig({7: (0, 0)}, ball=(0.6, 0))
    r.step(3)
    r[7].act.kick(80, 170)
    r.step(lost=True)
    assert r[7].ball.vel.length < 0.05
    r[7].act.kick(80, 170)
    r.step()
    assert r[7].ball.vel.distance(r.ball_velocity) < 0.2 < r.ball_velocity.length
    assert r[7].last_touch is r[7].me


def test_a_collision_stops_the_ball(rig):
    r = rig({7: (0, 0)}, ball=(2.9, 0))
    r.put_ball((2.9, 0), (-1, 0))
    r.step(3)
    assert r.ball_velocity.x > 0 and r[7].ball.vel.distance(r.ball_velocity) < 0.05
    assert r[7].ball.pos.distance(r.ball) < 0.1


def test_a_ball_that_vanishes_is_lost_only_after_a_search(rig):
    r = rig({7: (0, 0)}, ball=(10, 0))
    watch(r, steps=3)
    r.put_ball((-20, 1))
    watch(r)
    assert r[7].ball.known and r[7].ball.error > 1 and abs(r[7].ball.pos.angle) > 30
    watch(r, steps=32)
    assert not r[7].ball.known


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_the_order_of_a_see_names_a_player_too_far_to_read(rig, side):
    theirs = {3: (10, -3), 4: (45, 0), 5: (10, 3)}
    r = rig({7: (0, 0)}, theirs, side=side)
    watch(r, steps=4)
    assert [player.number for player in r[7].theirs] == [3, 4, 5]
    assert all(player.pos.distance(theirs[player.number]) < 2 for player in r[7].theirs)


def test_a_player_who_left_the_view_is_kept_but_leaves_no_ghost(rig):
    r = rig({7: (0, 0)}, {4: (10, 0)})
    watch(r, steps=3)
    r.put(4, (-10, 0), ours=False)
    watch(r)
    assert r[7].theirs[4].known and r[7].theirs[4].error > 1 and abs(r[7].theirs[4].pos.angle) > 30


def test_a_goalie_with_any_number_and_a_tackle_are_seen(rig):
    r = rig({7: (35, 0)}, {1: (45, -2), 6: (50, 1)})
    r.body(6, False).flags |= 8
    r.opponent(1).tackle(0)
    watch(r)
    assert r[7].theirs.goalie.number == 6
    assert 8 <= r[7].theirs[1].frozen <= 10
    watch(r, steps=10)
    assert r[7].theirs[1].frozen == 0


@pytest.mark.parametrize("perfect", [False, True])
def test_stamina_recovery_and_own_freeze(rig, perfect):
    r = rig({7: (-40, 0)}, perfect=perfect)
    r.body(7).stamina = 2700
    for _ in range(20):
        r[7].act.dash(100)
        r.step()
    assert r[7].me.stamina == pytest.approx(r.body(7).stamina, abs=0.1)
    assert r[7].belief.recovery == pytest.approx(r.body(7).recovery, abs=0.003) and r.body(7).recovery < 0.99
    r[7].act.tackle(0)
    r.step()
    assert r[7].me.frozen == 9


@pytest.mark.parametrize("perfect", [False, True])
def test_the_taker_of_a_restart_is_barred_until_another_plays_the_ball(rig, perfect):
    r = rig({7: (-0.5, 0), 9: (6, 0)}, ball=(0, 0), mode=Mode.FREE_KICK, mode_side=1, perfect=perfect)
    r.step(3)
    r[7].act.kick(50, 0)
    while not r[9].me.can_kick:
        r.step()
        assert r[7].belief.took_restart
    r[9].act.kick(60, 90)
    r.step()
    assert not r[7].belief.took_restart


def test_a_lost_play_on_is_made_up_for(rig):
    r = rig({7: (0, 0)}, {4: (15, 0.6)}, ball=(15, 0), mode=Mode.FREE_KICK, mode_side=-1)
    r.deaf = True
    r.step(8)
    assert r[7].mode == Mode.FREE_KICK
    r.opponent(4).kick(60, 100)
    r.step(3)
    assert r[7].mode == Mode.PLAY_ON


def test_a_lost_end_of_a_stoppage_is_made_up_for(rig):
    r = rig({7: (0, 0)}, {4: (20, 0)}, ball=(15, 0), mode=Mode.FOUL_CHARGE, mode_side=-1)
    r.deaf = True
    r.step(20)
    assert r[7].mode == Mode.FOUL_CHARGE
    r.step(15)
    assert r[7].mode == Mode.FREE_KICK and r[7].mode_is_ours
