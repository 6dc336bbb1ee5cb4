"""The formats of `compare`."""

import json

from caffe_conformance.compare.render.document import comparison_document
from caffe_conformance.compare.render.page import render_page
from caffe_conformance.compare.render.terminal import render_table
from caffe_conformance.compare.result import Comparison
from caffe_conformance.spec.warning_log import with_warnings

FORMATS = ("table", "json", "html")


def render_comparison(comparison: Comparison, format_name: str, *, colour: bool = False) -> str:
    match format_name:
        case "json":
            document = with_warnings(comparison_document(comparison))
            return json.dumps(document, indent=2, allow_nan=False)
        case "html":
            return render_page(comparison)
        case _:
            return render_table(comparison, colour)
