import pytest

from playbook import Mode
from playbook.modes import OFFENCES
from playbook.testing import At

SIDED = {
    Mode.KICK_OFF: "KickOff",
    Mode.KICK_IN: "KickIn",
    Mode.CORNER_KICK: "Corner",
    Mode.GOAL_KICK: "GoalKick",
    Mode.GOALIE_CATCH_BALL: "GoalieBall",
    Mode.FREE_KICK: "FreeKick",
    Mode.INDIRECT_FREE_KICK: "FreeKick",
    Mode.PENALTY_KICK: "FreeKick",
}
STATES = {  # ours, theirs
    **{mode: (f"Our{name}", f"Their{name}") for mode, name in SIDED.items()},
    **dict.fromkeys([*OFFENCES, Mode.PAUSE, Mode.HUMAN_JUDGE], ("Stoppage",) * 2),
    **dict.fromkeys([Mode.BEFORE_KICK_OFF, Mode.GOAL, Mode.FIRST_HALF_OVER], ("BeforeKickOff",) * 2),
    **dict.fromkeys([Mode.PENALTY_MISS, Mode.PENALTY_SCORE], ("PenaltyPause",) * 2),
    Mode.TIME_OVER: ("GameOver",) * 2,
    Mode.PENALTY_SETUP: ("OurPenaltySetup", "PenaltyPause"),
    Mode.PENALTY_READY: ("OurPenalty", "PenaltyPause"),
    Mode.PENALTY_TAKEN: ("OurPenalty", "TheirPenalty"),
}


@pytest.mark.parametrize("mode", sorted(set(Mode) - {Mode.PLAY_ON, Mode.DROP_BALL}), ids=lambda mode: mode.name)
def test_each_mode_has_its_state_and_a_plan(scenario, mode):
    s = scenario(me=11, ball=(10, 0), ours={1: (-50, 0), 11: (-2, 0)}, theirs={1: (50, 0)}, mode=mode)
    starts = [s.but(mode_is_ours=ours).play(cycles=0).start for ours in (True, False)]
    assert tuple(start.state.__name__ for start in starts) == STATES[mode]
    assert all(start.plan for start in starts)


@pytest.mark.parametrize(
    ("state", "ball", "our_gap", "their_gap"),
    [
        ("BuildUp", -25, 0.5, 12),
        ("Attack", 25, 0.5, 12),
        ("Defend", -25, 12, 0.5),
        ("Press", 25, 12, 0.5),
    ],
)
def test_open_play_follows_the_ball(scenario, state, ball, our_gap, their_gap):
    s = scenario(ball=(ball, 0), ours={7: (ball - our_gap, 0)}, theirs={7: (ball + their_gap, 0)})
    assert s.state().__name__ == state


def test_an_even_race_is_a_loose_ball(scenario):
    s = scenario(ball=At(0, 0), ours={7: (-8, 0)}, theirs={7: (8, 0)})
    assert s.state().__name__ in ("LooseBall", "Recover")
