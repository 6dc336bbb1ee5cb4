"""Finding a net's blobs in an answer whose converter has renamed them."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.harness.backends.reply import Reply
from caffe_conformance.spec.blob_names import in_place_name, match_names
from caffe_conformance.spec.contract import Blobs, ForwardRequest, Request


def with_caffe_names(request: Request, reply: Reply) -> Reply:
    """Adds, under Caffe's name, each blob that the backend returned under another name."""
    if not (isinstance(request, ForwardRequest) and isinstance(reply.answer, Mapping)):
        return reply
    if reply.answer.keys() <= {*(request.outputs or ()), *request.inputs}:
        return reply
    return replace(reply, answer={**reply.answer, **_renamed_blobs(request, reply.answer)})


def _renamed_blobs(request: ForwardRequest, blobs: Blobs) -> Blobs:
    """Converters name a value after its blob or after its layer, often with a suffix."""
    from caffe_conformance.files.prototxt import parse_net  # an accuracy run needs no protobuf
    from caffe_conformance.net.requests import options_of

    # Layers of other phases count too, since a converter may wrongly keep them.
    source = parse_net(request.prototxt, options_of(request).dialect)
    layers = [layer.message for layer in source.layers]
    names = {top: [top] for layer in layers for top in layer.top}  # each blob's, the best first
    for layer in layers:
        if len(layer.top) == 1 and layer.name not in names:
            # After an in-place `relu1`, a converter's `conv1` is the value from before the ReLU.
            own = names[layer.top[0]]
            own.insert(0 if layer.top[0] in layer.bottom else len(own), layer.name)
    taken = {*request.inputs, *names, *(layer.name for layer in layers)}
    for layer in (each for each in layers if len(each.top) == 1 and each.top[0] in each.bottom):
        if (joined := in_place_name(layer.top[0], layer.name)) not in taken:
            names[layer.top[0]].insert(0, joined)
    known = [*request.inputs, *names, *(layer.name for layer in layers)]
    matched = match_names([*known, *(name for own in names.values() for name in own)], blobs)
    found = {
        top: blobs[matched[name]] for top in names for name in names[top][::-1] if name in matched
    }
    outputs: dict[str, None] = {}
    for layer in layers:
        for bottom in layer.bottom:
            outputs.pop(bottom, None)
        outputs |= dict.fromkeys(layer.top)
    unmatched = blobs.keys() - matched.values()
    if len(outputs) == len(unmatched) == 1:
        found.setdefault(next(iter(outputs)), blobs[unmatched.pop()])
    return found
