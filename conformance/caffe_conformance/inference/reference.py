"""Caffe's side of a comparison, as the reference backend computes it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from caffe_conformance.harness.registry import load_backend
from caffe_conformance.net.dataflow import Write
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest


def written_values(request: ForwardRequest) -> Iterator[tuple[Write, Array]]:
    """Each top as its layer leaves it. Later layers read whatever the caller writes into it."""
    reference: Any = load_backend("reference")
    for index, tops in reference.trace(request):
        for top, values in enumerate(tops):
            yield Write(index, top), values


def final_blobs(request: ForwardRequest, names: Iterable[str] | None = None) -> Blobs:
    reference: Any = load_backend("reference")
    outputs = None if names is None else tuple(names)
    blobs: Blobs = reference.forward(replace(request, outputs=outputs))
    return blobs
