"""The pytest plugin. It imports the framework only for a test that uses it."""

import contextlib
import functools
import gc
from collections.abc import Callable, Generator
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from playbook.decision.team import Team
    from playbook.testing.run import Run
    from playbook.testing.scenario import Scenario

_PLUMBING = ("playbook.testing.", "playbook.decision.", "playbook.runtime.", "py_trees.")  # left out of tracebacks
_TEAM: "pytest.StashKey[Team]" = pytest.StashKey()
_RUN: "pytest.StashKey[Run]" = pytest.StashKey()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("playbook_team", "The folder of the team that scenarios use, relative to the root directory.")


def _own_folder(config: pytest.Config) -> Path | None:
    """The project's team, if it has one."""
    folder: Path = config.rootpath / config.getini("playbook_team")
    return folder if config.getini("playbook_team") or (folder / "team_states").is_dir() else None


def _team(config: pytest.Config) -> "Team":
    from playbook.decision.loading import load_team

    if _TEAM not in config.stash:
        config.stash[_TEAM] = load_team(_own_folder(config))
    return config.stash[_TEAM]


def _wants_scenario(item: pytest.Item) -> bool:
    return "scenario" in getattr(item, "fixturenames", ())


@pytest.hookimpl(wrapper=True)
def pytest_collection(session: pytest.Session) -> Generator[None, object, object]:
    """Importing a team makes many objects and little garbage, so looking for it would be a tenth of a short run."""
    paused = gc.isenabled() and _own_folder(session.config) is not None
    if paused:
        gc.disable()
    try:
        return (yield)
    finally:
        if paused:
            gc.freeze()
            gc.enable()


def pytest_collection_finish(session: pytest.Session) -> None:
    """Load the team while its modules are those that the tests imported, and compile where it can be seen."""
    if not session.config.option.collectonly and any(map(_wants_scenario, session.items)):
        import playbook.testing.scenario  # noqa: F401
        from playbook.kernels.warm import compile_missing

        with contextlib.suppress(Exception):  # it is raised again in each test that it concerns
            _team(session.config)
            compile_missing()


@pytest.fixture
def scenario(request: pytest.FixtureRequest) -> Generator["Callable[..., Scenario]", None, None]:
    """Makes a `playbook.testing.Scenario` of this project's team. If the test fails, its last one is shown."""
    from playbook.testing.scenario import Scenario

    stash = request.node.stash
    team = _team(request.config)

    def scenario(**arguments: Any) -> Scenario:
        arguments.setdefault("team", team)
        return Scenario(witness=functools.partial(stash.__setitem__, _RUN), **arguments)

    yield scenario
    if _RUN in stash:
        del stash[_RUN]


def _without_plumbing(entry: TracebackType | None) -> TracebackType | None:
    entries, kept = [], None
    while entry is not None:
        entries.append(entry)
        entry = entry.tb_next
    for entry in reversed(entries):
        if not entry.tb_frame.f_globals.get("__name__", "").startswith(_PLUMBING):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return kept


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    if call.excinfo is not None and _wants_scenario(item) and not item.config.option.fulltrace:
        trimmed = call.excinfo.value.with_traceback(_without_plumbing(call.excinfo.tb))
        call.excinfo = pytest.ExceptionInfo.from_exception(trimmed)
    report = yield
    if report.failed and call.when == "call" and call.excinfo is not None:
        error = call.excinfo.value
        if _RUN in item.stash or type(error).__module__.startswith("playbook.testing."):
            from playbook.testing.failure import explain

            text = explain(error, item.stash.get(_RUN, None), item.nodeid, item.config.rootpath)
            if hasattr(report.longrepr, "addsection"):
                report.longrepr.addsection("scenario", text)  # type: ignore[union-attr]
    return report
