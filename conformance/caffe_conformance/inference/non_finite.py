"""Where a forward pass first produces NaN or an infinity."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.findings.finding import Severity


def first_non_finite(model: LoadedNet, inputs: Mapping[str, Any]) -> str | None:
    """A sentence on the first NaN and any infinity before it. None if every value is finite."""
    model = model.for_inputs(inputs)
    infinity = None
    for write, values in model.written_values(inputs):
        if np.isfinite(values).all():
            continue
        layer = model.net.layers[write.layer]
        if (nans := np.isnan(values)).any():
            sentence = f"the first NaN {_place(model, layer, write.top, nans)}"
            return f"{sentence}; before that, {infinity}" if infinity else sentence
        place = _place(model, layer, write.top, np.isinf(values))
        infinity = infinity or f"the first infinity {place}"
    return infinity


def _place(model: LoadedNet, layer: NetLayer, top: int, bad: Array) -> str:
    name, first = (
        layer.tops[top],
        [int(index) for index in np.argwhere(bad.reshape(bad.shape or 1))[0]],
    )
    where = f"arises in {layer.label} ({layer.type})" if layer.bottoms else "is in an input"
    extent = f"{np.count_nonzero(bad):,} of the {bad.size:,} values of `{name}`, from index {first}"
    causes = (
        f" ({found.code.id}: {found.message})"
        for found in model.loaded.findings
        if found.layer == layer.name and found.code.severity is Severity.WARNING
    )
    return f"{where}: {extent}{next(causes, '')}"
