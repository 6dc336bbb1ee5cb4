"""From the part of a net that its outputs need to a plain deploy net that holds all its weights."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from caffe_conformance.export.rewriting.changes import Change, ChangeKind
from caffe_conformance.export.rewriting.dropout import without_dropout
from caffe_conformance.export.rewriting.fields import without_idle_fields
from caffe_conformance.files.editing import input_layer, new_layer, unused_name, with_layers
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.engine.outputs import DISCARDS, evaluation_layers
from caffe_conformance.inference.folding import fold_batch_norm
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.filtering import state_of
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.weights.coverage import listed_layers
from caffe_conformance.spec.contract import Array, Shape, Weights
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import counted, listed, shape_text

_NET_FIELDS = ("force_backward", "debug_info", "state")
# The other fields of `transform_param` vary the samples at random.
_PREPARATION = ("scale", "crop_size", "mean_file", "mean_value", "force_gray", "resize_param")


def for_one_sample(model: LoadedNet, outputs: Sequence[str], fed: Collection[str]) -> LoadedNet:
    """The batch of the `fed` inputs is a matter of training, unless other shapes depend on it."""
    net, shapes = model.net, cast("dict[str, Shape]", model.inputs)
    batches = {shape[:1] for shape in shapes.values()}
    if shapes.keys() - fed or len(batches) != 1 or () in batches:
        return model
    single = {name: (1, *shape[1:]) for name, shape in shapes.items()}
    smaller = model.with_options(replace(net.options, input_shapes=single))
    if not smaller.check.ok:
        return model
    before, after = (cast("dict[str, Shape]", x.last_shapes()) for x in (net, smaller.net))
    keeps_samples = all(after[name][1:] == before[name][1:] for name in outputs)
    keeps_params = all(
        old.param_shapes == new.param_shapes
        for old, new in zip(net.layers, smaller.net.layers, strict=True)
    )
    return smaller if keeps_samples and keeps_params else model


def deploy_net(
    whole: LoadedNet, part: LoadedNet, outputs: Sequence[str], *, fold: bool
) -> tuple[LoadedNet, list[Change]]:
    """`part` is what the `outputs` need of `whole`, with every shape and weight known."""
    changes = [*_upgrades(whole), *_removals(whole, part.net)]
    model = _plain(whole, part, changes)
    source, more = without_dropout(model, outputs)
    model = _with_net(model, source, model.weights)
    changes += more
    if fold:
        folding = fold_batch_norm(model, outputs)
        model = folding.model
        for host, names in folding.absorbed.items():
            message = f"{listed([f'`{name}`' for name in names])} into `{host}`"
            changes.append(Change(ChangeKind.FOLDED, message, names))
        for name, reason in folding.left.items():
            changes.append(Change(ChangeKind.KEPT, f"`{name}`, since {reason}", [name]))
    return _with_same_outputs(model, whole.net, outputs, changes), changes


def _plain(whole: LoadedNet, part: LoadedNet, changes: list[Change]) -> LoadedNet:
    """Each layer has a name of its own, and under it all its weights."""
    source, net = part.check.source, part.net
    feeders = {top: each for each in whole.net.layers if is_source(each) for top in each.tops}
    layers: list[LayerSource] = []
    weights: dict[str, Sequence[Array]] = {}
    dropped: defaultdict[str, list[str]] = defaultdict(list)
    taken, used = {layer.name for layer in net.layers}, set[str]()
    for index, layer in enumerate(net.layers):
        if layer.source is None:
            continue
        if is_source(layer) and all(top in part.inputs for top in layer.tops):
            shapes = dict(zip(layer.tops, cast("tuple[Shape, ...]", layer.top_shapes), strict=True))
            feeder = feeders.get(layer.tops[0], layer)
            name = layer.tops[0] if feeder.name in used else feeder.name
            message = input_layer(source, name, shapes).message
            changes += _input_changes(feeder, shapes)
        else:
            message, idle = without_idle_fields(layer)
            message.ClearField("blobs")
            for name in dict.fromkeys(idle):
                dropped[name].append(layer.name)
        if not message.name or message.name in used:
            message.name = unused_name(next(iter(layer.tops), layer.type), {*taken, *used})
            why = "an earlier layer has its name" if layer.name else "it had no name"
            said = f"{layer.label} is now `{message.name}`, since {why}"
            changes.append(Change(ChangeKind.RENAMED, said, [layer.name]))
        used.add(message.name)
        layers.append(LayerSource(message))
        if layer.param_shapes:
            weights[message.name] = part.parameters(index)
    changes += [*_dropped_fields(whole.check.source, dropped), *_weight_changes(part)]
    header = type(source.message)(name=source.message.name or None)
    return _with_net(part, NetSource(header, tuple(layers)), weights)


def _with_net(model: LoadedNet, source: NetSource, weights: Weights) -> LoadedNet:
    """The net needs no stage and no given shape any more."""
    model = replace(model.with_weights(weights), check=replace(model.check, source=source))
    return model.with_options(NetOptions(model.net.options.dialect))


def _with_same_outputs(
    model: LoadedNet, original: Net, outputs: Collection[str], changes: list[Change]
) -> LoadedNet:
    """A spare top of a layer that stays, such as a Slice, must not turn into an output."""
    source = model.check.source
    discarded = {b for x in original.layers if x.type == DISCARDS for b in x.message.bottom}
    spare = [name for name in model.net.outputs if name not in outputs]
    for name in spare:
        if name not in discarded and name not in original.outputs:
            message = f"`{name}` is an output now, since no layer that reads it is left"
            changes.append(Change(ChangeKind.OUTPUT, message))
    if not (silenced := [name for name in spare if name in discarded]):
        return model
    name = unused_name("silence", {layer.message.name for layer in source.layers})
    names = listed([f"`{blob}`" for blob in silenced])
    changes.append(Change(ChangeKind.KEPT, f"a {DISCARDS} layer, so that {names} is no output"))
    last = new_layer(source, name=name, type=DISCARDS, bottom=silenced)
    return _with_net(model, with_layers(source, (*source.layers, last)), model.weights)


def _upgrades(whole: LoadedNet) -> Iterator[Change]:
    stored = whole.caffemodel
    if whole.check.source.message.layers:
        yield Change(ChangeKind.UPGRADED, "the net's `layers` blocks to `layer` blocks")
    if stored and stored.source.message.layers:
        yield Change(ChangeKind.UPGRADED, "the caffemodel's `layers` to `layer`")
    if whole.check.source.message.input:
        yield Change(ChangeKind.UPGRADED, "the net's `input` fields to an Input layer")


def _removals(whole: LoadedNet, part: Net) -> Iterator[Change]:
    source = whole.check.source
    kept, state = {(x.name, *x.message.top) for x in part.layers}, state_of(source, part.options)
    gone = [x for x in whole.net.layers if x.source and (x.name, *x.message.top) not in kept]
    scoring, inputs = set(evaluation_layers(whole.net)), part.last_shapes()
    groups = {
        "only training or another stage uses": [
            each.message.name for each in source.layers if not state.keeps(each.message)
        ],
        "only scores or discards results": [each.name for each in gone if each in scoring],
        "no output needs": [
            each.name
            for each in gone
            if each not in scoring and not (is_source(each) and inputs.keys() & set(each.tops))
        ],
    }
    for why, names in groups.items():
        if names:
            yield Change(ChangeKind.REMOVED, f"what {why}: {listed_layers(names)}", names)
    for name in (each for each in whole.inputs if each not in inputs):
        yield Change(ChangeKind.REMOVED, f"the input `{name}`, which no output needs")


def _input_changes(feeder: NetLayer, shapes: Mapping[str, Shape]) -> Iterator[Change]:
    declared = [tuple(shape.dim) for shape in feeder.message.input_param.shape]
    inputs = listed([f"`{name}` ({shape_text(shape)})" for name, shape in shapes.items()])
    if feeder.type != "Input":
        message = f"{feeder.label} ({feeder.type}) became an Input layer for {inputs}"
        fields = feeder.message.transform_param.ListFields()
        if steps := [_step(field, value) for field, value in fields if field.name in _PREPARATION]:
            message += f"; the caller must now apply its {listed(steps)}"
        yield Change(ChangeKind.INPUT, message, [feeder.name])
    elif not set(shapes.values()) <= set(declared):
        yield Change(ChangeKind.INPUT, f"the net now declares {inputs}", [feeder.name])


def _step(field: Any, value: Any) -> str:
    if field.message_type:
        return f"`{field.name}`"
    values = value if hasattr(value, "extend") else [value]
    words = (f"{each:g}" if isinstance(each, float) else str(each) for each in values)
    return f"`{field.name}` ({', '.join(words)})"


def _dropped_fields(source: NetSource, dropped: Mapping[str, Sequence[str]]) -> Iterator[Change]:
    for name, layers in dropped.items():
        yield Change(ChangeKind.DROPPED, f"`{name}` from {counted(len(layers), 'layer')}", layers)
    inert: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for field in source.inert_fields:
        inert[field.written, field.reason] += [field.layer] if field.layer else []
    for (written, reason), layers in inert.items():
        place = counted(len(layers), "layer") if layers else "the net"
        yield Change(ChangeKind.DROPPED, f"`{written}` from {place}: it {reason}", layers)
    for name in filter(source.message.HasField, _NET_FIELDS):
        yield Change(ChangeKind.DROPPED, f"`{name}` from the net")


def _weight_changes(part: LoadedNet) -> Iterator[Change]:
    learners = [layer for layer in part.net.layers if layer.param_shapes]
    if names := [each.name for each in learners if any(each.shared_params)]:
        message = f"each of these has a copy of what it shared: {listed_layers(names)}"
        yield Change(ChangeKind.WEIGHTS, message, names)
    if names := [each.name for each in learners if each.name not in part.weights]:
        message = f"the caffemodel now holds what the prototxt stated for {listed_layers(names)}"
        yield Change(ChangeKind.WEIGHTS, message, names)
