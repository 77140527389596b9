import json
import math

import pytest
from typer.testing import CliRunner

from playbook import Team, wrap
from playbook.cli import build_app
from playbook.errors import PlaybookError
from playbook.modes import Mode
from playbook.params import Params
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.match import Match


def chase(ctx):
    me, ball = ctx.me, ctx.ball.pos
    angle = wrap(math.degrees(math.atan2(ball.y - me.pos.y, ball.x - me.pos.x)) - me.body)
    if me.can_kick:
        ctx.act.kick(100, -me.body)
    elif abs(angle) > 15:
        ctx.act.turn(angle)
    else:
        ctx.act.dash(80)


CHASERS = Team(name="Chasers", states=[], habits=[chase])
IDLERS = Team(name="Idlers", states=[])


@pytest.mark.parametrize("version", [5, 6])
def test_a_match_is_played_to_the_end_and_its_log_reads_back(tmp_path, version):
    params = Params(half_time=4, nr_extra_halfs=0, penalty_shoot_outs=False)
    match = Match(CHASERS, CHASERS, seed=3, params=params, perfect=True, strict=True)
    with (tmp_path / "game.rcg").open("w") as file:
        writer = GameLogWriter(file.write, match.sim.params, version)
        result = match.play(on_step=lambda m: writer.add(m.sim.state, m.names))
    log = read_game_log(tmp_path / "game.rcg")
    assert match.over and result.cycles == 80 and log.finished and log.teams == ("Chasers", "Chasers_2")
    assert log.params.types[:18] == match.sim.params.types[:18]
    assert Mode.PLAY_ON in log.frames["mode"]
    for logged, true in zip(log.snapshot(-1).players, match.sim.state.players, strict=True):
        assert (logged.x, logged.body, logged.stamina) == pytest.approx((true.x, true.body, true.stamina), abs=0.01)
        assert (logged.type, logged.flags, logged.counts) == (true.type, true.flags, true.counts)


def test_players_know_their_types_but_not_the_opponents():
    match = Match(IDLERS, IDLERS)
    match.play(1)
    believed = [track.type for track in match.players[12].belief.players]
    assert believed[:11] == [player.type for player in match.sim.state.players[11:]] == list(range(11))
    assert len(set(believed[12:])) == 1


def test_a_drawn_cup_match_goes_to_penalties():
    params = Params(half_time=1, extra_half_time=1, pen_setup_wait=1, pen_nr_kicks=1, pen_max_extra_kicks=0)
    result = Match(IDLERS, IDLERS, params=params).play()
    assert result.penalties == (0, 0) and "on penalties" in str(result)


def play(*words):
    return json.loads(
        CliRunner().invoke(build_app(), ["match", "--json", *map(str, words)], catch_exceptions=False).stdout
    )


def test_the_same_seed_gives_the_same_log(tmp_path):
    results = [
        play("--seed", seed, "--cycles", 25, "--out", tmp_path / out) for seed, out in ((1, "a"), (1, "b"), (2, "a"))
    ]
    first, again, other = (open(result["log"], "rb").read() for result in results)  # noqa: SIM115
    assert first == again != other and first.startswith(b"ULG6")
    assert (results[0]["cycles"], results[0]["score"]) == (25, [0, 0])


def test_another_games_log_is_not_overwritten(tmp_path):
    logs = [play("--cycles", cycles, "--out", tmp_path)["log"] for cycles in (1, 2, 1)]
    assert logs[0] == logs[2] != logs[1] and len(list(tmp_path.iterdir())) == 2


def test_a_file_is_refused_as_the_folder_for_logs(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PlaybookError, match="cannot write a log"):
        play("--out", tmp_path / "file" / "logs")
