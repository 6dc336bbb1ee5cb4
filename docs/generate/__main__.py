"""`make docs`: rewrite the files that come from the code, the specification or the report."""

from pathlib import Path

from caffe_conformance.files.access import write_text
from caffe_conformance.harness.library.schema import json_schema_text
from docs.generate import cases, findings, layer_types, readme, spec

CHECKOUT = Path(__file__).resolve().parents[2]

for name, page in {
    "docs/reference/findings.md": findings.page,
    "docs/cases.md": cases.page,
    "docs/reference/layer-types.md": layer_types.page,
    "docs/reference/spec.md": spec.page,
    "README.md": readme.page,
    "cases/schema.json": json_schema_text,
}.items():
    write_text(CHECKOUT / name, page())
