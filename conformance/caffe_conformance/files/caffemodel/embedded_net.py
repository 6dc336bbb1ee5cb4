"""The net inside a caffemodel that is given alone. Caffe saved it already filtered and split."""

from dataclasses import replace

from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option


def embedded_net(model: Caffemodel, dialect: Dialect) -> NetSource:
    source = model.source
    is_wired = any(layer.message.top for layer in source.layers)
    if source.layers and (dialect.has_fork_weights or not is_wired):
        message = "the caffemodel holds named weights, and not the net that they belong to"
        if is_wired:
            message = "only names and weights are read from a fork's caffemodel, not its net"
        advice = f"check its prototxt, and give this file as `{option('--weights')}`"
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
    first = LayerSource(message, unparsed_fields=("input_param.shape",))
    return replace(source, layers=(first, *source.layers))
