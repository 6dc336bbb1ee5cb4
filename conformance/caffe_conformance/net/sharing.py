"""Parameter blobs that layers share by name."""

from dataclasses import dataclass, field

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.shape_rule import Refusal
from caffe_conformance.net.layers.sizes import InferredShape, count, differ, shapes_differ
from caffe_conformance.net.model import Slot, layer_label
from caffe_conformance.spec.findings.codes import wiring
from caffe_conformance.spec.text import shape_text


@dataclass
class _Owner:
    slot: Slot
    label: str
    shape: InferredShape
    # The first value that any sharer states, by field.
    multipliers: dict[str, float] = field(default_factory=dict)


class SharedParams:
    """The named blobs of the layers set up so far."""

    def __init__(self) -> None:
        self._owners: dict[str, _Owner] = {}

    def register(
        self, index: int, message: Message, shapes: tuple[InferredShape, ...]
    ) -> tuple[tuple[Slot | None, ...], list[Refusal]]:
        """For each of a layer's blobs the earlier one that it shares, and the faults in that."""
        shared: list[Slot | None] = [None] * len(shapes)
        refusals = []
        for position, (entry, shape) in enumerate(zip(message.param, shapes, strict=False)):
            if not entry.name:
                continue
            slot = (index, position)
            owner = self._owners.setdefault(entry.name, _Owner(slot, layer_label(message), shape))
            if owner.slot != slot:
                shared[position] = owner.slot
            path = f"param[{position}]"
            if refusal := _mismatch(entry, shape, owner, path) or _disagreement(entry, owner, path):
                refusals.append(refusal)
        return tuple(shared), refusals


def _mismatch(entry: Message, shape: InferredShape, owner: _Owner, path: str) -> Refusal | None:
    counts_differ = differ(count(shape), count(owner.shape))
    if not (
        counts_differ if entry.share_mode == entry.PERMISSIVE else shapes_differ(shape, owner.shape)
    ):
        return None
    fix = "give this entry another `name`, or make the two layers' sizes agree"
    return Refusal(
        wiring.SHARED_PARAM_SHAPE,
        f"shares `{entry.name}` with {owner.label}, but needs it as {shape_text(shape)} "
        f"where that layer has {shape_text(owner.shape)}",
        fix if counts_differ else f"set `share_mode: PERMISSIVE` to share by count, or {fix}",
        f"{path}.name",
    )


def _disagreement(entry: Message, owner: _Owner, path: str) -> Refusal | None:
    for name in filter(entry.HasField, ("lr_mult", "decay_mult")):
        value = getattr(entry, name)
        if name not in owner.multipliers:
            owner.multipliers[name] = value
        elif owner.multipliers[name] != value:
            return Refusal(
                wiring.SHARED_PARAM_MULTIPLIER,
                f"gives the shared `{entry.name}` a `{name}` of {value:g}, "
                f"where an earlier layer gives {owner.multipliers[name]:g}",
                f"use one value, or state `{name}` only once",
                f"{path}.{name}",
            )
    return None
