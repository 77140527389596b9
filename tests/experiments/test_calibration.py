import numpy as np
import pytest

from playbook import load_team
from playbook.decision.settings import with_settings
from playbook.errors import PlaybookError
from playbook.experiments.calibration import Forecasts, read_forecasts, refitted
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.match import Match


def test_the_fit_finds_a_known_distortion_and_builds_on_the_old_fit():
    rng = np.random.default_rng(1)
    logits = rng.uniform(-2, 4, 20_000)
    happened = rng.random(logits.size) < 1 / (1 + np.exp(-(0.5 * logits + 0.4)))
    forecasts = Forecasts(list(1 / (1 + np.exp(-logits))), list(happened))
    team = refitted(with_settings(load_team(), {"Options.pass_fit": (2.0, 1.0)}), {"pass": forecasts})
    assert team.settings["Options"]["pass_fit"] == pytest.approx((1.0, 0.9), abs=0.05)


def test_forecasts_of_a_match_meet_their_outcomes(tmp_path, caplog):
    team = with_settings(load_team(), {"Options.forecasts": True})
    match = Match(team, team, seed=1)
    with (tmp_path / "0001.rcg").open("w") as file:
        writer = GameLogWriter(file.write, match.sim.params)
        match.play(300, lambda _: writer.add(match.sim.state, match.names))
    with pytest.raises(PlaybookError, match="no forecasts"):
        read_forecasts([tmp_path / "0001.rcg"])
    (tmp_path / "0001.txt").write_text(caplog.text)
    passes = read_forecasts([tmp_path / "0001.rcg"])["pass"]
    assert sum(row["count"] for row in passes.bins()) == pytest.approx(caplog.text.count(" pass "), rel=0.3)
    assert len(passes.happened) > 5
    assert np.mean(passes.happened) > 0.6
