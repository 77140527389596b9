import shutil

import pytest

from agent.set_plays import FOLDER
from playbook import read_formation
from playbook.errors import PlaybookError
from playbook.viewer.board import Board, Request
from tests.tactics.samples import text_of


@pytest.fixture
def ask(tmp_path):
    (tmp_path / "agent" / "plays").mkdir(parents=True)
    shutil.copy(FOLDER / "corner-short.toml", tmp_path / "agent" / "plays")
    for kind in "json", "v2":
        (tmp_path / "agent" / f"{kind}.conf").write_text(text_of(kind))
    board = Board(tmp_path)
    return lambda do, file="agent/json.conf", **more: board.answer(Request(do, file, **more))


def test_samples_are_added_removed_undone_and_saved(ask, tmp_path):
    assert len(ask("move", ball=(10, -20), player=9, to=(30, -30), mirrored=True)["samples"]) == 7
    assert len(ask("remove", ball=(0, 0))["samples"]) == 6
    assert ask("undo")["edited"] and not ask("save")["edited"]
    saved = read_formation(tmp_path / "agent" / "json.conf")
    assert len(saved.samples) == 7 and saved.positions((10, 20))[9] == pytest.approx((30, 30))


def test_saving_loses_nothing(ask, tmp_path):
    ask("move", to=(1, 1))
    (tmp_path / "agent" / "json.conf").write_text(theirs := "# edited by hand\n" + text_of("json"))
    for file, name, complaint in [
        ("agent/json.conf", "", "has changed since"),
        ("agent/json.conf", "agent/v2.conf", "exists already"),
        ("agent/v2.conf", "", "text format"),
        ("agent/json.conf", "agent/../../out.conf", "give a name"),
        ("../other.conf", "", "has no formation"),
    ]:
        with pytest.raises(PlaybookError, match=complaint):
            ask("save", file, save_as=name)
    assert (tmp_path / "agent" / "json.conf").read_text() == theirs
    assert ask("save", save_as="agent/new/mine.conf")["places"][1] == pytest.approx((1, 1))
    assert "agent/new/mine.conf" in ask("list")["files"]


def test_a_set_play_is_shown_with_the_ball_where_it_must_lie(ask):
    shown = ask("show", "agent/plays/corner-short.toml")
    assert shown["ball"] == shown["passes"][0]["from"] == (51.5, -33)
    assert shown["passes"][0]["to"] == shown["passes"][1]["from"]
