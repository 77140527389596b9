"""A report as one HTML page, with no scripts and nothing to fetch."""

from pathlib import Path

import jinja2

from playbook import pitch
from playbook.errors import PlaybookError
from playbook.experiments.plots import CELLS, MOST_MARKS
from playbook.experiments.report import Report


def write_page(report: Report, path: Path) -> None:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 2) if isinstance(value, float) else value,
    )
    html = environment.get_template("page.html").render(report=report, pitch=pitch, cells=CELLS, most=MOST_MARKS)
    try:
        path.write_text(html, encoding="utf-8", errors="replace")
    except OSError as error:
        raise PlaybookError(f"cannot write the page to {path}: {error.strerror}") from None
