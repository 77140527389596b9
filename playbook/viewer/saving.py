"""Turning a situation of the lab into a pytest file in the team's folder."""

import re
from pathlib import Path

import attrs

import playbook
from playbook.decision.values import plain
from playbook.errors import PlaybookError
from playbook.sim.field import number_of, side_of
from playbook.testing.scenario import Scenario
from playbook.testing.source import file_source
from playbook.viewer.frames import Json
from playbook.viewer.lab import Lab

_NAME = re.compile(r"[a-z0-9_]{1,60}")


def _checks(scenario: Scenario, shown: str) -> tuple[list[str], str]:
    """Assertions of what he does now, and a remark for the user."""
    try:
        state, plan = scenario.state(), scenario.choice()
    except Exception as error:  # a fault in the team's code, which is well worth a test
        return ["s.play(cycles=1)"], f"It fails until this fault is mended: {type(error).__name__}: {error}"
    choice = "s.choice() is None" if plan is None else f's.choice().__name__ == "{plan.__name__}"'
    differs = ("" if plan is None else plan.__name__) != shown
    remark = "A test starts him afresh, with the standard player type, and there he chooses another plan than here."
    return [f'assert s.state().__name__ == "{state.__name__}"', f"assert {choice}"], remark if differs else ""


def own_file(folder: Path | None, name: str) -> Path:
    """A path that the lab may write to."""
    if folder is None or folder.is_relative_to(Path(playbook.__file__).resolve().parent):
        raise PlaybookError(
            "this is the installed team; make your own copy with `playbook new` and start the lab there"
        )
    path = folder / name
    if not path.resolve().is_relative_to(folder):
        raise PlaybookError(f"{path} leads out of the team's folder, so it is not written")
    return path


def save_test(lab: Lab, index: int, player: int, name: str) -> Json:
    """The test holds what `player` decides in that step. An existing file is never replaced."""
    name = "_".join(name.lower().replace("-", " ").split()).removeprefix("test_").removesuffix(".py")
    if not _NAME.fullmatch(name):
        raise PlaybookError("a test's name takes 1 to 60 letters, digits and underscores")
    moment, team = lab.moment(index), lab.teams[side_of(player)]
    if player not in moment.traces:
        raise PlaybookError("select a player who is on the pitch: the test is about him")
    path = own_file(team.folder, f"tests/test_{name}.py")
    settings = {
        f"{owner}.{key}": value for owner, fields in plain(team.settings).items() for key, value in fields.items()
    }
    scenario = Scenario.from_snapshot(
        moment.snapshot,
        side_of(player),
        number_of(player),
        team=attrs.evolve(team, settings={}),
        settings=settings,
        mode_age=moment.mode_age,
    ).but(params=lab.params)
    checks, remark = _checks(scenario, moment.traces[player].plan)
    source = file_source(name, scenario.source(), checks)
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(source)
    except OSError as error:
        raise PlaybookError(f"cannot write {path}: {error.strerror}") from error
    shown = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return {"path": str(shown), "source": source, "remark": remark}
