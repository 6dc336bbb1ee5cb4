"""docs/reference/layer-types.md: every layer type, from the registry and the clauses."""

from collections.abc import Iterator

from caffe_backends.reference.layers import functions_for
from caffe_conformance.files.escape import markdown_table
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.registry import FAMILIES, extension_types
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import CAFFE_1_0, Dialect
from caffe_conformance.spec.extensions import EXTENSIONS

INTRODUCTION = """# Layer types

`check` gives the shapes of every type on this page, except that a Python layer needs
[its own code](../models.md#your-own-layers). The *Forward pass* column says whether
[`forward`](../models.md) computes the type too; *supplied* means that its tops are inputs. The
numbers are clauses of the [specification](spec.md). `make docs` writes this page from the code."""

EXTENSIONS_INTRODUCTION = """## Extensions

Each [extension](../models.md#dialects-and-forks) adds these types to any dialect, or replaces a
stock type of the same name. *Recorded* means that our answers are tested against recordings of
the fork's own layer code, and *derived* that they follow from reading its source. Fast R-CNN's
SmoothL1Loss has no CPU code, so only its shapes are recorded. `nvcaffe-bn` refuses weights in
the older order of DIGITS, which has the scale and the bias first."""


def page() -> str:
    stock = [
        [kind.name, family, ", ".join(kind.dialects or ["all"]), *_cells(kind, CAFFE_1_0)]
        for family, kinds in FAMILIES.items()
        for kind in sorted(kinds, key=lambda kind: kind.name)
    ]
    extensions = [
        [name, extension.adds, extension.repository, "derived" if extension.derived else "recorded"]
        for name, extension in EXTENSIONS.items()
    ]
    added = [
        [kind.name, name, *_cells(kind, CAFFE_1_0.extended(extension))]
        for name, extension in EXTENSIONS.items()
        for kind in extension_types(extension).values()
    ]
    parts = (
        INTRODUCTION,
        "## Base dialects",
        markdown_table(["Type", "Family", "Dialects", "Forward pass", "Clauses"], stock),
        EXTENSIONS_INTRODUCTION,
        markdown_table(["Extension", "Adds", "From", "Evidence"], extensions),
        markdown_table(["Type", "Extension", "Forward pass", "Clauses"], added),
    )
    return "\n\n".join(parts) + "\n"


def _cells(kind: LayerType, dialect: Dialect) -> Iterator[str]:
    if kind.name in functions_for(dialect):
        yield "computed"
    else:
        yield "supplied" if kind.bottoms == (0, 0) else "not computed"
    clauses = (
        clause
        for clause in load_clauses().values()
        if clause.extension == kind.extension and clause.suite is not Suite.ACCURACY
    )
    yield ", ".join(clause.number for clause in clauses if kind.name in clause.layers)
