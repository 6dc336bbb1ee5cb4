"""From net-level `input` fields to one Input layer."""

from collections.abc import Sequence

from caffe_conformance.files.positions import Outline
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.files.upgrade.draft import Draft
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted

_DIMS_PER_INPUT = 4


def input_layer(
    net: Message,
    outline: Outline | None,
    unparsed: Sequence[str],
    dialect: Dialect,
    findings: list[Finding],
) -> Draft | None:
    """None for inputs with no sizes at all: Caffe takes those for the remains of a weight file."""
    misread = any(path.startswith(("input_shape", "input_dim")) for path in unparsed)
    if not net.input or not (net.input_shape or net.input_dim or misread):
        return None
    whole = Draft(net, outline)
    first = Draft(net, None if outline is None else outline.children["input[0]"])
    layer = first.successor(message_class("LayerParameter", dialect)(name="input", type="Input"))
    layer.copy("top", whole, "input")
    name, each = ("input_shape", 1) if net.input_shape else ("input_dim", _DIMS_PER_INPUT)
    given, needed = len(getattr(net, name)), each * len(net.input)
    tally = f"the net gives {counted(given, f'`{name}` field')}, and needs {needed:,}"
    if given < needed and not misread:
        message = f"input `{net.input[given // each]}` has no full shape: {tally}"
        advice = "give each `input` one `input_shape { dim: ... }`, or exactly four `input_dim`"
        span = whole.span_of(f"input[{given // each}]")
        findings.append(Finding(codes.INPUT_SHAPE_MISSING, message, advice, "input", span))
    if given < needed or misread:
        layer.unparsed.append("input_param.shape")
        return layer
    if given > needed:
        message = f"Caffe ignores this `{name}`: {tally}"
        advice = "give each `input` one `input_shape`, which may have any number of axes"
        span = whole.span_of(f"{name}[{needed}]")
        findings.append(Finding(codes.IGNORED_FIELD, message, advice, "input", span))
    if net.input_shape and net.input_dim:
        message = "Caffe ignores `input_dim`, because the net also has `input_shape`"
        span = whole.span_of("input_dim")
        findings.append(Finding(codes.IGNORED_FIELD, message, "keep one of them", "input", span))
    message = "Caffe turns a net-level `input` into an Input layer, and some converters do not"
    advice = 'before porting, write it as `layer { type: "Input" top: ... input_param { ... } }`'
    findings.append(Finding(codes.OLD_FORM, message, advice, "input", whole.span_of("input")))
    for index in range(len(net.input)):
        at = index * each
        dims = net.input_shape[at].dim if net.input_shape else net.input_dim[at : at + each]
        layer.message.input_param.shape.add(dim=dims)
        layer.place(f"input_param.shape[{index}]", whole, f"{name}[{at}]")
    return layer
