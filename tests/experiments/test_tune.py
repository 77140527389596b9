import pytest

from playbook.decision.settings import read_settings
from playbook.errors import PlaybookError

SCENARIOS = """
from plans import Chase

def miss(scenario):
    run = scenario(me=7, ball=(0.5, 0), ours={7: (0, 0)}).play(Chase, cycles=1)
    return abs(run.start.command.power - 70)

def nothing(scenario):
    scenario()
"""


@pytest.fixture
def tune(cli, chasers, tmp_path):
    (tmp_path / "kicks.py").write_text(SCENARIOS)

    def run(function, *words, out="out"):
        scenario = ["--scenario", f"{tmp_path / 'kicks.py'}:{function}"] if function else []
        return cli("tune", chasers, *scenario, *words, "--workers", 1, "--out", tmp_path / out, "--json")

    return run


def test_it_finds_the_best_kick_confirms_it_and_resumes(tune):
    words = "--search", "Chase.power=0:120", "--search", "Chase.keen", "--minimise", "--runs", 2
    result = tune("miss", *words, "--trials", 20)
    assert result["winner"]["Chase.power"] == pytest.approx(70, abs=6)
    assert result["confirmed"] and result["samples"] == 6 and result["gain"]["mean"] > 30
    assert read_settings(result["settings"])["Chase"]["power"] == result["winner"]["Chase.power"]
    assert all(bool(trial["failure"]) == (trial["choice"]["Chase.power"] > 100) for trial in result["trials"])
    tune("miss", *words, "--trials", 7, out="resumed")
    assert tune("miss", *words, "--trials", 20, out="resumed")["trials"] == result["trials"]


def test_a_setting_that_changes_nothing_is_not_confirmed(tune, tmp_path):
    words = "--search", "Chase.keen", "--measure", "territory", "--cycles", 20
    result = tune(None, *words, "--trials", 2, "--games", 2, "--confirm", 2)
    assert (result["confirmed"], result["gain"]["mean"]) == (False, 0)
    searched, fresh = ({p.name for p in (tmp_path / "out").glob(f"{n}/games/*")} for n in ("trial-0001", "present"))
    assert "0001.json" in searched and fresh == {"60001.json", "60002.json"}


@pytest.mark.parametrize(
    ("function", "words", "message"),
    [
        ("miss", ["Chase.powr=1:2"], "did you mean Chase.power"),
        ("miss", ["Chase.power"], "needs a range"),
        ("miss", ["Chase.power=9:1"], "LOW must be below HIGH"),
        ("miss", ["Chase.power=0:1:log"], "log scale"),
        ("miss", ["Chase.keen=0:1"], "not a number"),
        ("mis", ["Chase.keen"], "did you mean miss"),
        ("nothing", ["Chase.keen"], "must return a finite number"),
        (None, ["Chase.keen", "--measure", "gaols"], "did you mean goals"),
    ],
)
def test_refusals(tune, function, words, message):
    with pytest.raises(PlaybookError, match=message):
        tune(function, "--search", *words)
