from playbook import Look, SearchBall, Status, View
from playbook.world.context import current_context


def run(r, skill, limit):
    """The steps until the skill succeeds for player 7."""
    for steps in range(limit + 1):
        current_context.set(r[7])
        skill.tick_once()
        if skill.status is Status.SUCCESS:
            return steps
        r.step()
    return None


def test_a_contested_ball_is_seen_every_cycle_even_while_turning(rig):
    r = rig({7: (0, 0)}, {4: (10, 0.6)}, ball=(10, 0))
    r.step(3)
    for moment in (50, -100, 100, -80, 30):
        r[7].act.turn(moment)
        r.step()
        assert r[7].ball.age == 0


def test_far_from_the_ball_the_view_is_wide(rig):
    r = rig({7: (-20, 0), 9: (10, 0)}, {4: (30, 0.6)}, ball=(30, 0))
    r.step(8)
    assert r[7].belief.view == View.WIDE


def test_the_holder_scans_both_flanks(rig):
    r = rig({7: (0, 0)}, {4: (1, 10), 5: (1, -10), 6: (12, 0)}, ball=(0.6, 0))
    r.step(12)
    for _ in range(8):
        r.step()
        assert max(r[7].theirs[number].age for number in (4, 5, 6)) <= 5


def test_claimed_channels_are_left_alone(rig):
    r = rig({7: (0, 0)}, {4: (10, 0.6)}, ball=(10, 0))
    act = r[7].act
    act.turn_neck(-70), act.change_view(View.NORMAL), act.change_focus(33, 0)
    r.step()
    assert (r.body(7).neck, r.body(7).view_width, r.body(7).focus_distance) == (-70, 120, 33)


def test_look_turns_the_body_for_what_lies_behind(rig):
    r = rig({7: (0, 0)}, {4: (-15, 1)}, ball=(20, 0))
    assert 4 not in r[7].theirs
    assert run(r, Look((-15, 1)), 3) == 1
    assert r[7].theirs[4].pos.distance((-15, 1)) < 0.4


def test_a_ball_behind_is_found_within_one_sweep(rig):
    r = rig({7: (0, 0)}, ball=(-25, -3))
    assert not r[7].ball.known
    assert run(r, SearchBall(), 6) is not None
    assert r[7].ball.pos.distance(r.ball) < 1.5
