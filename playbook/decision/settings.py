"""Settings: the attrs fields of a team's plans, states and parts, set from TOML files or by `Class.field=value`."""

import contextlib
import difflib
import enum
import math
import numbers
import os
import tomllib
import types
import typing
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import attrs

from playbook.decision.team import Team
from playbook.errors import PlaybookError
from playbook.world.context import Settings

VERSION = 1
LARGEST_FILE = 1_000_000  # bytes
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_NOUNS = {float: "a finite number", int: "a whole number", bool: "true or false", str: "text", types.NoneType: "none"}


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
            return _convert(value, self.type)
        except (ValueError, OverflowError):
            choices = _choices(self.type)
            hint = nearest(str(value), choices) if choices else f"; its default is {as_text(self.default)}"
            raise PlaybookError(f"{self.name} must be {_describe(self.type)}, not {value!r}{hint}") from None


def nearest(wrong: str, names: Iterable[str]) -> str:
    """The end of a message that offers the nearest right name."""
    by_lower = {name.lower(): name for name in names}
    close = difflib.get_close_matches(wrong.lower(), by_lower, n=1, cutoff=0.0)
    return f"; did you mean {by_lower[close[0]]}?" if close else ""


def classes_of(team: Team) -> list[type]:
    """Everything that a player makes with the team's settings."""
    return list(dict.fromkeys([*team.states, *team.plans, *team.defined_plans, *team.parts]))


def settings_of(owner: type) -> list[Setting]:
    if not attrs.has(owner):
        return []
    found = []
    for field in attrs.fields(attrs.resolve_types(owner)):
        if field.init:
            default = field.default
            if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
                default = getattr(owner(), field.name)
            found.append(Setting(owner, field.alias, field.type or type(default), default))
    return found


def all_settings(team: Team) -> dict[str, Setting]:
    """Every setting of the team, by its `Class.field` name."""
    return {setting.name: setting for owner in classes_of(team) for setting in settings_of(owner)}


def find_setting(team: Team, name: str) -> Setting:
    known = all_settings(team)
    owner, _, field = name.partition(".")
    namesakes = [kind for kind in classes_of(team) if kind.__name__ == owner]
    if name in known and len(namesakes) == 1:
        return known[name]
    if len(namesakes) > 1:
        modules = " and ".join(kind.__module__ for kind in namesakes)
        raise PlaybookError(f"{name} is ambiguous: {modules} each have a class {owner}; rename one")
    if namesakes and hasattr(namesakes[0], field) and "__attrs_attrs__" not in vars(namesakes[0]):
        raise PlaybookError(f"{name} is no setting: only the annotated fields of an @attrs.define class are")
    same_owner = [other for other in known if other.startswith(f"{owner}.")]
    same_field = [other for other in known if other.endswith(f".{field or owner}")]
    raise PlaybookError(f"{team.name} has no setting {name}{nearest(name, same_owner or same_field or known)}")


def with_settings(team: Team, values: Mapping[str, Any]) -> Team:
    """The team with `values` laid over its settings. They are `{"Class.field": v}` or `{"Class": {"field": v}}`."""
    merged = {owner: dict(fields) for owner, fields in team.settings.items()}
    changed = {}
    for name, value in _flatten(values):
        setting = find_setting(team, name)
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
    return with_settings(team, dict(map(parse_assignment, assignments)))


def parse_assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise PlaybookError(f"a setting is written Class.field=value, not {text!r}")
    return name.strip(), value.strip()


