import attrs
import pytest

from agent.set_plays import GO, SetPlays, current_move
from plans.play_the_pass import PlayThePass
from plans.take_restart import TakeRestart
from playbook import Mode, Vec
from team_states.set_plays import OurSetPlay


def corner(scenario, wing=-1, **changes):
    taker, short = (9, 7) if wing < 0 else (10, 8)
    ours = {taker: (48, 30 * wing), short: (40, 24 * wing), 6: (30, 12 * wing)}
    arguments = {"me": taker, "ours": ours, "theirs": {2: (48, 0)}, "settings": {"SetPlays.plays": ["corner-short"]}}
    return scenario(ball=(51.5, 33 * wing), mode=Mode.CORNER_KICK, mates="play", **arguments | changes)


@pytest.mark.parametrize(("wing", "short"), [(-1, 7), (1, 8)])
def test_a_corner_goes_as_written_on_either_wing(scenario, wing, short):
    run = corner(scenario, wing).play(cycles=90, until=lambda w: w.ours[6].can_kick)
    run.in_order(
        lambda w: w.plan is PlayThePass,
        lambda w: w.ours[short].can_kick and w.ball.pos.distance((45.5, 29 * wing)) < 3,
        lambda w: w.ours[6].can_kick and w.ball.pos.distance((35, 17 * wing)) < 7,
    )


def test_without_the_setting_there_is_no_play(scenario):
    assert corner(scenario).choice() is PlayThePass
    assert corner(scenario, settings={}).initiation(PlayThePass) <= 0


def test_when_the_pass_is_too_risky_the_taker_finds_another_kick(scenario):
    s = corner(scenario, settings={"SetPlays.plays": ["corner-short"], "SetPlays.least_chance": 1.1})
    run = s.play(cycles=99, until=lambda w: w.mode is Mode.PLAY_ON)
    run.in_order(lambda w: w.state is OurSetPlay, lambda w: w.plan is TakeRestart, lambda w: w.mode is Mode.PLAY_ON)


def test_all_choose_alike_but_not_the_same_each_time(scenario):
    s = corner(scenario, settings={"SetPlays.plays": ["corner-*"]})
    contexts = [s.but(me=me).context() for me in (6, 7, 9)]
    names = [
        {ctx[SetPlays].choose(ctx, "corner_kick", True, Vec(51.5, -33), cycle).play.name for ctx in contexts}
        for cycle in range(12)
    ]
    assert all(len(each) == 1 for each in names) and len(set.union(*names)) == 2


def test_the_takers_call_overrules_a_players_own_choice(scenario):
    s = corner(scenario, settings={"SetPlays.plays": ["corner-*"]})
    heard = []

    def astray(ctx):
        plays = ctx[SetPlays]
        if not heard:
            plays.move.play = next(play for play in plays.book if play is not plays.move.play)
        heard.append((plays.move.play.name, plays.move.call) if plays.move else None)

    team = attrs.evolve(s.team, habits=[*s.team.habits, lambda ctx: astray(ctx) if ctx.me.number == 7 else None])
    s.but(me=7, team=team).play(cycles=55, until=lambda w: w.mode is Mode.PLAY_ON)
    chosen = current_move(s.context()).play.name
    assert heard[0][0] != chosen and (chosen, GO) in heard
