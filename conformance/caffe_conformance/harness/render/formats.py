"""The table of report formats. A new format is a function of the document, and a row here."""

from collections.abc import Callable
from pathlib import Path

from caffe_conformance.files.access import write_files
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.storage import render_json
from caffe_conformance.harness.render.badge import render_badge
from caffe_conformance.harness.render.junit import render_junit
from caffe_conformance.harness.render.markdown import render_markdown
from caffe_conformance.harness.render.page import render_page
from caffe_conformance.harness.render.terminal import render_terminal
from caffe_conformance.spec.text import unknown_name

_FILE_FORMATS: dict[str, tuple[str, Callable[[Document], str]]] = {
    "json": ("report.json", render_json),
    "markdown": ("report.md", render_markdown),
    "html": ("report.html", render_page),
    "junit": ("junit.xml", render_junit),
    "badge": ("badge.svg", render_badge),
}

FORMATS = ("terminal", *_FILE_FORMATS)


def render(
    document: Document,
    format: str,  # noqa: A002
    colour: bool = False,
    *,
    details: bool = False,
) -> str:
    """`details` lengthens the terminal's report. The other formats always have them."""
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    if format == "terminal":
        return render_terminal(document, colour, details=details)
    return _FILE_FORMATS[format][1](document)


def folder_files(folder: Path) -> list[Path]:
    return [folder / name for name, _ in _FILE_FORMATS.values()]


def write_folder(document: Document, folder: Path) -> None:
    """Write every file format, or none."""
    write_files({folder / name: renderer(document) for name, renderer in _FILE_FORMATS.values()})
