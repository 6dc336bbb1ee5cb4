"""Writing a request and its expectations as a case file that loads back to the same values."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from caffe_conformance.harness.library.case import (
    Expectation,
    Expected,
    Provenance,
    Rejection,
    Tolerance,
    Unspecified,
)
from caffe_conformance.harness.library.expectations import expected_fingerprint
from caffe_conformance.harness.library.yaml_reader import FORMAT
from caffe_conformance.harness.library.yaml_writer import Text, Tree, flow, mapping_lines
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    ForwardRequest,
    LayerRow,
    Request,
    ShapesRequest,
    suite_of,
)
from caffe_conformance.spec.dialects import DIALECTS

_LONGEST_NESTED_ARRAY = 70  # characters; past it, brackets for three axes or more only clutter
_LARGEST_DENOMINATOR = 4000  # two such fractions never round to one float32


def case_file_text(
    request: Request,
    expectations: Mapping[str, Expectation],
    *,
    case_id: str,
    why: str,
    clauses: Sequence[str],
    tags: Sequence[str] = (),
    tolerance: Tolerance | None = None,
) -> str:
    """A file of one case, which applies to exactly the dialects in `expectations`."""
    case: dict[str, Tree] = {"id": Text(case_id), "why": Text(why), "clauses": _names(clauses)}
    if tags:
        case["tags"] = _names(tags)
    if expectations.keys() != DIALECTS.keys():
        case["dialects"] = _names(list(expectations))
    case |= _accuracy_inputs(request) if isinstance(request, AccuracyRequest) else _net(request)
    if tolerance is not None:
        case["tolerance"] = {key: repr(bound) for key, bound in vars(tolerance).items() if bound}
    by_dialect = {name: expectation.expected for name, expectation in expectations.items()}
    if len(set(map(expected_fingerprint, by_dialect.values()))) == 1:
        case["expect"] = expected_tree(next(iter(by_dialect.values())))
    else:
        case["expect"] = {name: expected_tree(expected) for name, expected in by_dialect.items()}
    if recorded := [name for name, e in expectations.items() if e.source is Provenance.RECORDED]:
        case["recorded"] = _names(recorded)
    first, *rest = mapping_lines(case, indent=4)
    head = [f"format: {FORMAT}", f"suite: {suite_of(request)}", "cases:"]
    return "\n".join([*head, f"  - {first.lstrip()}", *rest, ""])


def expected_tree(expected: Expected) -> dict[str, Tree]:
    if isinstance(expected, Rejection):
        return {"rejected": Text(expected.why or "no reason was given")}
    if isinstance(expected, Unspecified):
        return {"unspecified": Text(expected.why or "no reason was given")}
    answer = expected.answer
    if isinstance(answer, tuple):
        return {"layers": [_row(row) for row in answer]}
    if not isinstance(answer, AccuracyResult):
        return {"blobs": {name: _array(blob) for name, blob in answer.items()}}
    tree: dict[str, Tree] = {"accuracy": _share(answer.accuracy)}
    if answer.per_class is not None:
        tree["per_class"] = [_share(share) for share in answer.per_class]
    counts = {"hits": answer.hits, "count": answer.count}
    return tree | {key: str(count) for key, count in counts.items() if count is not None}


def _accuracy_inputs(request: AccuracyRequest) -> dict[str, Tree]:
    tree = {"scores": _array(request.scores), "labels": _array(request.labels)}
    for key, default in (("top_k", 1), ("axis", 1), ("ignore_label", None), ("per_class", False)):
        if (setting := getattr(request, key)) != default:
            tree[key] = str(setting).lower()
    return tree


def _net(request: ShapesRequest) -> dict[str, Tree]:
    optional: dict[str, Tree] = {
        "phase": "" if request.phase == "TEST" else request.phase,
        "stages": _names(request.stages),
        "level": str(request.level or ""),
        "data_shapes": {
            layer: {top: _shape(sample) for top, sample in shape.items()}
            if isinstance(shape, Mapping)
            else _shape(shape)
            for layer, shape in request.data_shapes.items()
        },
    }
    if isinstance(request, ForwardRequest):
        optional["weights"] = {
            layer: [_array(blob) for blob in blobs] for layer, blobs in request.weights.items()
        }
        optional["inputs"] = {name: _array(blob) for name, blob in request.inputs.items()}
    prototxt = Text(request.prototxt.removesuffix("\n") + "\n")
    return {"prototxt": prototxt} | {key: tree for key, tree in optional.items() if tree}


def _row(row: LayerRow) -> Tree:
    tops = dict(zip(row.tops, map(_shape, row.top_shapes), strict=True))
    cells: list[Tree] = [Text(row.name), Text(row.type), _names(row.bottoms), tops]
    return [*cells, list(map(_shape, row.param_shapes))] if row.param_shapes else cells


def _names(names: Sequence[str]) -> Tree:
    return [Text(name) for name in names]


def _shape(shape: Sequence[int]) -> Tree:
    return [str(size) for size in shape]


def _array(array: Array) -> Tree:
    def nested(part: Array) -> Tree:
        return [nested(row) for row in part] if part.ndim else _number(float(part))

    array = np.asarray(array)
    if array.size and (array.ndim <= 2 or len(flow(nested(array))) <= _LONGEST_NESTED_ARRAY):
        return nested(array)
    if array.size and array.tobytes() == array.flat[0].tobytes() * array.size:
        return {"shape": _shape(array.shape), "fill": _number(float(array.flat[0]))}
    return {"shape": _shape(array.shape), "values": nested(array.reshape(-1))}


def _number(number: float) -> str:
    """The shortest text that reads back as the same float32."""
    text = str(np.float32(number))
    return text if text == "-0.0" else text.removesuffix(".0")


def _share(share: float) -> str:
    if math.isfinite(share):
        fraction = Fraction(float(share)).limit_denominator(_LARGEST_DENOMINATOR)
        if np.float32(float(fraction)) == np.float32(share):
            return str(fraction)
    return _number(share)
