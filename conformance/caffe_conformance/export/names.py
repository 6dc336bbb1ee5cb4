"""The outputs' order and the tensors' names, chosen so that a program for OpenCV 4 stays right.

OpenCV 4 knows a Caffe net by its layers' names, and its bare `forward()` gives the last layer.
OpenCV 5 knows an ONNX file by its tensors' names, and gives the first output.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from caffe_conformance.export.converter.graph import ConvertedGraph, NamedNode
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.engine.outputs import NAMED_BY_TOPS, inference_outputs, last_output
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import (
    LAYER_PREFIX,
    NamedValues,
    layers_by_name,
    named_values,
    overwriters,
)
from caffe_conformance.net.model import Net


def chosen_outputs(whole: LoadedNet, asked: Sequence[str], *, for_opencv: bool) -> NamedValues:
    """The net's last output comes first, unless the user only puts the usual outputs in order."""
    net, last = whole.net, last_output(whole.net)
    usual = list(dict.fromkeys((*([last] if last else ()), *inference_outputs(net))))
    layers, blobs = layers_by_name(net), set(blob_names(net))
    # Caffe means the blob by a name that a layer has too, and OpenCV 4 means the layer.
    also = (
        LAYER_PREFIX + name
        for name in asked
        if for_opencv and name in blobs and name in layers
        if layers[name].tops[0] != name or overwriters(net, layers[name])
    )
    chosen = named_values(whole, (*(asked or usual), *also))
    by_blob = {blob: name for name, blob in reversed(chosen.blobs.items())}
    order = list(dict.fromkeys(chosen.blobs.values()))
    if set(order) != set(usual):
        first = last_output(chosen.model.net)
        order.sort(key=lambda blob: blob != first)
    return replace(chosen, blobs={by_blob[blob]: blob for blob in order})


def with_layer_names(graph: ConvertedGraph, net: Net, outputs: Mapping[str, str]) -> ConvertedGraph:
    """Inside the graph, a layer's name is given to that layer's value or to nothing.

    `outputs` has the blobs by the names under which they were asked for, and they keep those.
    """
    layers, blobs = layers_by_name(net), set(blob_names(net))
    made = {name for node in graph.nodes for name in node.outputs}
    held = made.union(graph.inputs)
    taken = {*held, *graph.initializers, *layers, *blobs}
    first_named = net.first_named()
    values = {
        name: tensor
        for name, layer in layers.items()
        if (tensor := graph.layer_tensors.get(layer.name, "")) in held and name not in graph.inputs
        if net.layers[first_named[layer.name]] is layer
        # A name that is also some unrelated blob's would mislead those who go by blobs.
        if name not in blobs or layer.tops[0] == name
    }
    # A convolution's further tops are layers' names too, and matter if they are overwritten.
    writes = Counter(top for layer in net.layers for top in layer.tops)
    further = (top for each in net.layers if each.type == NAMED_BY_TOPS for top in each.tops[1:])
    claimed = {*layers, *(top for top in further if writes[top] > 1)}
    layers_of = defaultdict(list)
    for name, tensor in values.items():
        if name not in blobs:
            layers_of[tensor].append(name)
    new = {graph.output_names[blob]: n for n, blob in outputs.items() if n in layers.keys() - blobs}
    for blob, value in graph.blob_tensors.items():
        tensor = graph.output_names.get(blob, value)
        if outputs.get(blob) == blob:
            continue
        if tensor == blob and blob in claimed and tensor in made and values.get(blob) != value:
            writers = layers_of[value]
            new.setdefault(tensor, writers[0] if writers else _suffixed(blob, taken))
    named, in_use = {*new, *graph.outputs, *blobs}, {*new.values(), *made.difference(new)}
    for name, tensor in values.items():
        if tensor not in named and name not in in_use:
            new[tensor] = name
            named.add(tensor)
    values = {name: new.get(tensor, tensor) for name, tensor in values.items()}
    return _with_aliases(_renamed(graph, new), values)


def notes_on_names(graph: ConvertedGraph, net: Net, whole: Net) -> Iterator[str]:
    """`net` is the one whose blobs the graph has, and `whole` is the one in the user's file."""
    layers = layers_by_name(whole)
    for blob, name in graph.output_names.items():
        if name != blob and blob in graph.inputs:
            yield f"the output `{blob}` is named `{name}`, since ONNX cannot overwrite an input"
        elif name != blob:
            yield f"the blob `{blob}` is the output `{name}`, since OpenCV 4 goes by layers' names"
        elif name in layers and (later := overwriters(whole, layers[name])):
            last_value = graph.layer_tensors.get(later[-1].name)
            if last_value != graph.blob_tensors.get(blob):
                yield f"the output `{name}` is that layer's value, before {later[0].label}"
            elif last_value != graph.layer_tensors.get(layers[name].name):
                yield (
                    f"the output `{name}` is Caffe's blob, after {later[-1].label}; OpenCV 4 means "
                    f"the value before that by this name, which `{LAYER_PREFIX}{name}` asks for"
                )
    first, *others = graph.outputs
    if others:
        in_order = [blob for layer in net.layers[::-1] for blob in layer.tops[::-1]]
        blobs = [blob for blob in dict.fromkeys(in_order) if blob in graph.output_names][::-1]
        names = [graph.output_names[blob] for blob in blobs]
        note = f"OpenCV's `net.forward()` gives `{first}`"
        if names != list(graph.outputs):
            call = f"net.forward({json.dumps(names, ensure_ascii=False)})"
            note += (
                ", which `getUnconnectedOutLayersNames()` therefore lists first; "
                f"for the net's order, as in OpenCV 4, call `{call}`"
            )
        yield note


def _suffixed(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_out"
    taken.add(name)
    return name


def _renamed(graph: ConvertedGraph, new: Mapping[str, str]) -> ConvertedGraph:
    def each(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(new.get(name, name) for name in names)

    def by_key(names: Mapping[str, str]) -> dict[str, str]:
        return {key: new.get(name, name) for key, name in names.items()}

    return replace(
        graph,
        outputs={new.get(name, name): shape for name, shape in graph.outputs.items()},
        output_names=by_key(graph.output_names),
        nodes=[replace(n, inputs=each(n.inputs), outputs=each(n.outputs)) for n in graph.nodes],
        blob_tensors=by_key(graph.blob_tensors),
        layer_tensors=by_key(graph.layer_tensors),
    )


def _with_aliases(graph: ConvertedGraph, layer_values: Mapping[str, str]) -> ConvertedGraph:
    """An output that has its blob's name can be fetched by its layer's name too."""
    used = {*graph.initializers, *(name for node in graph.nodes for name in node.outputs)}
    results = {graph.blob_tensors.get(blob) for blob in graph.output_names}
    aliases = [
        NamedNode(f"{name}/Alias", "Identity", (tensor,), (name,), {})
        for name, tensor in layer_values.items()
        if name not in used and tensor in results
    ]
    return replace(graph, nodes=[*graph.nodes, *aliases])
