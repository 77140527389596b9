"""Settings: the attrs fields of a team's plans, states and parts, set from TOML files or by `Class.field=value`."""

import difflib
import inspect
import os
import tomllib
from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from playbook.decision.team import Team
from playbook.decision.values import as_text, choices_of, convert, describe, plain
from playbook.errors import PlaybookError
from playbook.files import read_text, write_whole
from playbook.world.context import Settings

VERSION = 1
LARGEST_FILE = 1_000_000  # bytes


@attrs.frozen
class Setting:
    owner: type
    field: str
    type: Any
    default: Any

    @property
    def name(self) -> str:
        return f"{self.owner.__name__}.{self.field}"

    def value_in(self, team: Team) -> Any:
        return team.settings.get(self.owner.__name__, {}).get(self.field, self.default)

    def convert(self, value: Any) -> Any:
        """`value`, which may be text as typed, in the field's own type."""
        try:
            return convert(value, self.type)
        except (ValueError, OverflowError):
            choices = choices_of(self.type)
            hint = nearest(str(value), choices) if choices else f"; its default is {as_text(self.default)}"
            raise PlaybookError(f"{self.name} must be {describe(self.type)}, not {value!r}{hint}") from None


def nearest(wrong: str, names: Iterable[str]) -> str:
    """The end of a message that offers the nearest right name."""
    by_lower = {name.lower(): name for name in names}
    close = difflib.get_close_matches(wrong.lower(), by_lower, n=1, cutoff=0.0)
    return f"; did you mean {by_lower[close[0]]}?" if close else ""


def classes_of(team: Team) -> list[type]:
    """Everything that a player makes with the team's settings."""
    return list(dict.fromkeys([*team.states, *team.plans, *team.defined_plans, *team.parts]))


def classes_by_name(team: Team) -> dict[str, list[type]]:
    found: dict[str, list[type]] = {}
    for kind in classes_of(team):
        found.setdefault(kind.__name__, []).append(kind)
    return found


def _type_of(owner: type, field: "attrs.Attribute[Any]") -> Any:
    """A postponed annotation is read in its class's own globals, since `sys.modules` may hold another team by now."""
    if not isinstance(field.type, str):
        return field.type
    definer = next(base for base in owner.__mro__ if field.name in inspect.get_annotations(base))
    try:
        return eval(field.type, inspect.getattr_static(definer, "__init__").__globals__)
    except NameError:  # imported only for the type checker
        return None


def settings_of(owner: type) -> list[Setting]:
    if not attrs.has(owner):
        return []
    found = []
    for field in attrs.fields(owner):
        if field.init:
            default = field.default
            if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
                default = getattr(owner(), field.name)
            found.append(Setting(owner, field.alias, _type_of(owner, field) or type(default), default))
    return found


def all_settings(team: Team) -> dict[str, Setting]:
    """Every setting of the team, by its `Class.field` name."""
    return {setting.name: setting for owner in classes_of(team) for setting in settings_of(owner)}


def find_setting(team: Team, name: str) -> Setting:
    return _find(team, name, classes_by_name(team))


def _find(team: Team, name: str, classes: Mapping[str, list[type]]) -> Setting:
    owner, _, field = name.partition(".")
    namesakes = classes.get(owner, [])
    if len(namesakes) > 1:
        modules = " and ".join(kind.__module__ for kind in namesakes)
        raise PlaybookError(f"{name} is ambiguous: {modules} each have a class {owner}; rename one")
    for setting in settings_of(namesakes[0]) if namesakes else ():
        if setting.field == field:
            return setting
    if namesakes and hasattr(namesakes[0], field) and "__attrs_attrs__" not in vars(namesakes[0]):
        raise PlaybookError(f"{name} is no setting: only the annotated fields of an @attrs.define class are")
    known = all_settings(team)
    same_owner = [other for other in known if other.startswith(f"{owner}.")]
    same_field = [other for other in known if other.endswith(f".{field or owner}")]
    raise PlaybookError(f"{team.name} has no setting {name}{nearest(name, same_owner or same_field or known)}")


def with_settings(team: Team, values: Mapping[str, Any]) -> Team:
    """The team with `values` laid over its settings. They are `{"Class.field": v}` or `{"Class": {"field": v}}`."""
    if not values:
        return team
    merged = {owner: dict(fields) for owner, fields in team.settings.items()}
    classes, changed = classes_by_name(team), {}
    for name, value in _flatten(values):
        setting = _find(team, name, classes)
        changed[setting.owner.__name__] = setting.owner
        merged.setdefault(setting.owner.__name__, {})[setting.field] = setting.convert(value)
    for name, owner in changed.items():
        try:
            owner(**merged[name])
        except (TypeError, ValueError) as error:  # the class's own validators
            raise PlaybookError(f"{name} refuses its settings: {error.args[0] if error.args else error}") from None
    return attrs.evolve(team, settings=merged)


def configure(team: Team, files: Iterable[str | os.PathLike[str]] = (), assignments: Iterable[str] = ()) -> Team:
    """The team with the settings of each file, then each `Class.field=value`. The last word counts."""
    for file in files:
        values = read_settings(file)
        try:
            team = with_settings(team, values)
        except PlaybookError as error:
            raise PlaybookError(f"{file}: {error}") from None
    return with_settings(team, dict(map(_assignment, assignments)))


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise PlaybookError(f"a setting is written Class.field=value, not {text!r}")
    return name.strip(), value.strip()


def read_settings(file: str | os.PathLike[str]) -> dict[str, Any]:
    """A file's values, not yet checked against a team."""
    try:
        values = tomllib.loads(read_text(file, LARGEST_FILE))
    except (ValueError, RecursionError) as error:
        raise PlaybookError(f"{file} is not TOML: {error}") from None
    if str(version := values.pop("version", VERSION)) != str(VERSION):
        raise PlaybookError(f"{file} has version {version!r}; this Playbook reads settings of version {VERSION}")
    return values


def dump_settings(settings: Settings) -> str:
    import tomlkit

    return tomlkit.dumps({"version": VERSION, **plain(settings)})


def write_settings(file: str | os.PathLike[str], settings: Settings) -> None:
    write_whole(file, dump_settings(settings).encode())


def _flatten(values: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping) and "." not in key:
            yield from ((f"{key}.{field}", item) for field, item in value.items())
        else:
            yield key, value
