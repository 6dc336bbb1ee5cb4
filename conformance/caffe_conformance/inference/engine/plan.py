"""Which blobs share memory, which layers have to run, and when each memory can be freed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from caffe_conformance.net.model import Net, NetLayer


@dataclass(frozen=True)
class RunPlan:
    owners: Mapping[str, str]
    # By the index of each layer to run, in order: the memories to free after the layer has run.
    steps: Mapping[int, frozenset[str]]


def memory_owners(net: Net) -> dict[str, str]:
    """By blob: the blob that owns its memory."""
    owners: dict[str, str] = {}
    for layer in net.layers:
        for top in layer.tops:
            owners.setdefault(top, owners.get(layer.bottoms[0], top) if _is_view(layer) else top)
        if (
            layer.type == "LSTM"
            and len(layer.tops) > 1
            and layer.top_shapes[0] == layer.top_shapes[1]
        ):
            owners[layer.tops[1]] = owners[layer.tops[0]]  # after one step, the output is the state
    return owners


def plan(net: Net, kept: Collection[str], *, every_layer: bool) -> RunPlan:
    """Keeps the memory of the `kept` blobs. Without `every_layer`, runs only what they need."""
    owners = memory_owners(net)
    names, live, steps = set(kept), {owners[name] for name in kept}, {}
    for index, layer in reversed(list(enumerate(net.layers))):
        written = {owners[top] for top in layer.tops}
        changes_live_memory = not _is_view(layer) and not live.isdisjoint(written)
        if every_layer or changes_live_memory or not names.isdisjoint(layer.tops):
            read = {owners.get(bottom, bottom) for bottom in layer.bottoms}
            steps[index] = frozenset((read | written) - live)
            live |= read
            names.update(layer.bottoms)
    return RunPlan(owners, dict(reversed(steps.items())))


def _is_view(layer: NetLayer) -> bool:
    return bool(layer.kind and layer.kind.shares_memory and layer.bottoms)
