import pytest
from scipy import stats

from playbook.experiments.measures import Mean
from playbook.experiments.statistics import compare, summarise

MAGMA = {"0-0": 27, "0-1": 21, "0-2": 5, "1-0": 19, "1-1": 18, "1-2": 4, "2-0": 4, "2-1": 2}
SCORES = [tuple(map(int, score.split("-"))) for score, count in MAGMA.items() for _ in range(count)]


def test_the_magma_papers_table():
    result = summarise(["old", "back"], SCORES, 31 * 3600 + 40 * 60 + 36)
    assert result["summary"] == "(old) 0.530 - 0.590 (back)"
    assert (result["games"], result["scorePValue"], result["totalDuration"]) == (100, 0.255, "31:40:36")
    assert result["results"] == {"winsLeft": 25, "winsRight": 30, "ties": 45}
    assert result["scoreDistribution"] == MAGMA
    assert result["verdict"] == "no difference is shown"


def test_p_and_intervals_agree_with_scipy():
    result, test = summarise("ab", SCORES, 0), stats.ttest_rel(*zip(*SCORES, strict=True))
    assert result["twoSidedPValue"] == pytest.approx(test.pvalue)
    assert result["goalDifference"]["interval95"] == pytest.approx(test.confidence_interval())
    assert result["winRate"]["interval95"] == pytest.approx(stats.binomtest(25, 100).proportion_ci(method="wilson"))


def test_the_verdict_is_two_sided():
    narrow = summarise("ab", [(1, 0)] * 8 + [(0, 1)] * 2, 0)
    assert narrow["scorePValue"] < 0.05 < narrow["twoSidedPValue"]
    assert narrow["verdict"] == "no difference is shown"
    assert summarise("ab", [(0, 1)] * 9 + [(1, 0)], 0)["verdict"] == "b is better"


def test_few_or_equal_games_prove_nothing():
    assert compare([3]).p is None
    assert not compare([1, 1]).significant
    assert compare([0] * 50).p == 1.0
    assert compare([1] * 6).significant
    assert str(compare([1, 1])) == "+1.00 every time, two-sided p = 0.500"


def test_a_mean_pools_shares_and_gives_the_usual_error_of_counts():
    share, count = Mean(), Mean()
    for amount, base in (1, 2), (90, 98), (0, 0):
        share.add(amount, base)
        count.add(amount)
    assert share.value == 0.91
    assert count.error == pytest.approx(stats.sem([1, 90, 0]))
