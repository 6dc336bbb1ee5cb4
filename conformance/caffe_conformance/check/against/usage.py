"""Describes each layer of a net as traits. Cases and users' nets are described in the same way."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import prod

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.fields import field_traits
from caffe_conformance.check.against.records import WHOLE_NET, LayerUse
from caffe_conformance.check.against.traits import YES
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.dataflow import Write, readers_by_write
from caffe_conformance.net.layers import geometry
from caffe_conformance.net.layers.registry import LAYER_TYPES
from caffe_conformance.net.model import Net, NetLayer, Slot

_FIELDS, _BY_FIELDS, _INPUT_LAYER = "`input`", "declared by `input`", "an Input layer"
_MAX_COUNT = 3
_MANY_AXES = 5
_IMAGE_AXES = 4
# Winograd's method is least exact on its largest tiles, which pay once a filter has this many
# weights and the output is two tiles wide.
_TILE, _LARGE_FILTER = 8, 75


def layer_uses(net: Net, source: NetSource, observed: Collection[str] = ()) -> dict[int, LayerUse]:
    """By index in `net.layers`, each declared layer but Input. `observed` blobs are read back."""
    readers = _declared_readers(net)
    overwritten = _overwritten_aliases(net.layers, readers, observed)
    last_writers = {top: index for index, layer in enumerate(net.layers) for top in layer.tops}
    uses = {}
    for index, layer in enumerate(net.layers):
        if layer.source is None or layer.type == "Input":
            continue
        found = [*_fields(layer), *_sizes(layer), *_window(layer), *_wiring(layer, net.layers)]
        found += _repeated_values(layer)
        by_top = [readers.get(Write(index, top), ()) for top in range(len(layer.tops))]
        following = dict.fromkeys(net.layers[reader].type for top in by_top for reader in top)
        found += (f"{traits.NEXT}: {kind}" for kind in following)
        if layer.type == "BatchNorm" and "Scale" not in following:
            found.append(f"{traits.NO_SCALE}: {YES}")
        if not all(by_top):
            found.append(f"{traits.WRITES_OUTPUT}: {YES}")
        elif any(top in observed and last_writers[top] == index for top in layer.tops):
            found.append(f"{traits.INNER_BLOB}: {YES}")
        if source.message.layers:
            found.append(f"{traits.OLD_FORM}: {YES}")
        if index in overwritten:
            found.append(f"{traits.SHARED_MEMORY}: {YES}")
        uses[index] = LayerUse(_type_name(layer, net), tuple(found))
    return uses


def net_use(net: Net, source: NetSource) -> LayerUse:
    found = [*_filtered(net, source), *_ends(net, source)]
    if source.message.layers:
        found.append(f"{traits.OLD_FORM}: {YES}")
    found += (f"{traits.INPUTS}: {form}" for form in dict.fromkeys(_input_forms(source)))
    return LayerUse(WHOLE_NET, tuple(dict.fromkeys(found)))


def with_input_layers(whole: LayerUse) -> LayerUse:
    """The same net, with one Input layer for each `input` field."""
    if f"{traits.OLD_FORM}: {YES}" in whole.traits:
        return whole
    found = (
        f"{traits.INPUTS}: {_INPUT_LAYER}" if trait == f"{traits.INPUTS}: {_FIELDS}" else trait
        for trait in whole.traits
        if traits.value_of(trait) != _BY_FIELDS
    )
    return LayerUse(WHOLE_NET, tuple(dict.fromkeys(found)))


def is_about_input_fields(trait: str) -> bool:
    return traits.value_of(trait) in (_FIELDS, _BY_FIELDS)


def _declared_readers(net: Net) -> dict[Write, list[int]]:
    """The Split layers that Caffe inserts do not count as readers."""
    return readers_by_write(layer.feeds if layer.source else () for layer in net.layers)


def _filtered(net: Net, source: NetSource) -> Iterator[str]:
    kept = {layer.source for layer in net.layers}
    blobs = {top for layer in net.layers for top in layer.tops}
    for message in (layer.message for layer in source.layers if layer not in kept):
        yield f"{traits.FILTERED}: {YES}"
        if not message.bottom:
            yield f"{traits.FILTERED}: a data layer"
        if not (blobs.isdisjoint(message.top) and blobs.issuperset(message.bottom)):
            yield f"{traits.FILTERED}: would change the net if run"
        if set(message.top) & set(message.bottom):
            yield f"{traits.FILTERED}: would rewrite a blob in place"


def _ends(net: Net, source: NetSource) -> Iterator[str]:
    read = {bottom for layer in source.layers for bottom in layer.message.bottom}
    inputs = [top for layer in net.layers if layer.type == "Input" for top in layer.tops]
    shapes = net.last_shapes()
    outputs = [name for name in net.outputs if name in read or name not in inputs]
    for setting, names in ((traits.INPUT_AXES, inputs), (traits.OUTPUT_AXES, outputs)):
        known = (shape for name in names if (shape := shapes.get(name)) is not None)
        yield from (trait for shape in known for trait in _axes(setting, len(shape)))
    forms = [YES]
    if any(layer.is_upgraded_input for layer in source.layers):
        forms.append(_BY_FIELDS)
    if len(read.intersection(inputs)) > 1:
        yield from (f"{traits.SEVERAL_INPUTS}: {form}" for form in forms)
        first = next((layer for layer in net.layers if layer.source and layer.bottoms), None)
        if first and list(first.message.bottom) != inputs:
            yield f"{traits.SEVERAL_INPUTS}: not all read by the first layer"
    readers = _declared_readers(net)
    if any(net.layers[at].type == "Input" and len(set(by)) > 1 for (at, _), by in readers.items()):
        yield from (f"{traits.SHARED_INPUT}: {form}" for form in forms)
    if not read.issuperset(inputs):
        yield f"{traits.UNREAD_INPUT}: {YES}"


def _type_name(layer: NetLayer, net: Net) -> str:
    """Forks have rival definitions of some types, and those are told apart by their extension."""
    extensions = net.options.dialect.extensions
    rival = next((each.name for each in extensions if layer.type in dict(each.contested)), None)
    stock = LAYER_TYPES.get(layer.type)
    # More parameters than the stock type has make another layer, such as NVCaffe's BatchNorm.
    if stock and layer.kind and len(layer.param_shapes or ()) > len(stock.param_roles):
        rival = layer.kind.extension
    return f"{layer.type} ({rival})" if rival else layer.type


def _input_forms(source: NetSource) -> Iterator[str]:
    for layer in source.layers:
        message = layer.message
        if layer.is_upgraded_input:
            yield _FIELDS
        elif message.type == "Input":
            yield _INPUT_LAYER
            if len(message.top) > 1:
                yield "an Input layer with several tops"
            if len(message.input_param.shape) < len(message.top):
                yield "an Input layer with fewer shapes than tops"


def _first_shape(layer: NetLayer) -> tuple[int | None, ...] | None:
    return layer.bottom_shapes[0] if layer.bottom_shapes else None


def _fields(layer: NetLayer) -> Iterator[str]:
    shape, message = _first_shape(layer), layer.message
    for block in layer.kind.blocks if layer.kind else ():
        yield from field_traits(getattr(message, block), len(shape or ()))
    if layer.phase != "TEST":
        yield f"phase: {layer.phase}"
    if message.blobs:
        yield f"{traits.WEIGHTS}: the prototxt"
    if any(layer.shared_params):
        yield f"{traits.WEIGHTS}: another layer"


def _sizes(layer: NetLayer) -> Iterator[str]:
    shape = _first_shape(layer)
    if shape is None:
        return
    yield from _axes(traits.AXES, len(shape))
    if shape and (shape[0] or 1) > 1:
        yield f"{traits.BATCH}: {YES}"
    blocks = layer.kind.blocks if layer.kind else ()
    axis = getattr(getattr(layer.message, blocks[0]), "axis", None) if blocks else None
    if shape and axis is not None:
        several = any(size != 1 for size in shape[axis % len(shape) + 1 :])
        yield f"{traits.INNER_VALUES}: {'several' if several else 'one'}"
        if len(other := layer.bottom_shapes[-1] or ()) == len(shape):
            differing = (at for at in range(axis % len(shape)) if other[at] != shape[at])
            yield from (f"{traits.OTHER_SIZES}: on axis {at}" for at in differing)


def _axes(setting: str, count: int) -> list[str]:
    """A runtime has a limit on axes, so a case covers fewer of them, and a fault reaches more."""
    many = [f"{setting}: {least} or more" for least in range(_MANY_AXES, count + 1)]
    return many or [f"{setting}: {count}"]


def _capped(count: int, limit: int) -> str:
    return f"{limit} or more" if count >= limit else str(count)


def _wiring(layer: NetLayer, layers: Sequence[NetLayer]) -> Iterator[str]:
    message, kind = layer.message, layer.kind
    if kind and kind.bottoms[0] != kind.bottoms[1]:
        yield f"{traits.BOTTOMS}: {_capped(len(message.bottom), _MAX_COUNT)}"
    if kind and kind.tops[0] != kind.tops[1]:
        yield f"{traits.TOPS}: {_capped(len(message.top), _MAX_COUNT)}"
    if set(message.top) & set(message.bottom):
        yield f"{traits.IN_PLACE}: {YES}"
    if len(set(message.bottom)) < len(message.bottom):
        yield f"{traits.REPEATED_BOTTOM}: {YES}"
    if layer.feeds and layer.feeds[0]:
        before = layers[layer.feeds[0][0]]
        if not before.bottoms:
            yield f"{traits.READS_INPUT}: {YES}"
            return
        if before.param_shapes:
            yield f"{traits.PREVIOUS}: a layer with weights"
        yield f"{traits.PREVIOUS}: {before.type}"


def _window(layer: NetLayer) -> Iterator[str]:
    shape, message = _first_shape(layer), layer.message
    if layer.refused or not layer.kind or not shape or len(shape) != _IMAGE_AXES:
        return
    block, sizes = layer.kind.blocks[:1], [size or 0 for size in shape[2:]]
    if block == ("convolution_param",) and message.convolution_param.axis == 1:
        window = geometry.convolution_window(message.convolution_param, len(sizes))
        if message.convolution_param.group == shape[1] != 1:
            yield "group: one for each channel"
        if layer.type == "Convolution" and _is_large(layer, window):
            yield f"{traits.SIZE}: large"
    elif block == ("pooling_param",) and not message.pooling_param.global_pooling:
        window = geometry.pooling_window(message.pooling_param, 0, 0)
        if all(sizes) and (top := layer.top_shapes[0]):
            yield from dict.fromkeys(_last_windows(window, sizes, top[2:]))
    else:
        return
    if len(set(window.kernel)) > 1:
        yield f"{traits.WINDOW}: not square"
    slack = [window.slack(axis, size) for axis, size in enumerate(sizes)]
    if all(sizes) and layer.type != "Deconvolution" and min(slack) < 0:
        yield f"{traits.WINDOW}: larger than the input"


def _repeated_values(layer: NetLayer) -> Iterator[str]:
    """Caffe repeats a lone value for every spatial axis, and a runtime may stop at two."""
    shape, settings = _first_shape(layer), layer.message.convolution_param
    is_convolution = layer.kind and "convolution_param" in layer.kind.blocks
    if is_convolution and shape and len(shape) - settings.axis % len(shape) >= _IMAGE_AXES:
        for name in ("kernel_size", "stride", "pad", "dilation"):
            if len(getattr(settings, name)) == 1:
                yield f"{name}: given once for more than two axes"


def _is_large(layer: NetLayer, window: geometry.Window) -> bool:
    """Runtimes give a large, dense, square convolution to a faster and less exact algorithm."""
    is_dense = {*window.stride, *window.dilation, layer.message.convolution_param.group} == {1}
    weights = layer.param_shapes[0] if layer.param_shapes else None
    top = layer.top_shapes[0] or ()
    return (
        is_dense
        and 1 < window.kernel[0] == window.kernel[1] < _TILE
        and prod(size or 0 for size in (weights or ())[1:]) >= _LARGE_FILTER
        and all((size or 0) >= 2 * (_TILE + 1 - window.kernel[0]) for size in top[2:])
    )


def _last_windows(
    window: geometry.Window, sizes: Sequence[int], pooled: Sequence[int | None]
) -> Iterator[str]:
    for axis, (size, count) in enumerate(zip(sizes, pooled, strict=False)):
        if count is None:
            continue
        start, slack = (count - 1) * window.stride[axis], window.slack(axis, size)
        if start > slack:
            yield f"{traits.LAST_WINDOW}: overhangs the edge"
        if count > 1 and start - window.stride[axis] >= slack:
            yield f"{traits.LAST_WINDOW}: one more than stock Caffe has"
        if start >= size + window.pad[axis]:
            yield f"{traits.LAST_WINDOW}: outside the input"
        if start < slack and start + window.stride[axis] >= size + window.pad[axis]:
            yield f"{traits.LAST_WINDOW}: dropped"
            if not window.pad[axis]:
                yield f"{traits.LAST_WINDOW}: dropped on an axis with no padding"


def _overwritten_aliases(
    layers: Sequence[NetLayer], readers: Mapping[Write, Sequence[int]], observed: Collection[str]
) -> set[int]:
    """The layers that share memory which is written in place, and then read by another name."""
    owner: dict[Slot, Slot] = {}
    members: defaultdict[Slot, list[Slot]] = defaultdict(list)
    sharers: defaultdict[Slot, set[int]] = defaultdict(set)
    writers: dict[Slot, list[int]] = defaultdict(list)
    for index, layer in enumerate(layers):
        if layer.source is None:
            continue
        feed = layer.feeds[0] if layer.feeds else None
        shares = bool(layer.kind and layer.kind.shares_memory)
        in_place = bool(layer.message.top) and layer.message.top[:1] == layer.message.bottom[:1]
        for slot in ((index, top) for top in range(len(layer.tops))):
            owner[slot] = owner.get(feed, slot) if feed and (shares or in_place) else slot
            members[owner[slot]].append(slot)
            if shares:
                sharers[owner[slot]].add(index)
            elif in_place:
                writers[owner[slot]].append(index)

    def is_stale(slot: Slot, writer: int) -> bool:
        name = layers[slot[0]].tops[slot[1]]
        if slot[0] > writer or name == layers[writer].tops[0]:
            return False
        later = readers.get(Write(*slot), ())
        return name in observed or not later or max(later) > writer

    return {
        index
        for memory, indices in sharers.items()
        if any(is_stale(slot, writer) for writer in writers[memory] for slot in members[memory])
        for index in indices
    }
