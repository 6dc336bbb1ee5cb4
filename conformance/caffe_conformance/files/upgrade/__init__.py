"""The rewrites that Caffe applies to older forms of net, in prototxt and weight files alike.

The order is Caffe's: V0 layers, data transforms, V1 layers, net-level inputs, BatchNorm. Each
field keeps the position at which it was written.
"""

from collections.abc import Sequence

from caffe_conformance.files.positions import Outline
from caffe_conformance.files.source import LayerSource, Message
from caffe_conformance.files.upgrade.draft import drafts
from caffe_conformance.files.upgrade.inputs import input_layer
from caffe_conformance.files.upgrade.v0 import from_v0
from caffe_conformance.files.upgrade.v1 import from_v1
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Finding

_BATCH_NORM_BLOBS = 3


def upgraded_layers(
    net: Message, outline: Outline | None, unparsed: Sequence[str], dialect: Dialect
) -> tuple[tuple[LayerSource, ...], tuple[Finding, ...]]:
    """The net's layers in the current form. This changes `net`, as Caffe does."""
    findings: list[Finding] = []
    old, layers = drafts(net, "layers", outline, unparsed), drafts(net, "layer", outline, unparsed)
    if any(layer.message.HasField("layer") for layer in old):
        old, layers = from_v0(net, outline, old, layers, dialect, findings), []
    # A `layers` block with a quoted type is a slip of one letter, and has its finding already.
    truly_old = [layer.source() for layer in old if "type" not in layer.unparsed]
    if truly_old and layers:
        findings.append(_mixed_forms(truly_old[0], layers[0].source(), len(old) <= len(layers)))
    elif truly_old:
        message = (
            "the net uses the old `layers` form, which Caffe upgrades and many converters do not"
        )
        advice = (
            "run Caffe's `upgrade_net_proto_text` and `upgrade_net_proto_binary` before porting"
        )
        findings.append(Finding(codes.OLD_FORM, message, advice, span=truly_old[0].span))
    sources = [from_v1(layer, dialect).source() for layer in old]
    sources += [layer.source() for layer in layers]
    if old and layers:
        sources.sort(key=lambda layer: (layer.span.line, layer.span.column) if layer.span else ())
    if first := input_layer(net, outline, unparsed, dialect, findings):
        sources.insert(0, first.source())
    for layer in sources:
        _freeze_batch_norm(layer.message, dialect)
    return tuple(sources), tuple(findings)


def _mixed_forms(old: LayerSource, new: LayerSource, old_is_rarer: bool) -> Finding:
    odd = old if old_is_rarer else new
    return Finding(
        codes.MIXED_FORMS,
        f"the net mixes old `layers` blocks (`{old.message.name}`) with current `layer` blocks "
        f"(`{new.message.name}`)",
        'write them all as `layer { type: "ReLU" ... }`, not `layers { type: RELU ... }`',
        layer=odd.message.name,
        span=odd.span,
    )


def _freeze_batch_norm(layer: Message, dialect: Dialect) -> None:
    if layer.type != "BatchNorm" or len(layer.param) != _BATCH_NORM_BLOBS:
        return
    if dialect.upgrade_drops_batch_norm_params:
        layer.ClearField("param")
    for param in layer.param:
        param.lr_mult = param.decay_mult = 0
