import random

import attrs
import pytest

from agent.coach import LOGO, NEEDS, line_up, worth
from playbook import Mode, Params, Team, load_team
from playbook.errors import PlanError, PlaybookError
from playbook.modes import LEFT
from playbook.protocol.logo import logo_tiles
from playbook.runtime.coach import Coach
from playbook.senses import Call
from playbook.sim.match import Match
from playbook.sim.player_types import draw_types
from playbook.snapshot import Flag, Snapshot


@pytest.mark.parametrize("seed", range(5))
def test_no_swap_improves_the_line_up(seed):
    params = Params()
    draw_types(params, random.Random(seed))
    chosen = line_up(params)
    assert len(set(chosen.values())) == 11
    for number, kind in chosen.items():
        for other in set(range(18)) - set(chosen.values()):
            assert worth(params, number, kind) >= worth(params, number, other)
    assert sum(worth(params, n, chosen[n]) for n in NEEDS) > sum(worth(params, n, n - 1) for n in NEEDS)


def test_a_match_with_a_coach_and_one_without():
    """Stamina runs out quickly here, so that the second half needs substitutes."""
    team = load_team()
    params = Params(half_time=25, nr_extra_halfs=0, penalty_shoot_outs=False, stamina_capacity=1500, stamina_max=4000)
    match = Match(attrs.evolve(team, coach=None), team, seed=3, params=params)
    truth, (coach,) = match.sim.state.players, match.coaches
    match.play(cycles=240)
    assert [player.type for player in truth[:11]] == list(range(11))
    assert [player.type for player in truth[11:]] == list(line_up(match.sim.params).values())
    assert [coach.bench.type_of(player) for player in coach.bench.theirs][1:] == list(range(1, 11))
    for seen, true in zip(coach.bench.ours, truth[11:], strict=True):
        assert true.stamina - 300 < seen.stamina < max(true.stamina, 0.3 * params.stamina_max) + 700
        assert coach.bench.capacity_of(seen) == pytest.approx(true.capacity, abs=300)
    assert not coach.bench.retired

    match.play(cycles=480)
    assert [track.type for track in match.players[15].belief.players[12:]] == list(range(1, 11))
    match.notices = {side: match.sim.set_mode(Mode.GOAL, LEFT) for side in match.notices}
    match.decide()
    match.play()
    assert len(coach.bench.retired) == 3
    assert len({player.type for player in truth[11:]} | set(coach.bench.retired)) == 14
    assert coach.faults.count == 0


def test_a_lost_goalie_is_replaced():
    team = load_team()
    match = Match(team, team, seed=1, strict=True)
    match.play(cycles=5)
    match.sim.state.players[0].flags = 0
    match.notices = dict.fromkeys(match.notices, match.sim.set_mode(Mode.FOUL_CHARGE, LEFT))
    match.decide()
    match.play(cycles=120)
    stand_in = match.sim.state.players[10]
    assert stand_in.flags & Flag.GOALIE and stand_in.x < -35
    assert match.players[3].ctx.ours[11].is_goalie and match.players[20].ctx.theirs[11].is_goalie


def test_orders_that_the_server_would_refuse_are_faults():
    coach = Coach(Team(name="Us", states=[], coach=lambda bench: bench.advise("now")), LEFT, Params(), strict=True)
    assert [order.text for order in coach.step(Snapshot())] == ["now"]
    coach.notify(Call("play_on"))
    with pytest.raises(PlanError, match="play_is_stopped"):
        coach.step(Snapshot())


def test_logos(tmp_path):
    assert len(logo_tiles(LOGO)) == 64
    path = tmp_path / "logo.xpm"
    path.write_bytes(
        b'\xef\xbb\xbf/* "XPM" */\r\n{"9 1 2 2",\r\n"   c none", "ab\tc #FF0000",\r\n"' + b"ab" * 8 + b'  "};'
    )
    first, second = logo_tiles(path)
    assert first.startswith('(team_graphic (0 0 "8 8 2 1" "a c #FF0000" "b c None" "aaaaaaaa" "bbbbbbbb"')
    assert second.startswith('(team_graphic (1 0 "8 8 1 1" "a c None"')
    for text, cause in {
        '"300 1 1 1"': "256 x 64",
        "PNG": "does not begin",
        '"1 1 1 1" "a c red" "b"': "no colour",
    }.items():
        path.write_text(text)
        with pytest.raises(PlaybookError, match=cause):
            logo_tiles(path)
