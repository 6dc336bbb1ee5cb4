"""The bundled library, its schema and its pages."""

import json
import math
import re
import runpy

import jsonschema
import numpy as np
import pytest
import yaml

import caffe_conformance as cc
from caffe_conformance.harness.library import schema, yaml_reader
from caffe_conformance.harness.library.case import Values
from caffe_conformance.harness.library.lint import lint
from caffe_conformance.harness.library.load import case_paths, load_cases
from caffe_conformance.harness.library.specification import BUNDLED, load_clauses
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import DIALECTS
from caffe_conformance.spec.extensions import EXTENSIONS
from tests.library.files import ACCURACY, HIT, text_of

VALIDATOR = jsonschema.Draft7Validator(json.loads(schema.json_schema_text()))


def of_suite(suite):
    return [case for case in load_cases() if case.suite is suite and "slow" not in case.tags]


def test_it_lints_clean():
    found = lint()
    assert list(map(str, found.errors + found.warnings)) == []
    assert len(of_suite(Suite.ACCURACY)) >= 150


def test_master_expectations_follow_from_the_clauses():
    """No package offers master, so its figures are worked out here, apart from any backend."""
    stated = {case: case.expectations["caffe-master"].expected for case in of_suite(Suite.ACCURACY)}
    answers = {case: each.answer for case, each in stated.items() if isinstance(each, Values)}
    assert len(answers) > 0.8 * len(stated)
    for case, answer in answers.items():
        request = case.request("caffe-master")
        rows = np.moveaxis(request.scores, request.axis, -1)
        rows, labels = rows.reshape(-1, rows.shape[-1]), request.labels.ravel().astype(int)
        rows, labels = rows[labels != request.ignore_label], labels[labels != request.ignore_label]
        own = np.take_along_axis(rows, labels[:, None], axis=1)
        hits = (rows >= own).sum(axis=1) - 1 < request.top_k
        assert answer.accuracy == np.float32(hits.mean() if len(hits) else 0), case.id
        if request.per_class:
            classes = [hits[labels == label] for label in range(rows.shape[1])]
            shares = [np.float32(among.mean() if len(among) else 0) for among in classes]
            assert list(answer.per_class) == shares, case.id


@pytest.mark.parametrize(
    ("name", "layers", "memory"), [("test", 12, 8086808), ("train", 9, 5169924)]
)
def test_lenet_is_the_example_and_check_agrees_with_it(checkout, name, layers, memory):
    example = checkout / "examples/lenet/lenet.prototxt"
    (case,) = [case for case in load_cases() if case.id == f"nets/lenet/{name}"]
    rows = case.expectations["caffe-1.0"].expected.answer
    assert case.request("caffe-1.0").prototxt == example.read_text()
    assert len(rows) == layers
    assert 4 * sum(math.prod(shape) for row in rows for shape in row.top_shapes) == memory
    check = cc.check_net(example, phase=name.upper(), data_shapes={"mnist": [1, 28, 28]})
    assert check.to_dict()["memory_bytes"] == memory


def test_each_clause_rests_on_the_commit_of_a_dialect_or_extension():
    commits = {
        (dialect.repository, dialect.commit)
        for dialect in (*DIALECTS.values(), *EXTENSIONS.values())
    }
    commits.add(("BVLC/caffe", "327a0194"))  # the pull request with ConvolutionDepthwise
    commits.add(("rbgirshick/py-faster-rcnn", "781a917b"))  # the Fast R-CNN fork's Python layers
    for clause in load_clauses().values():
        assert clause.sources, clause.id
        assert {(source.repository, source.commit) for source in clause.sources} <= commits


def test_the_schema_accepts_the_library():
    VALIDATOR.check_schema(VALIDATOR.schema)
    for path in case_paths([]):
        data = yaml.load(path.read_text(encoding="utf-8"), yaml_reader.Loader)
        VALIDATOR.validate(data)


@pytest.mark.parametrize(
    "body", [HIT + "topk: 1", HIT + "axis: x", "expect: {layers: []}", "expect: {ssd: {hits: 1}}"]
)
def test_the_schema_refuses_what_the_loader_does(body):
    assert not VALIDATOR.is_valid(yaml.safe_load(text_of(ACCURACY + body)))


def test_the_schema_file_is_current():
    assert (BUNDLED / "schema.json").read_text() == schema.json_schema_text()


@pytest.mark.parametrize("name", ["reference/spec", "reference/layer-types", "cases"])
def test_generated_pages_are_current(checkout, name):
    generator = name.removeprefix("reference/").replace("-", "_")
    page = runpy.run_path(str(checkout / f"docs/generate/{generator}.py"))["page"]()
    assert (checkout / f"docs/{name}.md").read_text(encoding="utf-8") == page


def test_the_manual_has_every_key(checkout):
    page = (checkout / "docs/cases.md").read_text()
    tables = [table for name, table in vars(schema).items() if name.endswith("_KEYS")]
    tables += [*schema.INPUT_KEYS.values(), *schema.ANSWER_KEYS.values()]
    keys = {key for table in tables for key in table}
    assert [key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", page)] == []
