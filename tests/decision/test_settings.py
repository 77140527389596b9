import enum
from typing import Literal

import attrs
import pytest

from playbook import AgentPart, AgentPlan, Team, TeamState, Vec
from playbook.decision.settings import all_settings, configure, with_settings, write_settings
from playbook.decision.values import as_text
from playbook.errors import PlaybookError


class Foot(enum.Enum):
    LEFT = "l"
    RIGHT = "r"


@attrs.define
class Cross(AgentPlan):
    pressure: float = attrs.field(default=4.0, validator=attrs.validators.gt(0))
    patience: int = 3
    early: bool = False
    foot: Foot = Foot.LEFT
    aim: Vec = Vec(45, 0)
    runners: tuple[int, ...] = (9,)
    limit: float | None = None


@attrs.define
class Shape(AgentPart):
    formation: Literal["4-3-3", "4-4-2"] = "4-3-3"
    memory: int = attrs.field(default=0, init=False)


class Plain(AgentPlan):
    depth: float = 1.0


@attrs.define
class Attack(TeamState):
    width: float = 30.0
    others = [Cross, Plain]


TEAM = Team(name="Testers", states=[Attack], parts=[Shape])


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("Cross.pressure=3", 3.0),
        (" Cross.patience = 5 ", 5),
        ("Cross.early=True", True),
        ("Cross.foot=right", Foot.RIGHT),
        ("Cross.foot=r", Foot.RIGHT),
        ("Cross.aim=(40, -2.5)", Vec(40.0, -2.5)),
        ("Cross.aim=40,.5", Vec(40.0, 0.5)),
        ("Cross.runners=[9, 10]", (9, 10)),
        ("Cross.runners=", ()),
        ("Cross.limit=2", 2.0),
        ("Cross.limit=None", None),
        ("Cross.patience=9007199254740993", 9007199254740993),
        ("Shape.formation=4-4-2", "4-4-2"),
        ("Attack.width=1e1", 10.0),
    ],
)
def test_a_typed_value_takes_the_fields_type_and_survives_a_file(typed, value, tmp_path):
    team = configure(TEAM, assignments=[typed])
    setting = all_settings(team)[typed.partition("=")[0].strip()]
    assert repr(setting.value_in(team)) == repr(value)
    assert setting.convert(as_text(value)) == value
    write_settings(tmp_path / "s.toml", team.settings)
    assert configure(TEAM, [tmp_path / "s.toml"]).settings == team.settings


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Cross.presure=3", r"did you mean Cross.pressure\?"),
        ("cross.pressure=3", r"did you mean Cross.pressure\?"),
        ("formation=4-4-2", r"did you mean Shape.formation\?"),
        ("Shape.formation=442", r"one of 4-3-3, 4-4-2, not '442'; did you mean 4-4-2\?"),
        ("Cross.foot=rihgt", r"did you mean RIGHT\?"),
        ("Cross.pressure=nan", "a finite number"),
        ("Cross.pressure=3,5", "a finite number"),
        ("Cross.pressure=-1", "must be > 0"),
        ("Cross.patience=2.5", "a whole number"),
        ("Cross.early=maybe", "true or false"),
        ("Cross.aim=1,2,3", "a list"),
        ("Shape.memory=1", "no setting"),
        ("Plain.depth=2", "attrs.define"),
        ("Cross.pressure", "Class.field=value"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(typed, message):
    with pytest.raises(PlaybookError, match=message):
        configure(TEAM, assignments=[typed])


def test_later_settings_win_and_the_first_team_is_left_alone(tmp_path):
    file = tmp_path / "s.toml"
    file.write_bytes(b"\xef\xbb\xbfShape.formation = '4-4-2'\r\n\r\n[Cross]\r\npressure = 2\r\npatience = 7\r\n")
    team = configure(TEAM, [file], ["Cross.pressure=1.5"])
    assert team.settings == {"Shape": {"formation": "4-4-2"}, "Cross": {"pressure": 1.5, "patience": 7}}
    assert with_settings(team, {"Cross.patience": 1}).settings["Cross"] == {"pressure": 1.5, "patience": 1}
    assert team.settings["Cross"]["patience"] == 7
    assert TEAM.settings == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("version = 2", "version 2"),
        ("[Cross\n", "line 1"),
        ("[Cros]\npressure = 1", r"s.toml: .*Cross.pressure\?"),
        ("[Cross]\npressure = true", "a finite number"),
        pytest.param("#" * 1_000_001, "at most", id="huge"),
    ],
)
def test_a_bad_file_is_named(content, message, tmp_path):
    (tmp_path / "s.toml").write_text(content)
    with pytest.raises(PlaybookError, match=message):
        configure(TEAM, [tmp_path / "s.toml"])


def test_two_classes_of_one_name_cannot_be_set():
    team = attrs.evolve(TEAM, parts=[type("Cross", (AgentPart,), {})])
    with pytest.raises(PlaybookError, match="ambiguous"):
        with_settings(team, {"Cross.pressure": 1})
