"""A moment as text: a small pitch, the ranking and the tree."""

import itertools
from collections.abc import Iterable, Iterator

from playbook import pitch
from playbook.commands import Body, Command
from playbook.decision.trace import Trace
from playbook.geometry import Point, clamp
from playbook.modes import NEUTRAL
from playbook.world.world import World

COLUMNS, ROWS = 71, 19


def _cell(at: Point) -> tuple[int, int]:
    x, y = clamp(at[0] / pitch.HALF_LENGTH, -1.0, 1.0), clamp(at[1] / pitch.HALF_WIDTH, -1.0, 1.0)
    return round((y + 1.0) * (ROWS - 1) / 2), round((x + 1.0) * (COLUMNS - 1) / 2)


def _empty_pitch() -> list[list[str]]:
    grid = [[" "] * COLUMNS for _ in range(ROWS)]

    def fill(start: Point, end: Point, mark: str) -> None:
        (top, left), (bottom, right) = sorted([_cell(start), _cell(end)])
        for row, column in itertools.product(range(top, bottom + 1), range(left, right + 1)):
            grid[row][column] = mark

    x, y, area_x, area_y = pitch.HALF_LENGTH, pitch.HALF_WIDTH, pitch.PENALTY_AREA_X, pitch.PENALTY_AREA_Y
    fill((0, -y), (0, y), ":")
    for sign in (-1, 1):
        fill((sign * area_x, -area_y), (sign * area_x, area_y), ":")
        fill((sign * x, -y), (sign * x, y), "|")
        fill((sign * x, -7), (sign * x, 7), "#")
    for sign in (-1, 1):
        fill((-x, sign * y), (x, sign * y), "-")
    return grid


def draw_pitch(world: World, trace: Trace) -> Iterator[str]:
    marks: list[tuple[Point, str]] = [(world.ball.pos, "o")]
    for player in [*world.ours, *world.theirs]:
        form = "[{}]" if player is world.me else "{}" if player.is_ours else "x{}"
        marks.append((player.pos, form.format(player.number)))
    marks += [((mark.numbers[0], mark.numbers[1]), "+") for mark in trace.drawings if mark.kind == "target"]
    yield from draw_marks(marks)
    yield "[me]  x theirs  o ball  + my target    we attack to the right; +y is down"


def draw_marks(marks: Iterable[tuple[Point, str]]) -> Iterator[str]:
    """Marks that would overlap are moved apart along their row, in their true order."""
    grid, free = _empty_pitch(), [0] * ROWS
    for at, text in sorted(marks):
        row, column = _cell(at)
        start = max(free[row], column - len(text) // 2)
        grid[row] += " " * (start + len(text) - len(grid[row]))
        grid[row][start : start + len(text)] = text
        free[row] = start + len(text) + 1
    yield from ("".join(row) for row in grid)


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


def _order(command: Command) -> str:
    body = Body(command.body)
    arguments = {
        Body.NONE: (),
        Body.DASH: (command.power, command.direction),
        Body.KICK: (command.power, command.direction),
        Body.MOVE: (command.x, command.y),
    }.get(body, (command.direction,))
    return " ".join([body.name.lower(), *(f"{value:.1f}" for value in arguments)])


def describe(world: World, trace: Trace, command: Command) -> str:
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
        f"Command: {_order(command)}",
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
