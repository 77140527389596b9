import json

import numpy as np
import pytest
from scipy.special import expit
from typer.testing import CliRunner

from playbook import load_team
from playbook.cli.commands.calibrate import app
from playbook.decision.settings import configure, with_settings
from playbook.errors import PlaybookError
from playbook.experiments.calibration import Forecast, refits
from playbook.experiments.place_values import credited_kicks, fit_places
from playbook.protocol.game_log import read_game_log
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.match import Match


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
    logits, pressed = rng.uniform(-2, 9, 40_000), rng.random(40_000) < 0.3
    unspoilt = np.where(pressed, 0.6 * expit(logits), 1.0)
    happened = rng.random(logits.size) < 0.9 * expit(0.8 * logits + 0.4) * unspoilt
    forecasts = [Forecast(*each) for each in zip(happened, expit(logits), expit(logits), pressed, strict=True)]
    fitted = refits(load_team(), {"pass": forecasts, "shot": forecasts[:20]})
    assert fitted == {"Options.pass_fit": pytest.approx((0.8, 0.4, 0.9, 0.4, 1.0), abs=0.08)}


def test_forecasts_of_a_match_meet_their_outcomes(tmp_path, caplog):
    play(tmp_path / "0001.rcg", 300)
    with pytest.raises(PlaybookError, match="no forecasts"):
        calibrate(tmp_path)
    (tmp_path / "0001.txt").write_text(caplog.text)
    rows = json.loads(calibrate(tmp_path, "--json"))["pass"]
    passes = sum(row["count"] for row in rows)
    assert passes == pytest.approx(caplog.text.count(" pass "), rel=0.3) and passes > 5
    assert sum(row["count"] * row["actual"] for row in rows) > 0.6 * passes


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
