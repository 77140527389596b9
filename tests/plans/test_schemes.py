"""Formation files, roles and the ways to defend, as `KeepShape`, `Mark` and `Block` play them."""

import itertools
from pathlib import Path

import attrs
import pytest

import agent
from agent.defence import duties
from agent.layout import Layout
from agent.shape import home_position
from agent.talk import Talk
from agent.zones import Zones
from plans.block import Block
from playbook import Mode, Vec, load_team
from playbook.decision.settings import configure
from playbook.errors import PlaybookError
from playbook.testing import At
from tests.tactics.samples import places, text_of

STYLES = sorted(Path(agent.__file__).with_name("styles").glob("*.toml"))
DYNAMIC, ZONES = {"Layout.roles": "dynamic"}, {"Defence.scheme": "zones"}


def test_he_plays_a_users_formation_file(scenario, tmp_path):
    (path := tmp_path / "mine.conf").write_text(text_of("v2"))
    s = scenario(me=3, ball=(20, 8), ours={3: (-12, -3), 9: (19.5, 8)}, mates="still")
    end = s.but(settings={"Layout.formation": str(path)}).play(cycles=25).end
    assert end.me.pos.distance(places((20, 8))[2]) < 2 and end.trace.role == "Role3"
    with pytest.raises(PlaybookError, match="no formation missing"):
        s.but(settings={"Layout.formation": "missing"})


def test_a_folder_has_a_formation_for_each_situation(scenario, tmp_path):
    (tmp_path / "normal-formation.conf").write_text(text_of("json"))
    (tmp_path / "goal_kick_our.conf").write_text(text_of("static"))
    s = scenario(me=5, ball=(-46, 9), ours={1: (-46.5, 9), 5: (0, 0)}, settings={"Layout.formation": str(tmp_path)})
    assert home_position(s.context()) == pytest.approx(places((-46, 9))[4])
    assert home_position(s.but(mode=Mode.GOAL_KICK).context()) == pytest.approx(places((0, 0))[4])


def test_players_who_have_changed_places_change_roles(eleven_a_side):
    s = eleven_a_side(me=9, ball=(4.5, 22), ours={9: (-12, -18), 4: (20, -22)}, settings=DYNAMIC)
    assert s.play(cycles=0).start.trace.role == "left back"
    assert s.but(me=4).play(cycles=0).start.trace.role in ("left winger", "striker")
    assert s.but(settings={}).play(cycles=0).start.trace.role == "left winger"


def test_the_role_of_the_player_on_the_ball_is_filled_and_the_least_is_left(eleven_a_side):
    ctx = eleven_a_side(me=7, ball=(0.5, 0), ours={2: (0, 0)}, settings=DYNAMIC).context()
    holders = ctx[Layout].casting.holders
    assert sorted(holders) == list(range(11)) and holders[0] == 0 and holders[9] == 1


def test_roles_do_not_flicker_with_real_senses(eleven_a_side):
    s = eleven_a_side(
        me=7, ball=(8.5, 5), ours={7: (0, 0), 8: (0, 1.5)}, settings=DYNAMIC, sensing="real", mates="still"
    )
    roles = [moment.trace.role for moment in s.play(cycles=60).moments]
    spells = [len(list(spell)) for _, spell in itertools.groupby(roles)]
    assert len(spells) <= 3 and all(spell >= 20 for spell in spells[1:-1])


def test_the_marker_role_goes_goal_side_or_else_delegates(scenario):
    settings = {"Layout.markers": 1, "Defence.scheme": "roles"}
    ours, theirs = {6: (-22, 0), 7: (-14, -18)}, {7: (-10, -20), 11: (-26, 4)}
    s = scenario(me=6, ball=(-10.5, -20), ours=ours, theirs=theirs, settings=settings)
    end = s.play(cycles=18).end
    assert end.trace.role == "marker of 11" and end.me.pos.x < -26 and end.me.pos.distance((-26, 4)) < 2.5
    for nobody in s.but(theirs=theirs | {11: (0, 4)}), s.but(ours=ours | {2: (-27, 4)}):
        assert nobody.play(cycles=0).start.trace.role == "holding midfielder"


@pytest.fixture
def two_near_one(scenario):
    """Neither centre back can see the other, so each thinks himself the nearest."""
    ours = {2: At(-34, -4, seen=False), 3: At(-34, 4, seen=False), 7: At(-14, -10, does="still")}
    theirs = {7: (-12, -10), 11: (-30, 0)}
    return scenario(me=3, ball=(-12.5, -10), ours=ours, theirs=theirs, mates="play")


@pytest.mark.parametrize(("speech", "markers"), [(True, 1), (False, 2)])
def test_speech_leaves_one_marker_on_a_man(two_near_one, speech, markers):
    s = two_near_one.but(settings={"Defence.scheme": "one_for_one", "OneForOne.speech": speech})
    end = s.play(cycles=25).end
    assert sum(end.ours[back].pos.distance((-30, 0)) < 2.6 for back in (2, 3)) == markers


def test_a_claimed_man_is_left_alone(two_near_one):
    ctx = two_near_one.but(settings={"Defence.scheme": "one_for_one"}).context()
    ctx[Talk].claims[5] = 11
    assert duties(ctx).marking == 0


def test_with_dynamic_roles_he_keeps_off_a_man_whom_another_has_claimed(eleven_a_side):
    s = eleven_a_side(me=7, ball=(-4.5, 2), ours={6: (-7, 2)}, theirs={11: (-4, 2), 8: (-7, -8)}, settings=DYNAMIC)
    assert duties(s.context()).marking == 8

    def heard(ctx):
        ctx[Talk].claims[4] = 8

    end = s.but(team=attrs.evolve(s.team, habits=[heard])).play(cycles=12).end
    assert end.me.pos.distance((-7, -8)) > 3


def test_by_zone_one_blocks_one_covers_and_the_line_is_level(eleven_a_side):
    s = eleven_a_side(ball=(-5.5, -22), ours={7: (-10, -19)}, theirs={10: (-5, -22)}, settings=ZONES)
    contexts = {me: s.but(me=me).context() for me in range(2, 12)}
    given = {me: duties(ctx) for me, ctx in contexts.items()}
    assert [me for me, duty in given.items() if duty.blocking] == [7] and s.but(me=7).choice() is Block
    assert Vec(given[6].x, given[6].y).distance(Vec(given[7].x, given[7].y).towards((-52.5, 0), 5)) < 3
    assert len({given[back].x for back in (2, 3, 4, 5)}) == 1
    assert contexts[2][Zones].zone == (2, 0)


def test_the_same_player_has_another_job_in_another_zone(scenario):
    s = scenario(me=2, ball=(-24.5, 0), ours={2: (-32, 0)}, theirs={9: (-24, 0)}, settings=ZONES)
    assert duties(s.context()).blocking
    assert not duties(s.but(ball=(19.5, 0), theirs={9: (20, 0)}, ours={2: (12, 0)}).context()).blocking


@pytest.mark.parametrize("style", STYLES, ids=lambda path: path.stem)
def test_every_sparring_style_plays(eleven_a_side, style):
    team = configure(load_team(), [style])
    s = eleven_a_side(me=6, ball=(-4.5, 22), team=team, mates="play", opponents="press", sensing="real")
    assert s.play(cycles=12).end.me.pos != (-11, 0)
