"""Judging a case of the `layers` suite with the allowances of `compare`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.difference import measure
from caffe_conformance.compare.rounding import Expected, ReferenceRuns
from caffe_conformance.harness.library.case import Values
from caffe_conformance.harness.matching import mismatches
from caffe_conformance.harness.results import Outcome, Result
from caffe_conformance.inference.requests import model_of
from caffe_conformance.spec.contract import ForwardRequest, Rejected, Unsupported
from caffe_conformance.spec.errors import InputError

_PAIRS = 8  # of perturbed runs; a case's blobs are small, so few runs would often lie close


def with_allowances(criteria: Criteria, result: Result) -> Result:
    """The result without the differences that the criteria overlook."""
    expected, answer = result.case.expectations[result.dialect].expected, result.answer
    if not (result.mismatches and isinstance(expected, Values) and isinstance(answer, Mapping)):
        return result
    wanted, given = expected.answer, dict(answer)
    assert isinstance(wanted, Mapping)
    for name in wanted.keys() & given if criteria.squeeze else ():
        if given[name].squeeze().shape == wanted[name].squeeze().shape:
            given[name] = given[name].reshape(wanted[name].shape)
    found = mismatches(wanted, given, result.case.tolerance)
    if found and criteria.is_reduced:
        differing = given.keys() & wanted.keys() & {each.subject for each in found}
        rounded = {
            name: runs
            for name, perturbed in _perturbed(result, criteria).items()
            if name in differing
            for runs in [replace(perturbed, values=wanted[name])]
            if measure(runs, given[name], criteria).matches
        }
        found = tuple(each for each in found if each.subject not in rounded)
        lost = [name for name, runs in rounded.items() if _allows_zeros(runs, criteria)]
        if lost and not found:
            message = f"rounding to {criteria.precision} can change all of `{lost[0]}`"
            return replace(result, outcome=Outcome.UNSPECIFIED, message=message, mismatches=())
    if not found:
        return replace(result, outcome=Outcome.PASS, message="", mismatches=())
    return replace(result, mismatches=found, answer=given)


def _allows_zeros(runs: Expected, criteria: Criteria) -> bool:
    """An allowance that wide tells a right answer from no wrong one."""
    return bool(runs.values.any()) and measure(runs, np.zeros_like(runs.values), criteria).matches


def _perturbed(result: Result, criteria: Criteria) -> dict[str, Expected]:
    """Each blob's last value. Empty if the reference cannot run the case, so nothing is allowed."""
    request = result.case.request(result.dialect)
    assert isinstance(request, ForwardRequest)
    assert criteria.precision is not None
    with suppress(InputError, Rejected, Unsupported):
        model = model_of(request)
        runs = ReferenceRuns(model, request.inputs, criteria.precision, _PAIRS)
        # The arrays are not copied, so a later write to memory that they share shows in them.
        return {model.net.layers[write.layer].tops[write.top]: each for write, each in runs}
    return {}
