"""A caffemodel that is checked without its prototxt."""

from dataclasses import replace

from caffe_conformance.check.lint import lint
from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.caffemodel.blobs import StoredBlob
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.weights.mismatch import comparable, fits
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.options import NetOptions


def described_net(model: Caffemodel, source: NetSource, options: NetOptions) -> Net:
    """The net in the phase that it was saved in, with stored shapes for those left unknown."""
    messages = [layer.message for layer in source.layers]
    if phased := next((message for message in messages if message.HasField("phase")), None):
        options = replace(options, phase=PHASES[phased.phase])
    if not source.layers:
        layers = tuple(_bare_layer(layer, options) for layer in model.source.layers)
        net = Net(source.message.name, options, layers, (), None, None, source.findings)
    else:
        net = lint(build_net(source, options), source)
    stored = {layer.name: layer.blobs for layer in model.layers}
    completed = []
    for layer in net.layers:
        blobs, shapes = stored.get(layer.name, ()), layer.param_shapes
        if shapes is None:
            shapes = tuple(blob.shape for blob in blobs)
        elif len(shapes) == len(blobs):
            shapes = tuple(map(_completed, shapes, blobs))
        completed.append(replace(layer, param_shapes=shapes))
    return replace(net, layers=tuple(completed))


def _completed(shape: InferredShape, blob: StoredBlob) -> InferredShape:
    if shape is None:
        return blob.shape
    return comparable(blob, len(shape)) if None in shape and fits(blob, shape) else shape


def _bare_layer(source: LayerSource, options: NetOptions) -> NetLayer:
    return NetLayer(
        name=source.message.name,
        type=source.message.type,
        kind=type_of(source.message, options.dialect),
        bottoms=(),
        tops=(),
        bottom_shapes=(),
        top_shapes=(),
        param_shapes=None,
        loss_weights=(),
        phase=options.phase,
        message=source.message,
        source=source,
    )
