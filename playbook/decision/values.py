"""A setting's value: in its field's own type, in the types of TOML and JSON, and as text."""

import contextlib
import enum
import math
import numbers
import re
import tomllib
import types
import typing
from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_NOUNS = {float: "a finite number", int: "a whole number", bool: "true or false", str: "text", types.NoneType: "none"}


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


def choices_of(kind: Any) -> dict[str, Any]:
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


def describe(kind: Any) -> str:
    if choices := choices_of(kind):
        return f"one of {', '.join(choices)}"
    if _is_union(kind):
        return " or ".join(map(describe, get_args(kind)))
    if items := _items(kind):
        return f"a list [{', '.join('...' if item is ... else describe(item) for item in items)}]"
    return _NOUNS.get(kind) or f"a {getattr(kind, '__name__', kind)}"


def convert(value: Any, kind: Any) -> Any:
    """`value`, which may be text as typed, as a `kind`. Raises `ValueError`."""
    if _is_union(kind):
        for member in sorted(get_args(kind), key=lambda member: member is str):
            with contextlib.suppress(ValueError):
                return convert(value, member)
    elif choices := choices_of(kind):
        text = as_text(value)
        for spelling in (str, str.lower):
            for name, choice in choices.items():
                if spelling(text) in (spelling(name), spelling(as_text(getattr(choice, "value", choice)))):
                    return choice
    elif items := _items(kind):
        values = _split(value) if isinstance(value, str) else value
        if isinstance(values, tuple | list):
            kinds = [items[0]] * len(values) if items[-1] is ... else items
            converted = [convert(item, item_kind) for item, item_kind in zip(values, kinds, strict=True)]
            return kind(*converted) if hasattr(kind, "_fields") else (get_origin(kind) or kind)(converted)
    elif kind in (float, int):
        if isinstance(value, str | numbers.Real) and not isinstance(value, bool):
            if kind is int and re.fullmatch(r"[-+]?\d{1,300}", str(value)):
                return int(str(value))  # a float would round a long one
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
