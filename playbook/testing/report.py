"""A moment as text: a small pitch, the ranking and the tree."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from playbook.commands import Body, Command, View
from playbook.decision.trace import Trace
from playbook.geometry import Point
from playbook.modes import NEUTRAL
from playbook.tactics.text_pitch import draw_marks

if TYPE_CHECKING:  # the viewer words commands without loading numba
    from playbook.world.world import World


def draw_pitch(world: "World", trace: Trace) -> Iterator[str]:
    marks: list[tuple[Point, str]] = [(world.ball.pos, "o")]
    for player in [*world.ours, *world.theirs]:
        form = "[{}]" if player is world.me else "{}" if player.is_ours else "x{}"
        marks.append((player.pos, form.format(player.number)))
    marks += [((mark.numbers[0], mark.numbers[1]), "+") for mark in trace.drawings if mark.kind == "target"]
    yield from draw_marks(marks)
    yield "[me]  x theirs  o ball  + my target    we attack to the right; +y is down"


def list_ranking(trace: Trace) -> Iterator[str]:
    for score in sorted(trace.scores, key=lambda score: -score.value):
        notes = ", ".join(filter(None, ["continuation" if score.running else "", score.reason]))
        yield f"  {'>' if score.plan == trace.plan else ' '} {score.value:5.2f}  {score.plan:<20} {notes}".rstrip()
    if not trace.scores:
        yield "    no plan was offered"


def _list_tree(trace: Trace) -> Iterator[str]:
    for node in trace.tree:
        status = "-" if node.status == "INVALID" else node.status
        yield f"    {'  ' * node.depth + node.name:<27} {status:<8} {node.feedback}".rstrip()
    if not trace.tree:
        yield "    no plan acted"
    yield from (f"    {plan} ended: {outcome}" for plan, outcome in trace.ended)


def _pair(point: Point) -> str:
    return f"({point[0]:.2f}, {point[1]:.2f})"


def command_words(command: Command) -> list[str]:
    body = Body(command.body)
    numbers: tuple[float, ...] = {
        Body.DASH: (command.power, command.direction),
        Body.KICK: (command.power, command.direction),
        Body.MOVE: (command.x, command.y),
    }.get(body, (command.direction,))
    if body == Body.DASH and numbers != (command.right_power, command.right_direction):
        numbers += (command.right_power, command.right_direction)
    channels = [
        body and " ".join([body.name.lower(), *(str(round(number)) for number in numbers)]),
        command.turns_neck and f"neck {command.neck:+z.0f}",
        command.view and f"view {View(command.view).name.lower()}",
        command.moves_focus and f"focus {command.focus_distance:+z.0f} {command.focus_direction:+z.0f}",
        command.points and f"point {command.point_direction:.0f}",
        command.attention and f"listen {command.attention if command.attention > 0 else 'off'}",
        command.speech and f"say “{command.speech.decode(errors='replace')}”",
    ]
    return [words for words in channels if isinstance(words, str)]


def describe(world: "World", trace: Trace, command: Command) -> str:
    me, ball = world.me, world.ball
    whose = "" if world.belief.mode_side == NEUTRAL else " (ours)" if world.mode_is_ours else " (theirs)"
    offside = f"offside line {world.offside_line:.1f}" if world.params.use_offside else "offside is off"
    lines = [
        f"Step {world.step}: {world.mode.name.lower()}{whose}, {world.score[0]}:{world.score[1]}, {offside}",
        *draw_pitch(world, trace),
        f"Ball {_pair(ball.pos)} moving {_pair(ball.vel)}; me {_pair(me.pos)} facing {me.body:.0f}, "
        f"{me.ball_distance:.2f} m from it{', can kick' if me.can_kick else ''}",
        f"Ranking in {trace.state or 'no state'}:",
        *list_ranking(trace),
        "Tree:",
        *_list_tree(trace),
        f"Command: {', '.join(command_words(command)) or 'none'}",
    ]
    return "\n".join(lines)


def timeline(traces: Iterable[Trace]) -> str:
    """Which plan acted in which steps."""
    spans, step = [], 0
    for plan, group in itertools.groupby(trace.plan for trace in traces):
        count = len(list(group))
        spans.append(f"{step}{f'-{step + count - 1}' if count > 1 else ''} {plan or '(none)'}")
        step += count
    return ", ".join(spans if len(spans) <= 12 else [*spans[:4], "...", *spans[-7:]])
