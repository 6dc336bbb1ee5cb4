"""Running a request on a runtime whose blobs have no batch axis."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, Rejected, Unsupported

_DETECTION_COLUMNS = 6  # a label, a score and four corners; Caffe puts the sample's number first


def by_sample(request: ForwardRequest, run: Callable[[Blobs], Blobs]) -> dict[str, Array]:
    """Calls `run` with each sample's inputs, and joins the blobs that it returns into a batch.

    Neither the inputs nor the blobs have Caffe's first axis. An input with one sample serves the
    whole batch. Raises Unsupported if the inputs or the net's shapes do not divide into samples.
    """
    inputs = request.inputs
    sizes = {len(blob) if blob.ndim > 1 else 0 for blob in inputs.values()}
    count = max(sizes, default=0)
    if not count or not sizes <= {1, count}:
        raise Unsupported("the runtime takes one sample at a time, and the inputs share no batch")
    net = request_net(request)
    common = _blobs_of_the_whole_batch(request, net, count) if count > 1 else set()
    samples = [run({name: x[at % len(x)] for name, x in inputs.items()}) for at in range(count)]
    detections = {
        top for layer in net.layers if layer.known_kind.holds_detections for top in layer.tops
    }
    joined = {}
    for name in (name for name in samples[0] if all(name in each for each in samples)):
        parts = [np.asarray(each[name]) for each in samples]
        if name in detections and all(_has_detection_rows(part) for part in parts):
            joined[name] = _numbered_rows(parts)
        else:
            joined[name] = np.stack(parts[:1] if name in common else parts)
    return joined


def _blobs_of_the_whole_batch(request: ForwardRequest, net: Net, count: int) -> set[str]:
    """Those that do not grow with the batch, such as prior boxes. All others must grow with it."""
    mixes = "the runtime takes one sample at a time, and the net does not keep its samples apart"
    first = {name: blob[:1] for name, blob in request.inputs.items()}
    try:
        alone = request_net(replace(request, inputs=first))
    except Rejected:
        raise Unsupported(mixes) from None
    common = {name for name, blob in request.inputs.items() if len(blob) == 1}
    for layer, single in zip(net.layers, alone.layers, strict=True):
        kind = layer.known_kind
        if not kind.has_batch_axis or (layer.bottoms and common.issuperset(layer.bottoms)):
            common.update(layer.tops)
        elif not kind.holds_detections:
            for top, shape, own in zip(
                layer.tops, layer.top_shapes, single.top_shapes, strict=True
            ):
                grows = own and own[0] == 1 and shape == (count, *own[1:])
                if not grows and (layer.bottoms or top not in common):
                    raise Unsupported(mixes)
    return common


def _has_detection_rows(part: Array) -> bool:
    return not part.size or part.shape[-1:] == (_DETECTION_COLUMNS,)


def _numbered_rows(parts: Sequence[Array]) -> Array:
    tables = (part.reshape(-1, _DETECTION_COLUMNS) for part in parts)
    rows = [np.insert(table, 0, number, axis=1) for number, table in enumerate(tables)]
    return np.concatenate(rows)[np.newaxis, np.newaxis]
