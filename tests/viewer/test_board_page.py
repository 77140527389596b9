"""The tactics board, in Chromium."""

import shutil

from playwright.sync_api import expect

from agent import formation_files, set_plays
from playbook import read_formation


def test_a_sample_is_edited_and_saved_and_a_play_is_shown(page, started, url_of, team_copy):
    conf = shutil.copy(formation_files.FOLDER / "433" / "defense-formation.conf", team_copy / "plans")
    shutil.copytree(set_plays.FOLDER, team_copy / "plans" / "plays")
    before = read_formation(conf).positions((0, 0))
    with started("lab", "--no-browser", cwd=team_copy) as process:
        page.goto(url_of(process))
        page.click("#show-board")
        expect(page.locator("#board .piece")).to_have_count(11)
        page.locator("#board-player-9 .shirt").hover(force=True)
        page.mouse.down()
        page.locator("#board-player-11 .shirt").hover(force=True)
        page.mouse.up()
        expect(page.locator("#board-note")).to_contain_text("not saved")
        page.click("#board-save")
        expect(page.locator("#board-note")).to_contain_text("Saved")
        assert read_formation(conf).positions((0, 0))[8].distance(before[10]) < 0.5

        page.select_option("#board-file", "plans/plays/corner-short.toml")
        expect(page.locator("#board .pass")).to_have_count(2)
        expect(page.locator("#board-save")).to_be_hidden()
