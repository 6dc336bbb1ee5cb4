"""The net inside a caffemodel that is given alone. Caffe saved it already filtered and split."""

from dataclasses import replace

from caffe_conformance.findings.codes import weights as codes
from caffe_conformance.findings.finding import Finding
from caffe_conformance.net.binary.blobs import StoredBlob
from caffe_conformance.net.binary.misfits import comparable, fits
from caffe_conformance.net.build import build_net
from caffe_conformance.net.caffemodel import Caffemodel
from caffe_conformance.net.model import Layer, Net
from caffe_conformance.net.schema import message_class
from caffe_conformance.net.shapes.sizes import InferredShape
from caffe_conformance.net.source import LayerSource, NetSource
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.options import NetOptions


def inner_net(model: Caffemodel, dialect: Dialect) -> NetSource:
    source = model.source
    if source.layers and not any(layer.message.top for layer in source.layers):
        message = "the caffemodel holds named weights, and not the net that they belong to"
        advice = "check it with its prototxt: `check NET.prototxt --weights FILE`"
        finding = Finding(codes.NO_NET_INSIDE, message, advice)
        return replace(source, layers=(), findings=(*source.findings, finding))
    produced: set[str] = set()
    inputs: dict[str, None] = {}
    for layer in source.layers:
        layer.message.ClearField("include")
        layer.message.ClearField("exclude")
        inputs.update((name, None) for name in layer.message.bottom if name not in produced)
        produced.update(layer.message.top)
    if not inputs:
        return source
    # Older Caffes saved the names of net-level inputs without their shapes, or not at all.
    message = message_class("LayerParameter", dialect)(name="input", type="Input", top=inputs)
    first = LayerSource(message, unread_fields=("input_param.shape",))
    return replace(source, layers=(first, *source.layers))


def described_net(model: Caffemodel, source: NetSource, options: NetOptions) -> Net:
    """The net in the phase that it was saved in, with stored shapes for those left unknown."""
    messages = [layer.message for layer in source.layers]
    if phased := next((message for message in messages if message.HasField("phase")), None):
        options = replace(options, phase=PHASES[phased.phase])
    if not source.layers:
        layers = tuple(_bare_layer(layer, options) for layer in model.source.layers)
        net = Net(source.message.name, options, layers, (), None, None, source.findings)
    else:
        net = build_net(source, options)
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


def _bare_layer(source: LayerSource, options: NetOptions) -> Layer:
    return Layer(
        name=source.message.name,
        type=source.message.type,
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
