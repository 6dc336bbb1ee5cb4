"""A caffemodel that stands for its own net, as the prototxt that it came from would."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from google.protobuf.unknown_fields import UnknownFieldSet

from caffe_conformance.check import Check
from caffe_conformance.check.lint import lint
from caffe_conformance.check.means import naming_mean_file
from caffe_conformance.files.caffemodel import Caffemodel, read_caffemodel
from caffe_conformance.files.caffemodel.embedded_net import embedded_net
from caffe_conformance.files.editing import prototxt_of, with_layers
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.inference.engine.outputs import is_evaluation
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.parts import request_for_input_shape
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.model import layer_label
from caffe_conformance.net.silent_forks import SIGNS
from caffe_conformance.net.splits import without_inserted_splits
from caffe_conformance.net.weights import LoadedWeights
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.files import UNKNOWN_FIELD
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions

# What these hold does not change a forward pass.
_INERT_BLOCKS = ("FillerParameter", "ParamSpec", "NetStateRule")


def load_stored_net(path: Path, options: NetOptions) -> LoadedNet:
    """As `LoadedNet.load` with `partial`. Raises InputError if the file holds too little."""
    dialect = options.dialect
    stored = described = naming_mean_file(read_caffemodel(path, dialect), dialect)
    if dialect.has_fork_weights and stored.readable and path.is_file():
        described = read_caffemodel(path, dialect.base)
    source = embedded_net(described, dialect.base)
    if not source.layers or not described.readable:
        raise _no_net(stored, described, options)
    source = _as_written(source, options)
    net = lint(build_net(source, options), source)
    check = Check(path, source, net, net.ok, net.findings, weights=path)
    unfilled = LoadedNet(check, LoadedWeights({}, (), True), stored)
    return replace(unfilled, part_prototxt=prototxt_of(source)).with_options(options)


def require_one_meaning(model: LoadedNet) -> None:
    """For `auto`: a fork that changes a layer and adds no field leaves no trace but its signs."""
    dialect = model.net.options.dialect
    for extension, signs in SIGNS.items():
        if layers := signs(model.net):
            raise InputError(
                f"{layers[0].label} ({layers[0].type}) has the signs of the fork "
                f"`{extension.name}`, which gives the layer another meaning",
                path=model.check.path,
                hint="name the fork that the model came from: "
                f"{dialect.flag} or {dialect.extended(extension).flag}",
            )


def _no_net(stored: Caffemodel, described: Caffemodel, options: NetOptions) -> Exception:
    if stored.source.findings and not (stored.readable and stored.layers):
        source = replace(stored.source, layers=())
        net = build_net(source, replace(options, data_shapes={}, input_shapes={}))
        return CannotRun(Check(stored.path, source, net, False, source.findings))
    message = "holds named weights, and not the net that they belong to"
    if not described.readable:
        message = "holds a fork's settings, which can be read only from a prototxt"
    return InputError(message, path=stored.path, hint=_with_prototxt())


def _with_prototxt() -> str:
    return f"give the prototxt, and this file as `{option('--weights')}`"


def _as_written(saved: NetSource, options: NetOptions) -> NetSource:
    """Without what Caffe added as it set the net up, and with what the file cannot tell."""
    dialect, layers = options.dialect, without_inserted_splits(saved.layers)
    findings = [found for layer in layers for found in _gaps(layer, dialect)]
    header = message_class("NetParameter", dialect)(name=saved.message.name)
    source = NetSource(header, (), tuple(findings))
    return with_layers(source, (_in_phase(layer, options) for layer in layers))


def _in_phase(layer: LayerSource, options: NetOptions) -> LayerSource:
    """Caffe stamps every layer with the phase of the net that it saves, which is mostly TRAIN."""
    message = message_class("LayerParameter", options.dialect).FromString(
        layer.message.SerializePartialToString()
    )
    message.DiscardUnknownFields()
    changes_phase = message.HasField("phase") and PHASES[message.phase] != options.phase
    if changes_phase and message.HasField("batch_norm_param") and options.phase == "TEST":
        # Training nets often write `false` here, and their deploy nets `true`.
        message.batch_norm_param.ClearField("use_global_stats")
    message.ClearField("phase")
    return replace(layer, message=message)


def _gaps(layer: LayerSource, dialect: Dialect) -> Iterator[Finding]:
    message, kind = layer.message, type_of(layer.message, dialect)
    if layer.unparsed_fields:
        yield from (request_for_input_shape(message.name, top) for top in message.top)
    if kind and (kind.is_data or is_evaluation(kind)):
        return
    unread = list(_unknown_fields(message))
    if type_of(message, dialect.base) is None:  # a fork's block may have a stock block's number
        unread += [f"`{f.name}`" for f, _ in message.ListFields() if f.name.endswith("_param")]
    if unread:
        says = (
            f"{layer_label(message)} is stored with a setting that {dialect.base_name} cannot "
            f"read ({unread[0]}), and forks give such numbers different meanings"
        )
        advice = f"{_with_prototxt()}, or name the Caffe that saved it with `{option('--dialect')}`"
        yield Finding(UNKNOWN_FIELD, says, advice, message.name)


def _unknown_fields(message: Message, place: str = "the layer") -> Iterator[str]:
    engine = message.DESCRIPTOR.fields_by_name.get("engine")
    for unknown in cast("Iterable[Any]", UnknownFieldSet(message)):
        if engine is None or unknown.field_number != engine.number:
            yield f"field {unknown.field_number} of {place}"
    for field, value in message.ListFields():
        if field.message_type and field.message_type.name not in _INERT_BLOCKS:
            for block in value if hasattr(value, "extend") else [value]:
                yield from _unknown_fields(block, f"`{field.name}`")
