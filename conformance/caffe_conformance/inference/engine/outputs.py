"""The outputs of inference: what a net is for, without what only scores or discards it."""

from collections.abc import Iterator

from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.model import Net, NetLayer

# OpenCV 4 makes one layer for each top of this type, and names that layer after the top.
NAMED_BY_TOPS = "Convolution"
DISCARDS = "Silence"


def is_evaluation(kind: LayerType) -> bool:
    """Whether the type scores, saves or discards a net's results, and so is no part of a model."""
    return kind.is_loss or kind.is_metric or kind.is_sink


def evaluation_layers(net: Net) -> list[NetLayer]:
    """Losses and scores, and the layers that read them."""
    found, scores = [], set[str]()
    for layer in _declared(net):
        reads_a_score = not scores.isdisjoint(layer.message.bottom)
        if reads_a_score or (layer.kind and is_evaluation(layer.kind)):
            found.append(layer)
            scores.update(layer.tops)
    return found


def inference_outputs(net: Net) -> list[str]:
    """The net's own results and the predictions that are scored, in the order of their layers.

    A net that has neither gives what it discards.
    """
    left_out, computed = evaluation_layers(net), _computed_blobs(net)
    learned, copies = set[str](), set[str]()
    for layer in _declared(net):
        bottoms = layer.message.bottom
        if layer.param_shapes or not learned.isdisjoint(bottoms):
            learned.update(layer.tops)
        only_copies = layer.kind and layer.kind.copies_values and copies.issuperset(bottoms)
        # Such as labels that are only reshaped on their way to a loss.
        (copies.update if is_source(layer) or only_copies else copies.difference_update)(layer.tops)
    results, discarded = set(net.outputs), set[str]()
    for layer in left_out:
        for position, bottom in enumerate(layer.message.bottom):
            if bottom in learned or (position == 0 and bottom not in copies):
                (discarded if layer.type == DISCARDS else results).add(bottom)
    kinds = [(layer, layer.kind) for layer in _declared(net) if layer.kind]
    regions = {top for x, kind in kinds if kind.proposes_regions for top in x.tops[:1]}
    if not any(kind.holds_detections for _, kind in kinds):
        # Faster R-CNN predicts offsets from its regions, so an application needs those too.
        results |= regions
    else:  # OpenCV's nets slice the regions' image numbers off, and leave those zeros unread
        cutting = (x for x, kind in kinds if kind.copies_values and len(x.tops) > 1)
        results -= {x.tops[0] for x in cutting if regions.issuperset(x.message.bottom)}
    kept = results.intersection(computed) or discarded
    return [name for name in computed if name in kept]


def last_output(net: Net) -> str | None:
    """What a runtime returns if it is asked for nothing in particular, as OpenCV 4 does.

    That is the last layer's first top, or what that layer discards. If it scores the net, it is
    the last of the outputs of inference.
    """
    last = next((each for each in list(_declared(net))[::-1] if not is_source(each)), None)
    if last is None:
        return None
    ends = last.message.bottom if last.type == DISCARDS else last.tops
    ends = ends[::-1] if last.type == NAMED_BY_TOPS else ends
    if ends and ends[0] in _computed_blobs(net):
        return str(ends[0])
    return next(reversed(inference_outputs(net)), None)


def _computed_blobs(net: Net) -> dict[str, None]:
    """The blobs that inference computes, in the order in which they get their last values."""
    left_out, blobs = set(evaluation_layers(net)), dict[str, None]()
    for layer in _declared(net):
        if layer not in left_out and not is_source(layer):
            for top in layer.tops:
                blobs.pop(top, None)
                blobs[top] = None
    return blobs


def _declared(net: Net) -> Iterator[NetLayer]:
    return (layer for layer in net.layers if layer.source)
