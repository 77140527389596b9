import json

import numpy as np
import pytest
from scipy.special import expit
from typer.testing import CliRunner

from agent.options import Options
from playbook import load_team
from playbook.cli.commands.calibrate import app
from playbook.decision.settings import configure, with_settings
from playbook.errors import PlaybookError
from playbook.experiments.calibration import Forecast, modelled, read_forecasts, refits
from playbook.experiments.place_values import credited_kicks, fit_places
from playbook.modes import LEFT, RIGHT, Mode
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.match import Match
from tests.experiments.staging import stage


def calibrate(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def play(path, cycles, *right):
    """With settings for the right team, only until the first goal."""
    team = with_settings(load_team(), {"Options.forecasts": True})
    match = Match(team, configure(team, (), right), seed=1)
    with path.open("w") as file:
        writer = GameLogWriter(file.write, match.sim.params)
        while match.steps < cycles and not (right and any(match.result.score)):
            match.step()
            writer.add(match.sim.state, match.names)
    return match.result


def test_the_fit_finds_a_known_distortion():
    rng = np.random.default_rng(1)
    logits, challenge = rng.uniform(-2, 9, 40_000), rng.choice(3, 40_000)
    happened = rng.random(logits.size) < 0.9 * expit(0.8 * logits + 0.4) * np.array([1.0, 0.6, 0.2])[challenge]
    rows = zip(happened, expit(logits), expit(logits), challenge == 1, challenge == 2, strict=True)
    forecasts = [Forecast(*row) for row in rows]
    fitted = refits(load_team(), {"pass": forecasts, "shot": forecasts[:20]})
    assert fitted == {"Options.pass_fit": pytest.approx((0.8, 0.4, 0.9, 0.4, 0.8), abs=0.08)}


PASS, RECEIVE = {6: (50, (10, 0))}, {8: (5, (20, 0))}


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize(
    ("others", "kicks", "fouler", "complete"),
    [
        ({}, PASS | RECEIVE, None, True),
        ({14: (0.5, 0.9)}, PASS | RECEIVE | {14: (1, (0, -9))}, None, True),
        ({14: (5, 0)}, PASS | RECEIVE | {14: (5, (20, 0))}, None, False),
        ({14: (-0.8, 0)}, PASS | RECEIVE, 14, False),
        ({}, PASS, None, False),
        ({}, RECEIVE, None, False),
    ],
    ids=["received", "from a shared ball", "cut out", "fouled", "left lying", "never kicked"],
)
def test_a_pass_is_complete_only_if_a_team_mate_is_next_to_touch_it(tmp_path, side, others, kicks, fouler, complete):
    path = stage(tmp_path / "1.rcg", {6: (0, 0), 8: (10, 0)} | others, kicks, side, steps=20, fouler=fouler)
    frames = read_game_log(path).frames
    assert (Mode.FOUL_CHARGE in frames["mode"]) == (fouler is not None)
    (tmp_path / "1.txt").write_text(f"forecast {frames['time'][0]} {'l' if side == LEFT else 'r'} 7 pass 0.8\n")
    assert read_forecasts([path]) == {"pass": [Forecast(complete, 0.8, 0.8)]}


def test_forecasts_of_a_match_meet_their_outcomes(tmp_path, caplog):
    play(tmp_path / "0001.rcg", 300)
    with pytest.raises(PlaybookError, match="no forecasts"):
        calibrate(tmp_path)
    (tmp_path / "0001.txt").write_text(caplog.text)
    rows = json.loads(calibrate(tmp_path, "--json"))["pass"]
    passes = sum(row["count"] for row in rows)
    assert passes == caplog.text.count(" pass ") > 5
    assert sum(row["count"] * row["actual"] for row in rows) > 0.6 * passes
    _, chances, *grounds = np.array(read_forecasts([tmp_path / "0001.rcg"])["pass"], float).T
    assert chances == pytest.approx(modelled(Options().pass_fit, *grounds), abs=0.002)


def test_places_are_learned_from_the_kicks_that_led_to_goals(tmp_path):
    result = play(tmp_path / "0001.rcg", 1000, "Repertoire.drop=Chase,Block,Mark,WinBall,ComeOut,CatchBall")
    kicks, goals = credited_kicks(read_game_log(tmp_path / "0001.rcg"))
    assert goals == sum(result.score) > 0
    assert kicks[kicks[:, 2].argmax(), 0] > 25 and kicks[:, 2].max() > 0.8
    with pytest.raises(PlaybookError, match="takes 10 goals"):
        calibrate(tmp_path, "--places", "--out", tmp_path / "learned.toml")
    for copy in range(2, 11):
        (tmp_path / f"{copy:04}.rcg").write_bytes((tmp_path / "0001.rcg").read_bytes())
    calibrate(tmp_path, "--places", "--out", tmp_path / "learned.toml")
    rows = configure(load_team(), [tmp_path / "learned.toml"]).settings["Value"]["place_values"]
    assert rows[-2][0] > rows[5][0]
    calibrate(tmp_path, "--places", "--settings", tmp_path / "learned.toml", "--out", tmp_path / "again.toml")
    assert (tmp_path / "again.toml").read_text() == (tmp_path / "learned.toml").read_text()


def test_a_known_map_is_recovered():
    rng = np.random.default_rng(2)
    x, y = rng.uniform(-52.5, 52.5, 20_000), rng.uniform(-34, 34, 20_000)
    rows = np.array(fit_places(np.column_stack([x, y, rng.random(x.size) < expit(x / 25 - abs(y) / 20 - 2)])))
    truth = expit(np.linspace(-52.5, 52.5, 15)[:, None] / 25 - np.linspace(0, 34, 5) / 20 - 2)
    assert abs(rows - truth).mean() < 0.01 and abs(rows - truth).max() < 0.08
