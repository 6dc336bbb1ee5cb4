"""Layers that a caffemodel leaves without weights, and stored layers that the net leaves out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.caffemodel.decoding import StoredLayer
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.weights.mismatch import fits
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import counted, nearest

_MOST_NAMES_LISTED = 8
_MOST_CANDIDATES = 50


def coverage_findings(
    net: Net, model: Caffemodel, unfilled: Sequence[NetLayer]
) -> Iterator[Finding]:
    names = {layer.name for layer in net.layers}
    stored_names = {layer.name for layer in model.layers}
    former = former_selves(net, model, unfilled)
    for layer in unfilled:
        message = f"`{layer.name}` gets no weights, and keeps its filler's values: "
        if layer.name in stored_names:
            message += "an earlier layer has the same name, and takes them"
            advice = "give each layer its own name"
        elif layer in former:
            match = former[layer].name
            message += f"Caffe ignores the stored layer `{match}`, which would fit it"
            advice = f"make the names match: call this layer `{match}`, unless you will retrain it"
        else:
            message += "the caffemodel has no layer of that name"
            advice = "use the name that it was trained under, unless you are about to train it"
        span = layer.source.span_of("name") if layer.source else None
        yield Finding(codes.LAYER_UNFILLED, message, advice, layer.name, span)
    # A layer that is being replaced has its warning already.
    skipped = [] if unfilled else _feeding_kept_layers(model.layers, names)
    if skipped:
        message = f"Caffe ignores the stored {listed_layers(skipped)}, which fed later layers"
        advice = "restore them, unless they were folded into other layers' weights"
        yield Finding(codes.LAYER_SKIPPED, message, advice, path=str(model.path))
    spare = _spare_layers(net, model).keys() - {stored.name for stored in former.values()}
    if ignored := sorted(spare - set(skipped)):
        message = f"Caffe ignores the stored {listed_layers(ignored)}, which the net does not name"
        advice = "nothing to do, if the net is meant to go without them"
        yield Finding(codes.LAYERS_IGNORED, message, advice, path=str(model.path))


def former_selves(
    net: Net, model: Caffemodel, unfilled: Sequence[NetLayer]
) -> dict[NetLayer, StoredLayer]:
    """For each layer that may have been renamed, an ignored stored layer that would fit it."""
    spare, stored_names = _spare_layers(net, model), {layer.name for layer in model.layers}
    by_blob_count, found = defaultdict(list), {}
    for stored in spare.values():
        by_blob_count[len(stored.blobs)].append(stored)
    for layer in (each for each in unfilled if each.name not in stored_names):
        candidates = by_blob_count[len(layer.param_shapes or ())]
        if match := _former_self(layer, candidates[:_MOST_CANDIDATES]):
            found[layer] = spare[match]
            candidates.remove(spare[match])
    return found


def _spare_layers(net: Net, model: Caffemodel) -> dict[str, StoredLayer]:
    names = {layer.name for layer in net.layers}
    return {layer.name: layer for layer in model.layers if layer.blobs and layer.name not in names}


def _former_self(layer: NetLayer, candidates: Sequence[StoredLayer]) -> str | None:
    fitting = [
        stored.name
        for stored in candidates
        if all(
            shape is None or fits(blob, shape)
            for blob, shape in zip(stored.blobs, layer.param_shapes or (), strict=True)
        )
    ]
    return nearest(layer.name, fitting) or next(iter(fitting), None)


def _feeding_kept_layers(stored: Sequence[StoredLayer], kept: set[str]) -> list[str]:
    """The trained layers that are left out and lay between two that are kept."""
    after_kept, flowing = set(), set[str]()
    for layer in stored:
        if flowing.intersection(layer.bottoms):
            after_kept.add(layer.name)
        if layer.name in after_kept or (layer.blobs and layer.name in kept):
            flowing.update(layer.tops)
    skipped, needed = [], set[str]()
    for layer in reversed(stored):
        feeds = bool(needed.intersection(layer.tops))
        if feeds or (layer.blobs and layer.name in kept):
            needed.update(layer.bottoms)
        if feeds and layer.blobs and layer.name not in kept and layer.name in after_kept:
            skipped.append(layer.name)
    return skipped[::-1]


def listed_layers(names: Sequence[str]) -> str:
    text = ", ".join(f"`{name}`" for name in names[:_MOST_NAMES_LISTED])
    if len(names) > _MOST_NAMES_LISTED:
        text += f" and {counted(len(names) - _MOST_NAMES_LISTED, 'other')}"
    return f"layer{'s' * (len(names) > 1)} {text}"
