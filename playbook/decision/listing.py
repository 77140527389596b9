"""A team as text: its states, their plans in order, and every setting."""

import re
from collections.abc import Iterator, Sequence

from playbook.decision.plan import AgentPlan
from playbook.decision.settings import all_settings, dump_settings, settings_of
from playbook.decision.sources import class_source
from playbook.decision.team import LISTS, Team
from playbook.decision.values import as_text
from playbook.modes import Mode


def summary(kind: type) -> str:
    """The first paragraph of the class's own docstring."""
    return " ".join((kind.__doc__ or "").strip().partition("\n\n")[0].split())


def remarks(team: Team, kind: type) -> dict[str, str]:
    """The comment that follows each field, in the class or in its bases."""
    source = "".join(class_source(team, base)[1] for base in reversed(kind.__mro__) if settings_of(base))
    return dict(re.findall(r"(?m)^    (\w+): .*?  # (.*)$", source))


def stray_plans(team: Team) -> list[type[AgentPlan]]:
    """Plans that are in no state, and are no other plan's base."""
    used = {*team.plans, *(base for plan in team.defined_plans for base in plan.__mro__[1:])}
    return [plan for plan in team.defined_plans if plan not in used]


def _described(team: Team, kind: type) -> Iterator[str]:
    yield f"  {kind.__name__}: {summary(kind)}".rstrip(": ")
    comments = remarks(team, kind)
    for setting in settings_of(kind):
        value = setting.value_in(team)
        changed = f"(default {as_text(setting.default)})" if value != setting.default else ""
        remark = f"{comments.get(setting.field, '')} {changed}".strip()
        yield f"      {f'{setting.name}={as_text(value)}':<38} {remark}".rstrip()


def list_team(team: Team) -> Iterator[str]:
    yield f"{team.name}, from {team.folder}\n\nStates (the first that fits is taken)"
    for state in team.states:
        yield from _described(team, state)
        whose = {None: "", True: " (ours)", False: " (theirs)"}[state.ours]
        modes = "all" if set(state.modes) == set(Mode) else ", ".join(mode.name.lower() for mode in sorted(state.modes))
        yield f"      modes         {modes}{whose}"
        for name in LISTS:
            if plans := getattr(state, name):
                yield f"      {name:<13} {', '.join(plan.__name__ for plan in plans)}"
    groups: dict[str, Sequence[type]] = {
        "Plans": team.plans,
        "Plans in no state": stray_plans(team),
        "Agent": [part for part in team.parts if settings_of(part)],
    }
    for title, kinds in groups.items():
        if kinds:
            yield f"\n{title}"
            for kind in kinds:
                yield from _described(team, kind)


def settings_file(team: Team) -> str:
    values: dict[str, dict[str, object]] = {}
    for setting in all_settings(team).values():
        values.setdefault(setting.owner.__name__, {})[setting.field] = setting.value_in(team)
    return dump_settings(values).rstrip()
