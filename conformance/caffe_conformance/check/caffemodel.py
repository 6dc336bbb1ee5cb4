"""A caffemodel that is checked without its prototxt."""

from collections.abc import Iterator
from dataclasses import replace

from google.protobuf import text_format

from caffe_conformance.check.lint import lint
from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.caffemodel.blobs import StoredBlob
from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.weights.mismatch import comparable, fits
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.findings.codes.weights import SAVED_TRANSFORM
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shortened

_LONGEST_TRANSFORM = 600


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
    findings = (*net.findings, *saved_transforms(model))
    return replace(net, layers=tuple(completed), findings=findings)


def saved_transforms(model: Caffemodel) -> Iterator[Finding]:
    for message in (layer.message for layer in model.source.layers):
        if transform := text_format.MessageToString(message.transform_param, as_one_line=True):
            is_test = message.HasField("phase") and PHASES[message.phase] == "TEST"
            says = (
                f"this net was {'tested' if is_test else 'trained'} on data that `{message.name}` "
                f"prepared with `transform_param {{ {shortened(transform, _LONGEST_TRANSFORM)} }}`"
            )
            advice = _deploy_steps(message.transform_param)
            yield Finding(SAVED_TRANSFORM, says, advice, layer=message.name)


def _deploy_steps(transform: Message) -> str:
    steps = []
    if transform.HasField("mean_file"):
        steps.append("subtract that file's mean")
    elif any(transform.mean_value):
        steps.append("subtract `mean_value`")
    if transform.scale != 1:
        steps.append(f"multiply by {transform.scale:g}")
    action = ", then ".join(steps) or "subtract no mean and apply no scale"
    return f"to feed a deploy net as this layer did, {action}"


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
