"""Reading the specification, cases/spec.yaml."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import MappingProxyType

from caffe_conformance.files.access import read_text
from caffe_conformance.harness.library.inputs import read_names
from caffe_conformance.harness.library.node import YamlNode
from caffe_conformance.harness.library.yaml_reader import MOST_BYTES, parse_yaml, versioned_fields
from caffe_conformance.spec.clauses import Clause, Upstream
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.extensions import EXTENSIONS

BUNDLED = Path(str(files("caffe_conformance.cases")))
SPECIFICATION = BUNDLED / "spec.yaml"

_DATA = "data"
_CLAUSE_KEYS = ("id", "number", "title", "text", "sources")
_UPSTREAM = re.compile(r"([\w-]+/[\w.-]+)@([0-9a-f]{7,40}):(\S+)")


@cache
def load_clauses() -> Mapping[str, Clause]:
    """Every clause that a case can cite, by its id, in the specification's order."""
    return _clauses_in({suite: suite for suite in Suite})


@cache
def load_data_clauses() -> Mapping[str, Clause]:
    """How data layers read their sources in a forward pass. No backend is asked to do that."""
    return _clauses_in({_DATA: Suite.LAYERS})


def _clauses_in(suites: Mapping[str, Suite]) -> Mapping[str, Clause]:
    root = parse_yaml(read_text(SPECIFICATION, MOST_BYTES), SPECIFICATION)
    chapters = versioned_fields(root, ["format", *Suite, _DATA], required=["format"])
    clauses: dict[str, Clause] = {}
    for chapter, suite in suites.items():
        for node in chapters[chapter].items() if chapter in chapters else ():
            clause = _clause(node, suite)
            if clause.id in clauses or any(clause.number == c.number for c in clauses.values()):
                raise node.error(f"the id or number of `{clause.id}` is already taken")
            clauses[clause.id] = clause
    return MappingProxyType(clauses)


def _clause(node: YamlNode, suite: Suite) -> Clause:
    fields = node.fields([*_CLAUSE_KEYS, "extension", "layers", "features"], required=_CLAUSE_KEYS)
    return Clause(
        id=fields["id"].text(),
        number=fields["number"].text(),
        suite=suite,
        title=fields["title"].text(),
        text=fields["text"].text().strip(),
        sources=tuple(map(_upstream, fields["sources"].items())),
        layers=read_names(fields, "layers"),
        features=read_names(fields, "features"),
        extension=fields["extension"].choice("extension", EXTENSIONS)
        if "extension" in fields
        else None,
    )


def _upstream(node: YamlNode) -> Upstream:
    if not (match := _UPSTREAM.fullmatch(node.text())):
        raise node.needs("owner/repository@commit:file")
    return Upstream(*match.groups())
