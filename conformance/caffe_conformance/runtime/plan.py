"""Which blobs share memory, which layers have to run, and when each memory can be freed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from caffe_conformance.net.model import Layer, Net


@dataclass(frozen=True)
class Plan:
    owners: Mapping[str, str]
    # By the index of each layer to run, in order: the memories that are dead once it has run.
    steps: Mapping[int, frozenset[str]]


def shares_memory(layer: Layer) -> bool:
    """Whether Caffe points the layer's tops at its bottom's memory instead of copying."""
    if layer.type in ("Concat", "Slice"):
        return len(layer.bottoms) == len(layer.tops)
    return layer.type in ("Split", "Reshape", "Flatten")


def memory_owners(net: Net) -> dict[str, str]:
    """By blob: the blob that owns its memory."""
    owners: dict[str, str] = {}
    for layer in net.layers:
        for top in layer.tops:
            owners.setdefault(top, owners[layer.bottoms[0]] if shares_memory(layer) else top)
        if (
            layer.type == "LSTM"
            and len(layer.tops) > 1
            and layer.top_shapes[0] == layer.top_shapes[1]
        ):
            owners[layer.tops[1]] = owners[layer.tops[0]]  # of one call, the output is the state
    return owners


def plan(net: Net, kept: Collection[str], *, every_layer: bool) -> Plan:
    """Keeps the memory of the `kept` blobs. Without `every_layer`, runs only what they need."""
    owners = memory_owners(net)
    live, steps = {owners[name] for name in kept}, {}
    for index, layer in reversed(list(enumerate(net.layers))):
        written = {owners[top] for top in layer.tops}
        if every_layer or not live.isdisjoint(written):
            read = {owners[bottom] for bottom in layer.bottoms}
            steps[index] = frozenset((read | written) - live)
            live |= read
    return Plan(owners, dict(reversed(steps.items())))
