"""Reading what a case expects of each dialect, and where that comes from."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from caffe_conformance.harness.library.arrays import fingerprint, read_array, read_float32
from caffe_conformance.harness.library.case import (
    Expectation,
    Expected,
    Provenance,
    Rejection,
    Unspecified,
    Values,
)
from caffe_conformance.harness.library.node import Fields, YamlNode
from caffe_conformance.harness.library.schema import ANSWER_KEYS, VERDICT_KEYS
from caffe_conformance.spec.contract import AccuracyResult, Answer, Array, LayerRow, Shape, Suite
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS
from caffe_conformance.spec.limits import FLOAT32_BYTES

MOST_EXPECTED_ELEMENTS = 2**24
_INT64_MAX = 2**63 - 1


@dataclass
class Allowance:
    """Expected arrays are built as a file loads, so the whole file shares one limit."""

    elements: int = MOST_EXPECTED_ELEMENTS

    def build(self, node: YamlNode) -> Array:
        recipe = read_array(node)
        if recipe.size > self.elements:
            limit = f"{MOST_EXPECTED_ELEMENTS:,} elements"
            raise node.error(f"the file's expected arrays pass the limit of {limit} in all")
        self.elements -= recipe.size
        array = recipe.build()
        array.flags.writeable = False
        return array


def read_expectations(suite: Suite, case: Fields, allowance: Allowance) -> dict[str, Expectation]:
    allowed = allowed_dialects(case)
    stated = _stated(suite, case, allowance) if "expect" in case else {}
    recorded = read_dialects(case["recorded"]) if "recorded" in case else ()
    for name in recorded:
        if name not in stated or name not in allowed:
            raise case["recorded"].error(f"`{name}` is recorded, but has no expectation of its own")
        if isinstance(stated[name], Unspecified):
            raise case["recorded"].error(f"`{name}` is unspecified, so it has nothing to record")
    expectations = {}
    for name in allowed:
        follows = DIALECTS[name].follows if name in DIALECTS else None
        if expected := stated.get(name) or stated.get(follows or name):
            source = Provenance.RECORDED if name in recorded else Provenance.DERIVED
            expectations[name] = Expectation(expected, source)
    return expectations


def allowed_dialects(case: Fields) -> tuple[str, ...]:
    """A dialect with extensions is allowed only where the case names it."""
    if "dialects" not in case:
        expect = case.get("expect")
        keys = keyed_by_dialect(expect) if expect and isinstance(expect.value, dict) else ()
        return in_order([*DIALECTS, *filter(is_dialect, keys)])
    if not (names := read_dialects(case["dialects"])):
        raise case["dialects"].error("`dialects` needs at least one name")
    return names


def answers(expectations: Mapping[str, Expectation]) -> Iterator[Answer]:
    for expectation in expectations.values():
        if isinstance(expectation.expected, Values):
            yield expectation.expected.answer


def expected_fingerprint(expected: Expected) -> str:
    """Text that differs exactly when two expectations would judge an answer differently."""
    if not isinstance(expected, Values):
        return type(expected).__name__
    answer = expected.answer
    if isinstance(answer, AccuracyResult):
        per_class = None if answer.per_class is None else fingerprint(answer.per_class)
        return repr((float(answer.accuracy), per_class, answer.hits, answer.count))
    if isinstance(answer, tuple):
        return repr(answer)
    return repr(sorted((name, fingerprint(blob)) for name, blob in answer.items()))


def _stated(suite: Suite, case: Fields, allowance: Allowance) -> dict[str, Expected]:
    node = case["expect"]
    if not isinstance(node.value, dict):
        raise node.needs("a mapping", _example(suite))
    entries, allowed = keyed_by_dialect(node), allowed_dialects(case)
    dialects = in_order([*DIALECTS, *filter(is_dialect, entries)])
    fields = replace(node, value=entries).fields([*ANSWER_KEYS[suite], *VERDICT_KEYS, *dialects])
    if fields and not any(map(is_dialect, fields)):
        return dict.fromkeys(allowed, _expected(suite, node, case, allowance))
    for key, entry in fields.items():
        if not is_dialect(key):
            raise entry.error(f"`{key}` stands beside dialects", "move it under one of them")
        if key not in allowed:
            raise entry.error(f"`{key}` has an expectation, but `dialects` leaves it out")
    return {name: _expected(suite, entry, case, allowance) for name, entry in fields.items()}


def _expected(suite: Suite, node: YamlNode, case: Fields, allowance: Allowance) -> Expected:
    if not isinstance(node.value, dict):
        raise node.needs("a mapping", _example(suite))
    fields = node.fields([*ANSWER_KEYS[suite], *VERDICT_KEYS])
    for key, verdict in (("rejected", Rejection), ("unspecified", Unspecified)):
        if key in fields:
            if len(fields) > 1:
                raise node.error(f"`{key}` must stand alone in an expectation")
            if fields[key].text().lower() in ("false", "no", ""):
                raise fields[key].needs("a reason")
            return verdict(fields[key].text().strip())
    if (first := next(iter(ANSWER_KEYS[suite]))) not in fields:
        raise node.error(f"`{first}` is missing", _example(suite))
    if suite is Suite.ACCURACY:
        return Values(_accuracy(fields, case, allowance))
    if suite is Suite.NETS:
        return Values(_table(fields))
    if not fields["blobs"].entries():
        raise fields["blobs"].error("`blobs` needs at least one blob")
    return Values({name: allowance.build(blob) for name, blob in fields["blobs"].entries().items()})


def _example(suite: Suite) -> str:
    values = next(iter(ANSWER_KEYS[suite]))
    return f"write {{{values}: ...}}, {{rejected: why}} or {{unspecified: why}}"


def _accuracy(fields: Fields, case: Fields, allowance: Allowance) -> AccuracyResult:
    accuracy = read_float32(fields["accuracy"])
    if accuracy < 0 or accuracy > 1:
        raise fields["accuracy"].needs("a share from 0 to 1, or nan")
    asked = "per_class" in case and case["per_class"].flag()
    if asked and "per_class" not in fields:
        raise fields["accuracy"].error("the case asks for `per_class`, so it must expect it too")
    per_class = allowance.build(fields["per_class"]) if "per_class" in fields else None
    if per_class is not None and not asked:
        raise fields["per_class"].error(
            "`per_class` is expected, but not asked for", "add `per_class: true` to the case"
        )
    if per_class is not None and per_class.ndim != 1:
        raise fields["per_class"].needs("a flat list with one number for each class")
    hits, count = (fields[key].integer(0) if key in fields else None for key in ("hits", "count"))
    return AccuracyResult(float(np.float32(accuracy)), per_class, hits, count)


def _table(fields: Fields) -> tuple[LayerRow, ...]:
    rows = tuple(_row(node) for node in fields["layers"].items())
    if stated := fields.get("memory_bytes"):
        memory = FLOAT32_BYTES * sum(math.prod(shape) for row in rows for shape in row.top_shapes)
        if stated.integer(0, _INT64_MAX) != memory:
            raise stated.error(f"the table's tops add up to {memory} bytes, not {stated.value}")
    return rows


def _row(node: YamlNode) -> LayerRow:
    if not isinstance(node.value, list) or len(node.value) not in (4, 5):
        raise node.error(
            "a row is [name, type, bottoms, {top: shape}], then parameter shapes if it has any",
            "for example [fc, InnerProduct, [x], {y: [1, 3]}, [[3, 8], [3]]]",
        )
    name, layer_type, bottoms, tops, *parameters = node.value
    return LayerRow(
        name=name.text(),
        type=layer_type.text(),
        bottoms=tuple(bottom.text() for bottom in bottoms.items()),
        tops=tuple(tops.entries()),
        top_shapes=tuple(map(_shape, tops.entries().values())),
        param_shapes=tuple(_shape(shape) for shapes in parameters for shape in shapes.items()),
    )


def _shape(node: YamlNode) -> Shape:
    return tuple(item.integer() for item in node.items())


def read_dialects(node: YamlNode) -> tuple[str, ...]:
    return in_order(_canonical(item, item.text()) for item in node.names())


def in_order(names: Iterable[str]) -> tuple[str, ...]:
    """Each name once: the base dialects in their usual order, then those with extensions."""
    named = set(names)
    return (*(name for name in DIALECTS if name in named), *sorted(named - DIALECTS.keys()))


def is_dialect(key: str) -> bool:
    return key in DIALECTS or "+" in key


def keyed_by_dialect(node: YamlNode) -> dict[str, YamlNode]:
    """The entries of a mapping, with each key that names a dialect in its canonical spelling."""
    entries: dict[str, YamlNode] = {}
    for key, entry in node.respelled(DIALECTS).items():
        name = _canonical(entry, key) if "+" in key else key
        if name in entries:
            raise entry.error(f"`{name}` is given twice, first on line {entries[name].line}")
        entries[name] = entry
    return entries


def _canonical(node: YamlNode, name: str) -> str:
    """Only bundled extensions count, so a case file can never make us import code."""
    base, *extensions = (replace(node, value=part.strip()) for part in name.split("+"))
    parts = [base.choice("dialect", DIALECTS)]
    parts += (extension.choice("extension", EXTENSIONS) for extension in extensions)
    try:
        return dialect_named("+".join(parts)).name
    except InputError as error:
        raise node.error(error.message) from None
