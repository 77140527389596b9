"""What tracing costs, and how quickly the viewer answers in Chromium.

python benchmarks/viewer.py tracing [--cycles N]   CPU of a traced and of a recorded match, over a plain one
python benchmarks/viewer.py replay FILE            size, opening, seeking and a drag in the lab
python benchmarks/viewer.py live                   a real-time match on rcssserver, with `playbook team --view`
"""

import contextlib
import os
import random
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import typer
from playwright.sync_api import sync_playwright

from playbook import load_team
from playbook.kernels.warm import warm_up
from playbook.modes import LEFT, RIGHT
from playbook.runtime.recording.reader import Recording
from playbook.runtime.recording.writer import create_recording
from playbook.sim import recorder
from playbook.sim.match import Match
from playbook.sim.recorder import recording

app = typer.Typer(help=__doc__, rich_markup_mode=None)
KINDS = ("plain", "traced", "recorded")

# Milliseconds from an action until the frame that answers it has been painted.
TIMED = """async ([kind, argument]) => {
  const modules = ["state", "playback", "lab"].map((name) => import(`./page/${name}.js`));
  const [{ watch }, { seek }, { edit }] = await Promise.all(modules);
  if (!window.answered) watch(["frame"], () => window.answered());
  const began = performance.now();
  await new Promise((resolve) => ((window.answered = resolve), { seek, edit }[kind](argument)));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - began;
}"""
COUNT_FRAMES = """async () => {
  const { watch } = await import("./page/state.js");
  window.drawn = new Set();
  watch(["frame"], ({ frame }) => drawn.add(frame.index));
}"""


@app.command()
def tracing(cycles: int = 1500):
    """The same match three times over, all 22 players alike, taking turns every 25 steps."""
    recorder.FLUSH_SECONDS *= len(KINDS) * max(1.0, os.getloadavg()[0] / os.cpu_count())  # as if it ran alone
    team = load_team()
    warm_up()
    matches = {name: Match(team, team, tracing=name == "traced") for name in KINDS}
    spent = dict.fromkeys(matches, 0.0)
    with tempfile.TemporaryDirectory() as folder:
        create_recording(path := Path(folder) / "match.pbr")
        with recording(matches["recorded"], path, [LEFT, RIGHT]) as record:
            while matches["plain"].sim.state.time < cycles:
                for name, match in matches.items():
                    began = time.process_time()
                    for _ in range(25):
                        match.step()
                        if name == "recorded":
                            record()
                    spent[name] += time.process_time() - began
    assert len({bytes(match.sim.state) for match in matches.values()}) == 1, "tracing changed the match"
    for name, seconds in spent.items():
        each = 1e6 * seconds / matches[name].steps / 22
        print(f"{name:9} {each:4.0f} us a player and step, {seconds / spent['plain'] - 1:+.0%}")


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium_page():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1600, "height": 900})
        page.set_default_timeout(120_000)
        yield page


def cpu_of(process):
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def page_clock(page):
    """A function that gives the CPU seconds of the page's main thread."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    return lambda: {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}["ThreadTime"]


def answers(page, viewer, kind, arguments):
    clock = page_clock(page)
    before, page_before = cpu_of(viewer), clock()
    times = sorted(page.evaluate(TIMED, [kind, argument]) for argument in arguments)
    server, drawing = (1000 * spent / len(times) for spent in (cpu_of(viewer) - before, clock() - page_before))
    most = times[len(times) * 95 // 100]
    return f"median {statistics.median(times):.0f} ms, 95% within {most:.0f} ms; CPU {server:.0f} + {drawing:.0f} ms"


@app.command()
def replay(file: Path):
    rng = random.Random(0)
    print(f"{file.stat().st_size / 1e6:.1f} MB; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    with chromium_page() as page:
        began = time.monotonic()
        with running(sys.executable, "-m", "playbook", "view", file, "--cycle", 3000, "--no-browser") as viewer:
            page.goto(viewer.stdout.readline().split()[1])
            page.wait_for_selector("body[data-index]")
            print(f"command to first frame: {time.monotonic() - began:.2f} s; server CPU {cpu_of(viewer):.2f} s")
            page.wait_for_selector("#timeline:not([data-marks='0'])")
            print(f"command to timeline: {time.monotonic() - began:.2f} s; server CPU {cpu_of(viewer):.2f} s")
            print("seek:", answers(page, viewer, "seek", rng.sample(range(2900), 40)))
            page.click("#show-lab")
            page.wait_for_selector("body.lab[data-index='0']")
            spots = [{"thing": "ball", "x": rng.uniform(-50, 50), "y": rng.uniform(-30, 30)} for _ in range(40)]
            print("drag:", answers(page, viewer, "edit", spots))


@app.command()
def live(seconds: int = 20):
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3)]
        port, trainer, coach = (probe.bind(("127.0.0.1", 0)) or probe.getsockname()[1] for probe in probes)
    options = f"port={port} coach_port={trainer} olcoach_port={coach} auto_mode=true connect_wait=100"
    options += " game_logging=false text_logging=false"
    server = [os.environ.get("RCSSSERVER", "rcssserver"), *(f"server::{option}" for option in options.split())]
    with tempfile.TemporaryDirectory() as folder, chromium_page() as page:
        path = Path(folder) / "live.pbr"
        team = [sys.executable, "-m", "playbook", "team", "--port", port, "--coach-port", coach, "--record", path]
        with (
            running(*server, env=os.environ | {"RCSS_CONF_DIR": folder}, stderr=subprocess.DEVNULL),
            running(*team, "--view", "--no-browser", stderr=subprocess.STDOUT) as players,
        ):
            page.goto(next(line for line in players.stdout if line.startswith("Viewer")).split()[1])
            page.wait_for_selector("body[data-cycle]:not([data-cycle='0'])")
            page.evaluate(COUNT_FRAMES)
            lags, clock = [], page_clock(page)
            before = clock()
            with Recording(path) as written:
                for _ in range(seconds):
                    page.wait_for_timeout(1000)
                    written.catch_up()
                    lags.append(len(written.truth) - 1 - int(page.get_attribute("body", "data-index")))
                drawn = page.evaluate("[...drawn]")
                size = path.stat().st_size / len(written.truth) * 6000 / 1e6
                print(f"{size:.0f} MB for 6000 steps at this rate")
                print(f"{len(written.players)} players traced; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
            print(f"page CPU {(clock() - before) / (max(drawn) - min(drawn)) * 1000:.0f} ms a step")
            print(f"{len(drawn)} of {max(drawn) - min(drawn) + 1} steps drawn")
            print(f"behind the recording by a median of {statistics.median(lags):.0f} steps, at most {max(lags)}")


if __name__ == "__main__":
    app()
