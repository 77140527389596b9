"""The page, in Chromium."""

import re
import signal

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def replay_url(started, url_of, recorded, sample_team):
    with started("view", recorded, "--cycle", 30, "--team", sample_team, "--no-browser") as process:
        yield url_of(process)


def expect_cycle(page, cycle):
    expect(page.locator("body")).to_have_attribute("data-cycle", str(cycle))


def shown(page):
    return int(page.locator("body[data-index]").get_attribute("data-index"))


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def test_replay_steps_rewinds_and_seeks(page, replay_url):
    page.goto(replay_url)
    expect_cycle(page, 30)
    there = centre(page, "#player-6 .shirt")
    page.keyboard.press("Shift+ArrowRight")
    expect_cycle(page, 40)
    assert centre(page, "#player-6 .shirt") != there
    for _ in range(10):
        page.keyboard.press("ArrowLeft")
    expect_cycle(page, 30)
    assert centre(page, "#player-6 .shirt") == there

    for key in "+++r":
        page.keyboard.press(key)
    expect(page.locator("#speed")).to_have_value("-8")
    expect(page.locator("body")).to_have_attribute("data-index", "0")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")

    page.fill("#cycle", "120")
    page.keyboard.press("Enter")
    expect_cycle(page, 120)
    page.locator("#timeline").click(position={"x": 1, "y": 55})
    expect_cycle(page, 0)


def test_a_selected_player_explains_himself_and_his_fault(page, replay_url):
    page.goto(replay_url)
    page.click("#row-8")
    expect(page.locator("#who .badge")).to_have_text("9")
    expect(page.locator(".score .plan")).to_have_text(["Boot", "Chase", "Stumble", "Wait"])
    expect(page.locator(".score.winner")).to_contain_text(re.compile(r"Wait.*cont.*0\.1"))
    expect(page.locator("#tree .node.running").last).to_contain_text(re.compile(r"Home.*m to go"))
    expect(page.locator(".pill.current")).to_have_text("Playing")
    expect(page.locator("#row-8 .role")).to_have_text("runner")
    assert page.locator(".ghost").count() > 3 and page.locator(".cone").count() == 1
    page.keyboard.press("b")
    expect(page.locator(".ghost")).to_have_count(0)

    page.locator("#player-10 .shirt").click(force=True)
    expect(page.locator("#who .badge")).to_have_text("11")

    expect(page.locator("#timeline")).to_have_attribute("data-marks", re.compile("[1-9]"))
    page.keyboard.press("Shift+F")
    expect_cycle(page, 20)
    expect(page.locator("#faults")).to_contain_text(re.compile(r"simple\.py.*ValueError: <i>tripped</i>", re.S))
    expect(page.locator("#who .badge")).to_have_text("3")


def test_a_cycle_of_a_match_opens_in_the_lab(page, replay_url):
    page.goto(replay_url)
    expect_cycle(page, 30)
    before = page.locator("#who small").text_content()
    page.click("#show-lab")
    expect(page.locator("body")).to_have_attribute("data-index", "0")
    expect_cycle(page, 30)
    expect(page.locator("#who small")).to_have_text(before)
    page.keyboard.press("ArrowRight")
    expect_cycle(page, 31)
    page.click("#show-match")
    expect_cycle(page, 30)


def test_live_view_shows_a_match_while_it_is_played(page, started, url_of, team_copy):
    plans = team_copy / "plans" / "simple.py"
    plans.write_text(plans.read_text().replace("ctx.role =", '__import__("time").sleep(0.002); ctx.role ='))
    with started("match", "--view", cwd=team_copy) as process:
        page.goto(url_of(process))
        expect(page.locator("#right-name")).to_have_text("Sample_2")
        page.click("#live")
        expect(page.locator("#live")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#row-0 .role")).to_have_text("keeper")
        page.wait_for_selector(f"body[data-index]:not([data-index='{(first := shown(page))}'])")
        assert shown(page) > first
        page.keyboard.press("Space")
        page.keyboard.press("Home")
        expect(page.locator("body")).to_have_attribute("data-index", "0")
        assert process.poll() is None
    expect(page.locator("#notice-connection")).to_have_text("The viewer has stopped.")


def test_lab_drags_reloads_breaks_and_saves_a_test_that_passes(page, started, url_of, team_copy):
    plans = team_copy / "plans" / "simple.py"
    source, winner = plans.read_text(), page.locator(".score.winner")
    with started("lab", "--no-browser", cwd=team_copy) as process:
        page.goto(url_of(process))
        expect(winner).to_contain_text(re.compile(r"Boot.*0\.90<b>at my feet</b>"))
        expect(page.locator("#layer-options .option")).to_have_count(2)
        expect(page.locator("#layer-targets .target")).to_have_count(10)

        x, y = centre(page, "#player-3 .shirt")
        drag(page, centre(page, "#ball .leather"), (x + 30, y))
        expect(page.locator("#row-3 .plan")).to_have_text("Chase")
        expect(page.locator("#row-6 .plan")).to_have_text("Wait")
        drag(page, (x, y), (x + 27, y))
        expect(winner).to_contain_text("Boot")
        page.keyboard.down("Shift")
        drag(page, (x + 24, y), (x + 24, y + 200))
        page.keyboard.up("Shift")
        expect(page.locator("#field-vy")).to_have_value("1.04")
        page.select_option("#set-mode", "free_kick_l")
        expect(page.locator(".pill.current")).to_have_text("Stopped")
        place = page.locator("#who small").text_content()

        plans.write_text(source + "def broken(:\n")
        expect(page.locator("#notice-reload")).to_contain_text(re.compile(r"simple\.py.*SyntaxError", re.S))
        plans.write_text(source.replace("= 0.9", "= 0.8"))
        expect(winner).to_contain_text("0.80")
        expect(page.locator("#notice-reload")).to_have_count(0)
        expect(page.locator("#who small")).to_have_text(place)

        page.click("#open-saving")
        page.fill("#test-name", "Left back shoots")
        page.click("#save-test")
        expect(page.locator("#saved")).to_contain_text("pytest tests/test_left_back_shoots.py")
        expect(page.locator("#test-source")).to_contain_text('== "Boot"')
        with started("tests/test_left_back_shoots.py", module="pytest", cwd=team_copy) as run:
            assert "1 passed" in run.communicate()[0]
        page.click("#close-saving")

        plans.write_text(
            source.replace("        return sequence(Kick())", "        breakpoint()\n        return Kick('Found')")
        )
        expect(page.locator("#notice-busy")).to_contain_text("breakpoint")
        print("p 'number', ctx.me.number\ncontinue", file=process.stdin, flush=True)
        expect(page.locator("#tree")).to_contain_text("Found")
        process.send_signal(signal.SIGINT)
        assert "('number', 4)" in process.communicate(timeout=60)[0] and process.returncode == 0
