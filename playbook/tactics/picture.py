"""A formation as an SVG picture."""

from pathlib import Path

import jinja2

from playbook.files import write_whole
from playbook.geometry import Point
from playbook.tactics.formation import Formation

_PICTURE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="-58 -39 116 78" font-family="sans-serif" text-anchor="middle">
<rect x="-58" y="-39" width="116" height="78" fill="#17503a"/>
<g fill="none" stroke="#fff" stroke-opacity="0.55" stroke-width="0.16">
<path d="M-52.5 -34H52.5V34H-52.5ZM0 -34V34M52.5 -20.16H36V20.16H52.5M-52.5 -20.16H-36V20.16H-52.5"/><circle r="9.15"/>
</g>
<g fill="none" stroke="#62b4ff" stroke-opacity="0.5" stroke-width="0.1">
{% for triangle in formation.triangles %}
<polygon points="{% for corner in triangle %}{{ formation.samples[corner].ball | join(',') }} {% endfor %}"/>
{% endfor %}
</g>
{% for sample in formation.samples %}
<circle cx="{{ sample.ball.x }}" cy="{{ sample.ball.y }}" r="0.35" fill="#62b4ff"/>
{% endfor %}
{% for x, y in formation.positions(ball) %}
<g transform="translate({{ x | round(2) }} {{ y | round(2) }})"><circle r="1.3" fill="#ffd24a"/>
<text y="0.55" font-size="1.5" font-weight="bold">{{ loop.index }}</text>
<text y="3" font-size="1.2" fill="#fff">{{ formation.roles[loop.index0].name | select("printable") | join }}</text></g>
{% endfor %}
<circle cx="{{ ball[0] }}" cy="{{ ball[1] }}" r="0.7" fill="#fff" stroke="#000" stroke-width="0.16"/>
</svg>
"""


def write_picture(formation: Formation, ball: Point, path: Path) -> None:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True)
    environment.tests["printable"] = str.isprintable
    write_whole(path, environment.from_string(_PICTURE).render(formation=formation, ball=ball).encode())
