"""Whole teams with noisy senses, before the simulator's referee."""

import pytest

from playbook import Mode, Params, load_team
from playbook.modes import LEFT, RIGHT
from playbook.sim.match import Match
from playbook.snapshot import Flag

SPOTS = {  # for the left side
    Mode.KICK_OFF: (0, 0),
    Mode.KICK_IN: (-15, 34),
    Mode.CORNER_KICK: (51.5, -33),
    Mode.GOAL_KICK: (-47, 9.16),
    Mode.FREE_KICK: (20, 10),
    Mode.INDIRECT_FREE_KICK: (40, 5),
    Mode.GOALIE_CATCH_BALL: (-49, 0),
}


@pytest.fixture(scope="module")
def team():
    return load_team()


def calls_of(match):
    match.step()
    return [announcement.text for announcement in match.sim.announcements]


@pytest.mark.parametrize("side", [LEFT, RIGHT], ids=["left", "right"])
@pytest.mark.parametrize("mode", SPOTS, ids=lambda mode: mode.name)
def test_a_restart_is_taken_in_time_and_without_a_fault(team, mode, side):
    match = Match(team, team, seed=mode, strict=True)
    sim, state = match.sim, match.sim.state
    for _ in range(10):  # they line up
        match.step()
    state.time, (x, y) = 100, SPOTS[mode]
    if mode in (Mode.CORNER_KICK, Mode.INDIRECT_FREE_KICK):  # play has moved up the pitch
        for index, player in enumerate(state.players):
            player.x += 25 * side * (index % 11 > 0)
    sim.field.place_ball(side * x, side * y)
    for call in sim.set_mode(mode, side):
        for player in match.players:
            player.notify(call)
    while not (calls := calls_of(match)):
        assert match.steps < 130
    assert calls == ["play_on"]
    assert (sim.referee.last_touch < 11) == (side == LEFT) or mode == Mode.GOAL_KICK
    later = [call for _ in range(15) for call in calls_of(match)]
    assert not [call for call in later if "fault" in call or "offside" in call or "back_pass" in call]


@pytest.mark.parametrize("seed", [0, 1])
def test_a_shoot_out_ends_without_a_foul(team, seed):
    params = Params(half_time=1, nr_normal_halfs=1, nr_extra_halfs=0, pen_nr_kicks=2, pen_max_extra_kicks=0)
    match = Match(team, team, seed=seed, params=params, strict=True)
    for index, player in enumerate(match.sim.state.players):
        if 0 < index % 11 < 8:  # the goalie and three takers are enough
            player.flags &= ~Flag.STANDING
    calls = []
    while not match.over:
        calls += calls_of(match)
        assert match.steps < 1500
    assert not [call for call in calls if "foul" in call]
    ready, taken = (sum(call.startswith(f"penalty_{word}") for call in calls) for word in ("ready", "taken"))
    assert ready == taken >= 3
