"""The formats of `check`. Each takes, for every file, its checks under one or more dialects."""

import json
from collections.abc import Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.render.findings import render_findings
from caffe_conformance.check.render.lines import render_concise, render_github
from caffe_conformance.check.render.markdown import render_markdown
from caffe_conformance.check.render.summary import closest
from caffe_conformance.check.render.terminal import render_table

__all__ = ["FORMATS", "closest", "render_checks", "render_findings"]

FORMATS = ("table", "concise", "json", "markdown", "github", "html")


def render_checks(
    files: Sequence[Sequence[Check]],
    format_name: str,
    *,
    notes: bool = False,
    colour: bool = False,
    brief: bool = False,
) -> str:
    """`html` takes one file. JSON, which is for programs, always has the notes.

    `brief` is for a folder: it leaves out the layer tables, and JSON is then always a list.
    """
    match format_name:
        case "json":
            documents = [check.to_dict() for checks in files for check in checks]
            return json.dumps(documents if brief or len(documents) > 1 else documents[0], indent=2)
        case "html":
            # Jinja is slow to import, and no other format needs it.
            from caffe_conformance.check.render.page import render_page

            return render_page(files[0], notes)
        case "markdown":
            return render_markdown(files, notes, brief)
        case "github":
            return render_github(files, notes)
        case "concise":
            return render_concise(files, notes, colour)
        case _:
            return render_table(files, notes, colour, brief)
