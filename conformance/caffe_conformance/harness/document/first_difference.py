"""Where a wrong answer to a case of the `layers` suite begins, and whether it is only a layout."""

from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from caffe_conformance.check.against import traits
from caffe_conformance.harness.document.case_usage import case_uses, uses_by_layer
from caffe_conformance.harness.library.case import Tolerance, Values
from caffe_conformance.harness.library.case_nets import case_net
from caffe_conformance.harness.matching import holds_values
from caffe_conformance.harness.results import Result
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Rejected, Unsupported
from caffe_conformance.spec.errors import InputError

# A case's own tolerance is made for its outputs. An inner blob that lies between that and this one
# is neither cleared nor taken for the first difference.
_INNER_TOLERANCE = Tolerance(absolute=1e-4, relative=1e-3)
_DETECTION_COLUMNS = 7


def suspects_of(result: Result) -> tuple[int, ...]:
    """The first layer whose top differs, and those before it whose tops were not returned.

    They are given as positions in the case's uses.
    """
    answer, built = result.answer, case_net(result.case)
    if not (isinstance(answer, Mapping) and built and (by_layer := uses_by_layer(result.case))):
        return ()
    lineage = lineage_of(built.net.layers)
    last = {lineage.blob(write): write for write in lineage.declared_writes()}
    wrong = {last[m.subject] for m in result.mismatches if m.subject in answer.keys() & last}
    if not wrong:
        return ()
    truth = _reference_values(result, lineage) if len(by_layer.keys() - {None}) > 1 else {}
    right = {
        write
        for write, values in truth.items()
        if write not in wrong
        if any(_is_right(values, blob, result.case.tolerance) for blob in answer.values())
    }
    before = {layer for write in wrong for layer in lineage.unseen_before(write.layer, right)}
    # A runtime that fuses layers may leave an earlier or a later value under a blob's name.
    wrong.update(
        write
        for name, write in last.items()
        if write.layer in before and write in truth and write not in right and name in answer
        if not any(_holds(values, answer[name]) for values in truth.values())
    )
    first, uses = min(wrong).layer, case_uses(result.case)
    layers = (*lineage.unseen_before(first, right), first)
    return tuple(dict.fromkeys(uses.index(by_layer[at]) for at in layers if at in by_layer))


def _is_right(values: Array, blob: Array, tolerance: Tolerance) -> bool:
    return values.shape == blob.shape and holds_values(values, blob, tolerance)


def _holds(values: Array, blob: Array) -> bool:
    return holds_values(values, blob, _INNER_TOLERANCE)


def _reference_values(result: Result, lineage: Lineage) -> dict[Write, Array]:
    from caffe_conformance.inference.requests import model_of  # a run that passes needs no engine

    request = result.case.request(result.dialect)
    assert isinstance(request, ForwardRequest)
    with suppress(InputError, Rejected, Unsupported), np.errstate(all="ignore"):
        model = model_of(request)
        if len(model.net.layers) == len(lineage.layers):
            return {write: top.copy() for write, top in model.written_values(request.inputs)}
    return {}


def detection_layout(result: Result) -> str | None:
    """The trait for an answer that has Caffe's detections, and differs only in their rows."""
    expected, answer = result.case.expectations[result.dialect].expected, result.answer
    if not (isinstance(expected, Values) and isinstance(answer, Mapping) and result.mismatches):
        return None
    assert isinstance(expected.answer, Mapping)
    layers = built.net.layers if (built := case_net(result.case)) else ()
    tops = {top for each in layers if each.kind and each.kind.holds_detections for top in each.tops}
    layouts = [
        _layout(expected.answer, answer, each.subject, result.case.tolerance)
        if each.subject in tops
        else None
        for each in result.mismatches
    ]
    return layouts[0] if all(layouts) else None


def _layout(expected: Blobs, answer: Blobs, name: str, tolerance: Tolerance) -> str | None:
    if name not in answer or answer[name].shape[-1:] != (_DETECTION_COLUMNS,):
        return None
    wanted, given = (blobs[name].reshape(-1, _DETECTION_COLUMNS) for blobs in (expected, answer))
    is_padding = ~given[:, 1:].any(axis=1)
    is_placeholder = (wanted[:, 1:] == -1).all(axis=1)  # Caffe's row for no detection
    rows = wanted[~is_placeholder], given[~is_padding]
    first, second = (each[np.lexsort(np.round(each, 4).T[::-1])] for each in rows)
    if first.shape != second.shape or not holds_values(first, second, tolerance):
        return None
    if is_padding.any():
        return traits.PADDED_ROWS
    if is_placeholder.any():
        return traits.NO_PLACEHOLDER_ROW
    return None if holds_values(*rows, tolerance) else traits.REORDERED_ROWS
