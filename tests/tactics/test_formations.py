import json
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.interpolate import LinearNDInterpolator
from scipy.spatial import ConvexHull
from typer.testing import CliRunner

from agent.formation import home
from agent.formation_files import sample_tables
from playbook import Formation, read_formation, write_formation
from playbook.cli import build_app
from playbook.errors import PlaybookError
from tests.tactics.samples import BALLS, KINDS, places, text_of

NAMES = list("abcdefghijk")
quick = settings(derandomize=True, deadline=None, database=None, max_examples=25)


@pytest.fixture
def conf(tmp_path):
    def write(text):
        (path := tmp_path / "mine.conf").write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_file_gives_the_same_places_however_it_was_saved(conf, kind):
    text, expected = text_of(kind), places((0, 0) if kind == "static" else (12, -7))
    windows = "\ufeff" + text.replace("\n", " \r\n\r\n")
    for saved in text, windows, text.upper(), text.replace(" ", "\t"), b"# caf\xe9\n// x\n" + text.encode():
        assert np.allclose(read_formation(conf(saved)).positions((12, -7)), expected)


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "complaint"),
    [
        ("v2", "Ball 50 -30", "Ball 50,5 -30", "expected a number"),
        ("v2", "Ball 50 -30", "Ball nan -30", "expected a number"),
        ("v2", "Ball 50 -30", "Ball 500 -30", "off the pitch"),
        ("v2", "Ball 50 -30", "Ball -50 -30", "line 18 already has the ball"),
        ("v2", "3 Role3 2", "2 Role3 2", "player 2 is listed twice"),
        ("v3", "7 30.5 -4.5", "8 30.5 -4.5", "expected `7 <x> <y>`"),
        ("v3", "DelaunayTriangulation 3", "DelaunayTriangulation 4", "from 1 to 3"),
        ("v3", "DelaunayTriangulation 3", "BPN", "the method must be"),
        ("v1", "50 30 -2.5", "50 30", "x and y of the ball and of 11 players"),
        ("static", "4 Role4 -11.0", "4 Role4", "<number> <role> <x> <y>"),
        ("json", '"method": ', '"method" ', "broken JSON"),
        ("json", '"7": {\n    "x": 30.5', '"7": {\n    "x": "far"', "expected a number"),
        ("json", '"7": {\n    "x": 30.5', '"7": {\n    "x": NaN', "expected a number"),
        ("json", '"7": {\n    "x": 30.5', '"7": {\n    "z": 1', '"x" is missing'),
    ],
)
def test_a_broken_file_is_refused_with_its_line(conf, kind, right, wrong, complaint):
    text = text_of(kind)
    at = text.index("\n" + right) + 1 if kind == "v1" else text.index(right)
    line = text.count("\n", 0, at) + 1
    with pytest.raises(PlaybookError, match=rf"mine\.conf, line {line}: .*{complaint}"):
        read_formation(conf(text[:at] + wrong + text[at + len(right) :]))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "line 1: the file ends"),
        (text_of("v2").partition("----- 4")[0], "4 samples, but line 16 promises 5"),
        (text_of("v2").replace("Samples 2 5", "Samples 2 999999999"), "from 1 to 1000"),
        (text_of("v2").encode("utf-16"), "UTF-8"),
        ('{"a":' * 50_000, "nested too deeply"),
        ("#" * 2_000_001, "too large"),
    ],
    ids=range(6),
)
def test_files_that_are_cut_short_or_past_a_limit(conf, text, complaint):
    with pytest.raises(PlaybookError, match=complaint):
        read_formation(conf(text))


def test_interpolation_is_scipys_and_outside_the_samples_the_nearest_counts():
    rng = np.random.default_rng(1)
    balls, players = rng.uniform(-30, 30, (60, 2)).round(2), rng.uniform(-30, 30, (60, 11, 2)).round(2)
    formation, theirs = Formation(NAMES, zip(balls, players, strict=True)), LinearNDInterpolator(balls, players)
    for ball in rng.uniform(-35, 35, (100, 2)):
        expected = theirs(*ball)
        nearest = players[np.linalg.norm(balls - ball, axis=1).argmin()]
        assert np.allclose(formation.positions(tuple(ball)), nearest if np.isnan(expected).any() else expected)


@quick
@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=25, unique=True))
def test_samples_on_a_grid_are_covered_once_and_survive_a_file(tmp_path_factory, cells):
    balls = np.array(cells) * (15.0, 10.0)
    formation = Formation(NAMES, [(ball, places(ball)) for ball in balls.tolist()])
    area = sum(np.linalg.det(balls[[b, c]] - balls[a]) / 2 for a, b, c in formation.triangles)
    flat = np.linalg.matrix_rank(balls - balls[0]) < 2
    assert area == pytest.approx(0 if flat else ConvexHull(balls).volume)
    assert all(np.allclose(formation.positions(ball), places(ball)) for ball in balls.tolist())
    write_formation(path := tmp_path_factory.getbasetemp() / "grid.conf", formation)
    assert read_formation(path).samples == formation.samples


def test_a_mirrored_sample_swaps_the_pairs(conf):
    formation = read_formation(conf(text_of("v2"))).with_sample((10, -20), places((0, 0)), mirrored=True)
    left, right = formation.positions((10, -20)), formation.positions((10, 20))
    assert len(formation.samples) == len(BALLS) + 2
    assert np.allclose([right[2], right[5]], [(left[1].x, -left[1].y), (left[5].x, -left[5].y)])


def test_our_samples_follow_our_tables():
    formation = sample_tables(1.0)
    for ball in np.random.default_rng(0).uniform((-52, -33), (52, 33), (20, 2)).tolist():
        assert np.allclose(formation.positions(ball)[1:], [home(index, *ball, 1.0) for index in range(1, 11)], atol=1.2)


def test_the_command_prints_plots_and_draws(conf, tmp_path):
    app, path = build_app(), str(conf(text_of("v3").replace("Role7", "<b>&\x01")))
    printed = CliRunner().invoke(app, ["formation", path, "--ball", "-10", "-4", "--json"]).stdout
    assert np.allclose(json.loads(printed), places((-10, -4)))
    plot = CliRunner().invoke(app, ["formation", path, "--svg", str(tmp_path / "a.svg")]).stdout
    assert "5 samples, 4 triangles" in plot and "11   27.50   15.00  Role11" in plot
    assert "<b>&" in ET.parse(tmp_path / "a.svg").getroot().itertext()
    assert "off the pitch" in str(CliRunner().invoke(app, ["formation", path, "--ball", "nan", "0"]).exception)
