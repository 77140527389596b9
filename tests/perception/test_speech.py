import random

import pytest

from playbook import Command, Message, Number, Vec
from playbook.commands import SAY_ALPHABET
from playbook.errors import PlaybookError

RUN = Message("r", runner=Number(1, 11), x=Number(-52.5, 52.5, 0.1), y=Number(-34, 34, 0.1))


def talk(r, number):
    return r[number][next(part for part in r.team.parts if part.__name__ == "Talk")]


def test_values_survive_the_say_command():
    rng = random.Random(0)
    for _ in range(300):
        values, act = [rng.randint(1, 11), rng.uniform(-52, 52), rng.uniform(-34, 34)], Command()
        act.say(RUN.encode(*values))
        assert RUN.decode(act.speech) == pytest.approx(values, abs=0.0501)


def test_values_out_of_range_become_the_nearer_end():
    assert RUN.decode(RUN.encode(40, -99, 99).encode()) == pytest.approx([11, -52.5, 34])


def test_garbage_is_ignored():
    rng = random.Random(0)
    texts = [("r" + "".join(rng.choices(SAY_ALPHABET, k=9))).encode() for _ in range(500)]
    texts += [b"", b"r", b"r\xff" * 5, b"s" + RUN.encode(1, 0, 0).encode()[1:]]
    assert not any(map(RUN.decode, texts))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Message("w", a=Number(0, 1e9), b=Number(0, 1e9)), "bits"),
        (lambda: Message("(", a=Number(0, 1)), "tag"),
        (lambda: Number(1, 0), "low < high"),
        (lambda: RUN.encode(1, 2), "runner"),
        (lambda: RUN.encode(1, 2, float("nan")), "finite"),
    ],
)
def test_mistakes_are_named(make, cause):
    with pytest.raises(PlaybookError, match=cause):
        make()


def test_a_receiver_with_his_back_turned_knows_of_the_pass_at_once(rig):
    r = rig({7: (0, 0), 9: (15, 5)}, ball=(0.6, 0))
    r.step(3)
    talk(r, 7).announce_pass(9, Vec(17, 4))
    r[7].act.kick(90, 13)
    r.step()
    assert talk(r, 9).pass_to(r[9]) == (9, (17, 4))
    assert r[9].ball.vel.distance(r.ball_velocity) < 0.25 and r[9].ball.pos.distance(r.ball) < 0.3
    assert r[9].last_touch is r[9].ours[7]
    r.step(6)
    assert talk(r, 9).pass_to(r[9]) is None


def test_the_holder_is_told_of_an_opponent_behind_him(rig):
    r = rig({7: (0, 0), 4: (-15, 0)}, {9: (-6, 0.5)}, ball=(0.6, 0))
    r.step(12)
    assert r[7].theirs[9].known and r[7].theirs[9].pos.distance((-6, 0.5)) < 0.7


def claiming(r, steps, men):
    for _ in range(steps):
        for number, man in men.items():
            talk(r, number).claim(r[number], man)
        r.step()


def test_claims_arrive_and_lapse(rig):
    r = rig({2: (-20, 0), 3: (-20, 10)}, {9: (-15, 0), 10: (-15, 2)})
    claiming(r, 100, {2: 9})
    assert talk(r, 3).claims == {2: 9}
    r.step(8)
    assert talk(r, 3).claims == {}
    claiming(r, 6, {2: 10})
    assert talk(r, 3).claims == {2: 10}
    r.put(2, (50, 0))  # out of earshot
    r.step(80)
    assert talk(r, 3).claims == {}


@pytest.mark.parametrize(("y", "nearer", "further"), [(0.5, 3, 2), (-0.5, 2, 3)])
def test_of_two_claims_to_one_man_the_nearer_stands(rig, y, nearer, further):
    r = rig({2: (-20, -3), 3: (-20, 3)}, {9: (-17, y)})
    r.step(12)
    claiming(r, 12, {2: 9, 3: 9})
    assert (talk(r, nearer).claims, talk(r, further).claims) == ({}, {nearer: 9})
