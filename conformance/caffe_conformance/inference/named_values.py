"""Finding the values that a user names. A name is a blob's, or a layer's as in OpenCV.

A blob means its last value, and a layer means its first top as that layer leaves it. The two
differ if a later layer works in place, and the layer's value then needs a blob of its own.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile

from caffe_conformance.files.editing import new_layer, renamed, unused_name, with_layers
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.inference.engine.inputs import blob_names, is_source
from caffe_conformance.inference.engine.outputs import NAMED_BY_TOPS
from caffe_conformance.inference.engine.plan import memory_owners
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.text import unknown_name

LAYER_PREFIX = "layer:"


@dataclass(frozen=True, eq=False)
class NamedValues:
    model: LoadedNet  # in which every named value is the last value of some blob
    blobs: dict[str, str]  # by the name under which to show each value


def layers_by_name(net: Net) -> dict[str, NetLayer]:
    """The layers that compute a value, in order. Of two with one name, the first.

    A convolution whose top is overwritten also goes by that top's name, as it does in OpenCV 4.
    """
    computing = [each for each in net.layers if each.source and each.tops and not is_source(each)]
    names, found = {layer.name for layer in computing}, dict[str, NetLayer]()
    for layer in computing:
        if layer.type == NAMED_BY_TOPS and layer.tops[0] not in names and overwriters(net, layer):
            found.setdefault(layer.tops[0], layer)
        if layer.name:
            found.setdefault(layer.name, layer)
    return found


def value_names(net: Net) -> list[str]:
    """Every name that `named_values` takes."""
    layers = list(layers_by_name(net))
    return [*blob_names(net), *layers, *(LAYER_PREFIX + name for name in layers)]


def overwriters(net: Net, layer: NetLayer) -> list[NetLayer]:
    """The later layers that write to the memory of this layer's first top."""
    owners, writers = _memory_writers(net)
    top = layer.tops[0]
    return [
        later
        for later in dropwhile(lambda each: each is not layer, writers[owners[top]])
        if later is not layer
        and (top in later.tops or not (later.kind and later.kind.shares_memory))
    ]


@lru_cache(maxsize=2)
def _memory_writers(net: Net) -> tuple[dict[str, str], dict[str, list[NetLayer]]]:
    """Each blob's memory, and the layers that have a top in each memory."""
    owners, writers = memory_owners(net), defaultdict(list)
    for layer in net.layers:
        for owner in {owners[top] for top in layer.tops}:
            writers[owner].append(layer)
    return owners, writers


def named_values(model: LoadedNet, names: Iterable[str]) -> NamedValues:
    """A name that is both a blob's and a layer's means the blob, and `layer:NAME` the layer."""
    blobs, layers = set(blob_names(model.net)), layers_by_name(model.net)
    found: dict[str, str] = {}
    separate: dict[str, None] = {}
    for name in names:
        plain = name if name in layers else name.removeprefix(LAYER_PREFIX)
        layer = layers.get(plain)
        if name in blobs:
            found[name] = name
        elif layer is None:
            raise unknown_name("blob or layer", name, dict.fromkeys(blob_names(model.net)) | layers)
        elif overwriters(model.net, layer):
            separate[plain] = None
            found[name] = ""
        else:
            found[name] = layer.tops[0]
    # The last comes first, so that each copy is named after the layer that leaves it as it is.
    for name in sorted(separate, key=lambda each: -model.net.layers.index(layers[each])):
        now = layers_by_name(model.net)
        model, blob, moved = _with_own_blob(model, now.get(name) or now[layers[name].name], name)
        found = {key: moved.get(value, value) for key, value in found.items()}
        found |= {key: blob for key in (name, LAYER_PREFIX + name) if found.get(key) == ""}
    # A layer's value is shown under the layer's name, unless that stands for another value.
    shown: dict[str, str] = {}
    for name, blob in found.items():
        plain = name if name in blobs or name in layers else name.removeprefix(LAYER_PREFIX)
        shown[plain if found.get(plain, blob) == blob else name] = blob
    return NamedValues(model, shown)


def _with_own_blob(
    model: LoadedNet, layer: NetLayer, name: str
) -> tuple[LoadedNet, str, dict[str, str]]:
    """The edited model, the blob that keeps the layer's value, and the blob that was renamed.

    Later layers get a copy to overwrite, since Caffe lets nothing else read such a value.
    """
    net, source = model.net, model.check.source
    top, later = layer.tops[0], overwriters(net, layer)
    if not later:  # an earlier edit has seen to it
        return model, top, {}
    owners, earlier = memory_owners(net), net.layers[: net.layers.index(layer)]
    if any(
        len(each.tops) > 1 and each.known_kind.shares_memory and owners[each.tops[0]] == owners[top]
        for each in (*earlier, layer)
    ):
        raise Unsupported(
            f"the value of {layer.label} cannot be kept, since {later[0].label} overwrites it in "
            "memory that another branch shares; give that layer a top of its own"
        )
    taken = {*blob_names(net)}
    kept = name if name == top else unused_name(name, taken)
    writers = [each.name for each in later if top in each.tops]
    copy = unused_name(writers[-1] if writers and writers[-1] else top, {*taken, kept})
    after = next(i for i, each in enumerate(source.layers) if each is layer.source) + 1
    before = source.layers[:after]
    steps = [(top, kept), (kept, copy)][kept == top :]
    layers = (
        *before,
        *(_copy_layer(source, before[-1], bottom, blob) for bottom, blob in steps),
        *(renamed(each, top, copy) for each in source.layers[after:]),
    )
    return model.edited(with_layers(source, layers)), kept, {top: copy}


def _copy_layer(source: NetSource, beside: LayerSource, bottom: str, top: str) -> LayerSource:
    name = unused_name(f"{top}_copy", {each.message.name for each in source.layers})
    return new_layer(source, beside.span, name=name, type="Power", bottom=[bottom], top=[top])
