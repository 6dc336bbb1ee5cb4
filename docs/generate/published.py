"""The files that are derived from the published report's document."""

from pathlib import Path

from caffe_conformance.check.against.records import runtimes_text
from caffe_conformance.harness.document.by_layer import runtimes_of
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.storage import schema_text
from caffe_conformance.harness.render.formats import render
from caffe_conformance.spec.entry_points import BUILT_IN

CHECKOUT = Path(__file__).resolve().parents[2]
DOCUMENT = CHECKOUT / "reports/compatibility.json"


def derived_files(document: Document) -> dict[str, str]:
    runtimes = (each for each in runtimes_of(document) if each.name not in BUILT_IN)
    return {
        "reports/compatibility.md": render(document, "markdown"),
        "reports/compatibility.html": render(document, "html"),
        "reports/schema.json": schema_text(),
        "conformance/caffe_conformance/check/against/published.json": runtimes_text(runtimes),
    }
