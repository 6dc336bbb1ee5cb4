"""OpenCV's Caffe importer, used as a porter would use it, with nothing repaired.

OpenCV fuses layers, and asking for a blob can either prevent a fusion or return the stale buffer
of a fused layer. So a net's outputs come from a plain run, and other blobs from further runs.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.harness.parallel import in_a_fork
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.contract import (
    Array,
    ForwardRequest,
    Unavailable,
    Unsupported,
    import_runtime,
)
from caffe_conformance.spec.extras import opencv_4_advice

# Fusion reorders float32 sums. It is faulty where it moves a blob by more of its range than this.
_FUSION_ROUNDING = 1e-4


@dataclass(frozen=True)
class _Top:
    """A blob's last value, by the names that OpenCV gives to layers."""

    layer: str
    index: int
    readers: list[str]


class OpenCV:
    name = "opencv"

    def __init__(self) -> None:
        cv2 = import_runtime("cv2", below=5)
        if not hasattr(cv2.dnn, "readNetFromCaffe"):
            gone = f"the Caffe importer is gone from OpenCV {cv2.__version__}"
            raise Unavailable(f"{gone}: {opencv_4_advice()}")
        self._cv2 = cv2
        self.version: str = cv2.__version__

    def forward(self, request: ForwardRequest) -> dict[str, Array]:
        _ = request.prototxt_file, request.caffemodel_file  # a fork would never delete them
        return in_a_fork(lambda: self._forward_or_refuse(request))

    def _forward_or_refuse(self, request: ForwardRequest) -> dict[str, Array]:
        try:
            return self._forward(request)
        except self._cv2.error as error:
            # OpenCV cannot tell a net that Caffe refuses from one that it has no code for.
            raise Unsupported(f"OpenCV refuses the net: {_cause(error)}") from error

    def _forward(self, request: ForwardRequest) -> dict[str, Array]:
        net, tops = self._load(request), _tops(request)
        outputs = _run(net, {blob: top for blob, top in tops.items() if not top.readers})
        # Only a layer that was fused into another takes no time at all.
        ticks, layers = np.ravel(net.getPerfProfile()[1]), net.getLayerNames()
        fused = {name for name, took in zip(layers, ticks, strict=False) if took == 0}
        del net  # each copy of the net holds the weights at least twice
        wanted = tops.keys() if request.outputs is None else tops.keys() & request.outputs
        if wanted <= outputs.keys():
            return outputs
        intact = {blob: top for blob, top in tops.items() if fused.isdisjoint(top.readers)}
        blobs = _run_keeping_all(self._load(request), intact) | outputs
        if wanted <= blobs.keys():
            return blobs
        net = self._load(request)
        net.enableFusion(False)
        return _until_fusion_matters(_run_keeping_all(net, tops), blobs) | blobs

    def _load(self, request: ForwardRequest) -> Any:
        net = self._cv2.dnn.readNetFromCaffe(request.prototxt_file, request.caffemodel_file)
        for name, values in request.inputs.items():
            net.setInput(np.array(values, np.float32, order="C"), name)
        return net


class OpenCVByBlobName(OpenCV):
    """Gives what `net.forward(BLOB)` returns, which is the result of the layer of that name."""

    def _forward(self, request: ForwardRequest) -> dict[str, Array]:
        return {name: np.array(self._load(request).forward(name)) for name in request.outputs or ()}


def _tops(request: ForwardRequest) -> dict[str, _Top]:
    """In the order of their last writing. OpenCV runs every layer, whatever its phase."""
    tops: dict[str, _Top] = {}
    uses: Counter[str] = Counter()
    for source in parse_net(request.prototxt, load_dialect(request.dialect)).layers:
        layer = source.message
        if source.is_upgraded_input:
            continue  # OpenCV never sees its name
        name = f"{layer.name}_{uses[layer.name]}" if uses[layer.name] else layer.name
        uses[layer.name] += 1
        # A Convolution becomes a layer for each of its tops, under that top's name.
        is_split = layer.type == "Convolution"
        for blob in tops.keys() & layer.bottom:
            tops[blob].readers.extend(layer.top if is_split else [name])
        for index, blob in enumerate(() if layer.type == "Input" else layer.top):
            tops.pop(blob, None)
            tops[blob] = _Top(blob, 0, []) if is_split else _Top(name, index, [])
    return tops


def _run_keeping_all(net: Any, asked: Mapping[str, _Top]) -> dict[str, Array]:
    """OpenCV keeps only a layer's first top, so a layer with more gets a run that ends there."""
    blobs = _run(net, asked)
    for layer in dict.fromkeys(top.layer for top in asked.values() if top.index and top.readers):
        blobs |= _run(net, {blob: top for blob, top in asked.items() if top.layer == layer})
    return blobs


def _run(net: Any, asked: Mapping[str, _Top]) -> dict[str, Array]:
    layers = list(dict.fromkeys(top.layer for top in asked.values()))
    if not layers:
        raise Unsupported("the net has no output for OpenCV to compute")
    by_layer: Mapping[str, Sequence[Array]] = dict(
        zip(layers, net.forwardAndRetrieve(layers), strict=True)
    )
    return {
        blob: np.array(by_layer[top.layer][top.index])
        for blob, top in asked.items()
        if top.index < len(by_layer[top.layer])
    }


def _until_fusion_matters(
    unfused: Mapping[str, Array], fused: Mapping[str, Array]
) -> dict[str, Array]:
    """The unfused run stands in for blobs that fusion hides, as long as the two runs agree."""
    agreed = {}
    for blob, values in unfused.items():
        if blob in fused and not _agree(values, fused[blob]):
            break
        agreed[blob] = values
    return agreed


def _agree(first: Array, second: Array) -> bool:
    allowed = _FUSION_ROUNDING * np.abs(first[np.isfinite(first)]).max(initial=0)
    with np.errstate(all="ignore"):
        return first.shape == second.shape and np.allclose(
            first, second, 0, allowed, equal_nan=True
        )


def _cause(error: Exception) -> str:
    """OpenCV's message without the path of its own source file."""
    return " ".join(str(error).split(" error: ", 1)[-1].split())
