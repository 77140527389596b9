"""`playbook formation`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from playbook.errors import PlaybookError

app = typer.Typer()


@app.command()
def formation(
    file: Annotated[Path, typer.Argument(help="A formation's .conf file, in JSON or text.")],
    ball: Annotated[tuple[float, float], typer.Option(metavar="X Y", help="Where the ball is.")] = (0.0, 0.0),
    as_json: Annotated[bool, typer.Option("--json", help="Print the 11 positions as a list of [x, y].")] = False,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also draw it, with its triangles.")] = None,
) -> None:
    """Plot a formation for one place of the ball."""
    from playbook.tactics.conf import read_formation
    from playbook.tactics.formation import spot
    from playbook.tactics.text_pitch import draw_marks

    try:
        spot(ball)
    except PlaybookError as error:
        raise PlaybookError(f"--ball {error}") from None
    shape = read_formation(file)
    places = shape.positions(ball)
    if svg is not None:
        from playbook.tactics.picture import write_picture

        if svg.suffix.lower() != ".svg":
            raise PlaybookError(f"--svg {svg}: the name must end in .svg")
        write_picture(shape, ball, svg)
    if as_json:
        print(json.dumps([[round(x, 4) + 0.0, round(y, 4) + 0.0] for x, y in places]))
        return
    print(*draw_marks([(ball, "o"), *((place, str(n)) for n, place in enumerate(places, 1))]), sep="\n")
    count = f"{len(shape.samples)} samples, {len(shape.triangles)} triangles" if shape.samples[1:] else "static"
    print(f"o ball at ({ball[0]:g}, {ball[1]:g}); {count}; we attack to the right; +y is down\n")
    for number, (role, (x, y)) in enumerate(zip(shape.roles, places, strict=True), 1):
        print(f"{number:2} {x:7.2f} {y:7.2f}  {role.name if role.name.isprintable() else ascii(role.name)}")
