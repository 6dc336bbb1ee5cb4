"""The Split layers that Caffe inserts, so that every blob has a single use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from caffe_conformance.files.source import LayerSource, Message
from caffe_conformance.net.model import Slot


@dataclass(frozen=True, eq=False, slots=True)
class WiredLayer:
    """A layer in the order of set-up, with its bottoms renamed to the splits that it reads."""

    message: Message
    source: LayerSource | None
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]
    loss_weights: tuple[float, ...]  # as declared, so possibly none, or the wrong number


def insert_splits(layers: Sequence[LayerSource]) -> Iterator[WiredLayer]:
    origins, uses = _count_uses(layers)
    # For each top that is split, the names that its readers have yet to take.
    copies: dict[Slot | None, Iterator[str]] = {}
    for index, layer in enumerate(layers):
        message = layer.message
        bottoms = tuple(
            next(copies[origin]) if origin in copies else name
            for name, origin in zip(message.bottom, origins[index], strict=True)
        )
        declared = weights = tuple(message.loss_weight)
        splits = []
        for position, top in enumerate(message.top):
            if uses[index, position] > 1:
                weight = declared[position] if position < len(declared) else 0.0
                splits.append(_split(message, top, position, uses[index, position], weight))
                copies[index, position] = iter(splits[-1].tops[bool(weight) :])
                if weight:
                    # Caffe clears the whole list, so the layer's other tops lose their weights.
                    weights = ()
        yield WiredLayer(message, layer, bottoms, tuple(message.top), weights)
        yield from splits


def _count_uses(layers: Sequence[LayerSource]) -> tuple[list[list[Slot | None]], Counter[Slot]]:
    """The top behind each bottom, and each top's uses. An in-place layer makes a new top."""
    latest: dict[str, Slot] = {}
    origins = []
    uses: Counter[Slot] = Counter()
    for index, layer in enumerate(layers):
        origins.append([latest.get(name) for name in layer.message.bottom])
        for origin in filter(None, origins[-1]):
            uses[origin] += 1
        for position, top in enumerate(layer.message.top):
            latest[top] = (index, position)
        for position, weight in enumerate(layer.message.loss_weight):
            if weight:
                uses[index, position] += 1
    return origins, uses


def _split(producer: Message, top: str, position: int, uses: int, weight: float) -> WiredLayer:
    name = f"{top}_{producer.name}_{position}_split"
    tops = tuple(f"{name}_{use}" for use in range(uses))
    weights = (weight, *[0.0] * (uses - 1)) if weight else ()
    message = type(producer)(name=name, type="Split", bottom=[top], top=tops, loss_weight=weights)
    return WiredLayer(message, None, (top,), tops, weights)


def without_inserted_splits(layers: Sequence[LayerSource]) -> list[LayerSource]:
    """The layers of a net that Caffe has saved, wired as they were before it inserted Splits."""
    writes = Counter(top for layer in layers for top in layer.message.top)
    origins: dict[str, str] = {}
    kept: list[LayerSource] = []
    for layer in layers:
        message = deepcopy(layer.message)
        message.bottom[:] = [origins.get(name, name) for name in message.bottom]
        if not _is_inserted(message, writes):
            kept.append(replace(layer, message=message))
            continue
        (blob,) = message.bottom
        origins.update(dict.fromkeys(message.top, blob))
        writers = (each.message for each in reversed(kept) if blob in each.message.top)
        if any(message.loss_weight) and (writer := next(writers, None)) is not None:
            writer.loss_weight[:] = [message.loss_weight[0] * (top == blob) for top in writer.top]
    return kept


def _is_inserted(message: Message, writes: Counter[str]) -> bool:
    """Early Caffes gave the first top the bottom's own name."""
    if message.type != "Split" or not message.name.endswith("_split") or len(message.bottom) != 1:
        return False
    return all(
        top == message.bottom[0] or (top == f"{message.name}_{use}" and writes[top] == 1)
        for use, top in enumerate(message.top)
    )
