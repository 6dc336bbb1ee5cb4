"""From `layers { layer { type: "conv" kernelsize: 3 } }` to the V1 form."""

from caffe_conformance.files.positions import Outline
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.files.upgrade.draft import Draft
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Code, Finding
from caffe_conformance.spec.text import suggest

_SAME_NAME = (
    "accuracy bnll concat data dropout euclidean_loss flatten hdf5_data hdf5_output im2col "
    "infogain_loss lrn multinomial_logistic_loss relu sigmoid softmax softmax_loss split tanh "
    "window_data"
)
_TYPES = {name: name.upper() for name in _SAME_NAME.split()} | {
    "conv": "CONVOLUTION",
    "images": "IMAGE_DATA",
    "innerproduct": "INNER_PRODUCT",
    "pool": "POOLING",
}
# Where a setting goes, whatever the type.
_COMMON = {
    "name": "name",
    "blobs": "blobs",
    "blobs_lr": "blobs_lr",
    "weight_decay": "weight_decay",
    "scale": "transform_param.scale",
    "meanfile": "transform_param.mean_file",
    "cropsize": "transform_param.crop_size",
    "mirror": "transform_param.mirror",
}
# By type: its block, and the settings that go into it.
_WEIGHTED = "num_output biasterm weight_filler bias_filler"
_WINDOWS = "det_fg_threshold det_bg_threshold det_fg_fraction det_context_pad det_crop_mode"
_BLOCKS = {
    "concat": ("concat_param", "concat_dim"),
    "conv": ("convolution_param", f"{_WEIGHTED} pad kernelsize group stride"),
    "data": ("data_param", "source batchsize rand_skip"),
    "dropout": ("dropout_param", "dropout_ratio"),
    "hdf5_data": ("hdf5_data_param", "source batchsize"),
    "images": (
        "image_data_param",
        "source batchsize rand_skip shuffle_images new_height new_width",
    ),
    "infogain_loss": ("infogain_loss_param", "source"),
    "innerproduct": ("inner_product_param", _WEIGHTED),
    "lrn": ("lrn_param", "local_size alpha beta k"),
    "pool": ("pooling_param", "pad kernelsize stride pool"),
    "window_data": ("window_data_param", f"source batchsize {_WINDOWS}"),
}
_RENAMED = {
    "batchsize": "batch_size",
    "biasterm": "bias_term",
    "kernelsize": "kernel_size",
    "shuffle_images": "shuffle",
}


def from_v0(
    net: Message,
    outline: Outline | None,
    old: list[Draft],
    current: list[Draft],
    dialect: Dialect,
    findings: list[Finding],
) -> list[Draft]:
    """The V1 layers of a net that has V0 ones. Caffe keeps little else of such a net."""
    lost = {"input_shape": bool(net.input_shape), "state": net.HasField("state")}
    for name in (name for name, present in (lost | {"layer": bool(current)}).items() if present):
        span = None if outline is None else outline.get(name) or outline.get(f"{name}[0]")
        message = f"Caffe drops every net-level `{name}` from a net that has V0 layers"
        advice = "write the whole net in the current `layer` form"
        findings.append(Finding(codes.IGNORED_FIELD, message, advice, span=span))
    for name in (*lost, "debug_info"):
        net.ClearField(name)
    return [_upgraded(layer, dialect, findings) for layer in _without_padding(net, old, findings)]


def _without_padding(net: Message, layers: list[Draft], findings: list[Finding]) -> list[Draft]:
    producers: dict[str, Draft | None] = dict.fromkeys(net.input)
    for layer in layers:
        for index, bottom in enumerate(layer.message.bottom):
            producer = producers.get(bottom)
            if producer and _is_padding(producer):
                _fold_padding(producer, layer, findings)
            elif bottom not in producers and _is_padding(layer):
                # On any other layer, set-up reports this.
                message = f"no earlier layer produces `{bottom}`"
                advice = suggest(bottom, producers) or "name a top of an earlier layer"
                findings.append(_at(layer, f"bottom[{index}]", codes.BAD_V0_NET, message, advice))
        producers.update(dict.fromkeys(layer.message.top, layer))
    return [layer for layer in layers if not _is_padding(layer)]


def _is_padding(layer: Draft) -> bool:
    return bool(layer.message.layer.type == "padding")


def _fold_padding(padding: Draft, reader: Draft, findings: list[Finding]) -> None:
    counts = {len(reader.message.bottom), len(padding.message.bottom), len(padding.message.top)}
    if reader.message.layer.type in ("conv", "pool") and counts == {1}:
        reader.copy("layer.pad", padding, "layer.pad")
    else:
        message = f"padding layer `{padding.message.layer.name}` cannot be folded into this layer"
        advice = 'give it one bottom and one top, which only a "conv" or "pool" layer reads'
        findings.append(_at(reader, "bottom", codes.BAD_V0_NET, message, advice))
    if counts == {1}:
        reader.message.bottom[0] = padding.message.bottom[0]


def _upgraded(old: Draft, dialect: Dialect, findings: list[Finding]) -> Draft:
    new = old.successor(message_class("V1LayerParameter", dialect)())
    new.unparsed = [path.removeprefix("layer.") for path in old.unparsed]
    new.copy("bottom", old, "bottom")
    new.copy("top", old, "top")
    new.place("type", old, "layer.type")
    type_name = old.message.layer.type
    if type_name in _TYPES:
        new.message.type = _TYPES[type_name]
    elif old.message.layer.HasField("type"):
        message = f"`{type_name}` is not a type that the V0 form has"
        advice = suggest(type_name, _TYPES) or "write the net in the current `layer` form"
        findings.append(_at(old, "layer.type", codes.BAD_V0_NET, message, advice))
        new.unparsed.append("type")
    dropped = [field.name for field, _ in old.message.ListFields()]
    dropped = [name for name in dropped if name not in ("bottom", "top", "layer")]
    for field, _ in old.message.layer.ListFields():
        if path := _destination(type_name, field.name):
            new.copy(path, old, f"layer.{field.name}")
        elif field.name != "type" and type_name in _TYPES:
            dropped.append(f"layer.{field.name}")
    for path in dropped:
        message = f"Caffe drops `{path.removeprefix('layer.')}` when it upgrades this V0 layer"
        advice = "remove it, or write the net in the current `layer` form"
        findings.append(_at(old, path, codes.IGNORED_FIELD, message, advice))
    return new


def _destination(type_name: str, setting: str) -> str | None:
    block, settings = _BLOCKS.get(type_name, ("", ""))
    if setting in settings.split():
        return f"{block}.{_RENAMED.get(setting, setting.removeprefix('det_'))}"
    if (type_name, setting) == ("hdf5_output", "hdf5_output_param"):
        return setting
    return _COMMON.get(setting)


def _at(layer: Draft, path: str, code: Code, message: str, advice: str) -> Finding:
    return Finding(code, message, advice, layer.message.layer.name or None, layer.span_of(path))