def read_settings(file: str | os.PathLike[str]) -> dict[str, Any]:
    """A file's values, not yet checked against a team."""
    try:
        with open(file, "rb") as stream:
            content = stream.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise PlaybookError(f"{file}: a settings file holds at most {LARGEST_FILE} bytes")
        values = tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise PlaybookError(f"cannot read the settings in {file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise PlaybookError(f"{file} is not TOML in UTF-8: {error}") from None
    if str(version := values.pop("version", VERSION)) != str(VERSION):
        raise PlaybookError(f"{file} has version {version!r}; this Playbook reads settings of version {VERSION}")
    return values


def plain(value: Any) -> Any:
    """Settings, or one value, in the types of TOML and JSON. `with_settings` takes them back."""
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return "none" if value is None else value


def as_text(value: Any) -> str:
    """One value as `--set` takes it."""
    value = plain(value)
    if isinstance(value, list):
        return f"[{', '.join(repr(item) if isinstance(item, str) else as_text(item) for item in value)}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def dump_settings(settings: Settings) -> str:
    import tomlkit

    return tomlkit.dumps({"version": VERSION, **plain(settings)})


def write_settings(file: str | os.PathLike[str], settings: Settings) -> None:
    """The file is replaced whole or not at all."""
    draft = Path(f"{os.fspath(file)}.part")
    try:
        draft.write_text(dump_settings(settings), encoding="utf-8")
        draft.replace(file)
    except OSError as error:
        raise PlaybookError(f"cannot write the settings to {file}: {error.strerror}") from None


def _flatten(values: Mapping[str, Any]) -> Iterable[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping) and "." not in key:
            yield from ((f"{key}.{field}", item) for field, item in value.items())
        else:
            yield key, value


def _choices(kind: Any) -> dict[str, Any]:
    if get_origin(kind) is Literal:
        return {as_text(choice): choice for choice in get_args(kind)}
    return dict(kind.__members__) if isinstance(kind, enum.EnumType) else {}


def _is_union(kind: Any) -> bool:
    return get_origin(kind) in (types.UnionType, typing.Union)


def _items(kind: Any) -> tuple[Any, ...]:
    """The types in a tuple or a list, ending in `...` if there may be any number. Empty for other types."""
    if isinstance(kind, type) and hasattr(kind, "_fields"):
        return tuple(typing.get_type_hints(kind).values())
    if get_origin(kind) is tuple:
        return get_args(kind)
    return (*(get_args(kind) or (Any,)), ...) if (get_origin(kind) or kind) in (list, tuple) else ()


def _describe(kind: Any) -> str:
    if choices := _choices(kind):
        return f"one of {', '.join(choices)}"
    if _is_union(kind):
        return " or ".join(map(_describe, get_args(kind)))
    if items := _items(kind):
        return f"a list [{', '.join('...' if item is ... else _describe(item) for item in items)}]"
    return _NOUNS.get(kind) or f"a {getattr(kind, '__name__', kind)}"


def _convert(value: Any, kind: Any) -> Any:
    if _is_union(kind):
        for member in sorted(get_args(kind), key=lambda member: member is str):
            with contextlib.suppress(ValueError):
                return _convert(value, member)
    elif choices := _choices(kind):
        text = as_text(value)
        for spelling in (str, str.lower):
            for name, choice in choices.items():
                if spelling(text) in (spelling(name), spelling(as_text(getattr(choice, "value", choice)))):
                    return choice
    elif items := _items(kind):
        values = _split(value) if isinstance(value, str) else value
        if isinstance(values, tuple | list):
            kinds = [items[0]] * len(values) if items[-1] is ... else items
            converted = [_convert(item, item_kind) for item, item_kind in zip(values, kinds, strict=True)]
            return kind(*converted) if hasattr(kind, "_fields") else (get_origin(kind) or kind)(converted)
    elif kind in (float, int):
        if isinstance(value, str | numbers.Real) and not isinstance(value, bool):
            number = float(value)
            if math.isfinite(number) and (kind is float or number.is_integer()):
                return kind(number)
    elif kind is bool:
        if (truth := _TRUTHS.get(str(value).lower())) is not None:
            return truth
    elif kind is types.NoneType:
        if str(value).lower() == "none":
            return None
    elif kind is Any or (isinstance(origin := get_origin(kind) or kind, type) and isinstance(value, origin)):
        return value
    raise ValueError(value)


def _split(text: str) -> Any:
    """A list as typed: in TOML, or as bare words between commas, with or without brackets."""
    inner = text[1:-1] if text[:1] + text[-1:] in ("[]", "()") else text
    try:
        return tomllib.loads(f"list = [{inner.replace('(', '[').replace(')', ']')}]")["list"]
    except tomllib.TOMLDecodeError:
        return [word.strip() for word in inner.split(",")]
