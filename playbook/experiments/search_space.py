"""Which settings a tuning varies, and between what."""

import enum
import math
import re
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from playbook.decision.settings import Setting, find_setting
from playbook.decision.team import Team
from playbook.decision.values import as_text
from playbook.errors import PlaybookError
from playbook.geometry import clamp

_RANGE = re.compile(r"([^:,]+):([^:,]+)(:\s*log)?", re.IGNORECASE)
_FORMS = "Class.field=LOW:HIGH, Class.field=LOW:HIGH:log or Class.field=A,B,C"


def _all_choices(setting: Setting) -> list[object]:
    if isinstance(setting.type, enum.EnumType):
        return list(setting.type.__members__.values())
    if get_origin(setting.type) is Literal:
        return list(get_args(setting.type))
    return [False, True] if setting.type is bool else []


def _distribution(setting: Setting, text: str) -> BaseDistribution:
    if match := _RANGE.fullmatch(text):
        low, high, log = setting.convert(match[1].strip()), setting.convert(match[2].strip()), bool(match[3])
        if type(low) not in (int, float) or type(high) not in (int, float):
            raise PlaybookError(f"{setting.name} is not a number, so list its choices: {setting.name}=A,B,C")
        if not low < high or (log and low <= 0):
            raise PlaybookError(f"{setting.name}={text}: LOW must be below HIGH, and above 0 for a log scale")
        return IntDistribution(low, high, log) if isinstance(low, int) else FloatDistribution(low, high, log)
    values = [setting.convert(word.strip()) for word in text.split(",")] if text else _all_choices(setting)
    if len(choices := list(dict.fromkeys(map(as_text, values)))) < 2:
        raise PlaybookError(f"{setting.name} needs a range or several choices: {_FORMS}")
    return CategoricalDistribution(choices)


def rounded(choice: dict[str, Any], space: dict[str, BaseDistribution]) -> dict[str, Any]:
    """With real numbers cut to what one would type: four digits of the range's width, or of a logarithmic value."""
    result = dict(choice)
    for name, each in space.items():
        if isinstance(each, FloatDistribution):
            digits = 3 - math.floor(math.log10(choice[name] if each.log else each.high - each.low))
            result[name] = clamp(round(choice[name], digits), each.low, each.high)
    return result


def search_space(team: Team, searches: Iterable[str]) -> dict[str, BaseDistribution]:
    """A bare `Class.field` tries every value of a flag, an enum or a `Literal`."""
    space = {}
    for search in searches:
        name, _, text = map(str.strip, search.partition("="))
        if name in space:
            raise PlaybookError(f"{name} is searched twice")
        space[name] = _distribution(find_setting(team, name), text)
    if not space:
        raise PlaybookError(f"name a setting to search: {_FORMS}")
    return space
