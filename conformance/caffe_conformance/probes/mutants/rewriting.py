"""Editing a net before a correct implementation runs it, to imitate a port's misreading."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, TypeAlias, TypeVar

from caffe_conformance.files import editing
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.net.layers.registry import LAYER_TYPES, extension_types, load_dialect
from caffe_conformance.spec.contract import ShapesRequest
from caffe_conformance.spec.extensions import EXTENSIONS
from caffe_conformance.spec.findings.finding import errors_in

_Request = TypeVar("_Request", bound=ShapesRequest)
# Changes a message in place.
Edit: TypeAlias = Callable[[Message], object]


@lru_cache(maxsize=4096)
def _parsed(prototxt: str, dialect: str) -> NetSource:
    return parse_net(prototxt, load_dialect(dialect))


def source_of(request: ShapesRequest) -> NetSource:
    return _parsed(request.prototxt, request.dialect)


def has_any(types: str) -> Callable[[ShapesRequest], bool]:
    """Whether a net has a layer of one of these types, which are separated by spaces."""
    wanted = types.split()
    return lambda request: any(each.message.type in wanted for each in source_of(request).layers)


def mentions(*words: str) -> Callable[[ShapesRequest], bool]:
    return lambda request: any(word in request.prototxt for word in words)


def with_layers(
    request: _Request, change: Callable[[list[Message]], Sequence[Message]]
) -> _Request:
    """`change` is given copies of the upgraded layers. A net that does not parse stays as it is."""
    source = source_of(request)
    if errors_in(source.findings):
        return request
    layers = [layer.message for layer in source.layers]
    changed = list(change(deepcopy(layers)))
    if changed == layers:
        return request
    net = editing.with_layers(source, map(LayerSource, changed))
    return replace(request, prototxt=editing.prototxt_of(net))


def each_layer(edit: Edit, types: str = "") -> Callable[[_Request], _Request]:
    """Applies the edit to the layers of these types, or to all."""

    def change(layers: list[Message]) -> list[Message]:
        for layer in layers:
            if not types or layer.type in types.split():
                edit(layer)
        return layers

    return lambda request: with_layers(request, change)


@cache
def _block_names(layer_type: str) -> tuple[str, ...]:
    """The blocks that a type of this name reads, in any dialect or extension."""
    tables = (LAYER_TYPES, *map(extension_types, EXTENSIONS.values()))
    return tuple(
        name for table in tables if layer_type in table for name in table[layer_type].blocks
    )


def block_with(layer: Message, field: str) -> Message:
    """The layer's block of settings that has this field, or else the layer itself."""
    blocks = (getattr(layer, name, None) for name in _block_names(layer.type))
    return next(
        (b for b in blocks if b is not None and field in b.DESCRIPTOR.fields_by_name), layer
    )


def without(*fields: str) -> Edit:
    return lambda layer: [block_with(layer, field).ClearField(field) for field in fields]


def setting(**values: Any) -> Edit:
    """Overrides settings. A function gives the new value from the block as it was."""

    def edit(layer: Message) -> None:
        blocks = {field: block_with(layer, field) for field in values}
        new = {field: v(blocks[field]) if callable(v) else v for field, v in values.items()}
        for field, value in new.items():
            blocks[field].ClearField(field)
            blocks[field].MergeFrom(type(blocks[field])(**{field: value}))

    return edit


def default(field: str, value: Any) -> Edit:
    """Another default for a setting."""

    def edit(layer: Message) -> None:
        if field not in {given.name for given, _ in block_with(layer, field).ListFields()}:
            setting(**{field: value})(layer)

    return edit


def swapped_halves(layer: Message) -> None:
    """Width where height was meant, in `_h` and `_w` fields."""
    for stem in ("kernel", "stride", "pad"):
        block, height, width = block_with(layer, f"{stem}_h"), f"{stem}_h", f"{stem}_w"
        if block.HasField(height) and block.HasField(width):
            setting(**{height: getattr(block, width), width: getattr(block, height)})(layer)


def unshared(layer: Message) -> None:
    for param in layer.param:
        param.ClearField("name")
