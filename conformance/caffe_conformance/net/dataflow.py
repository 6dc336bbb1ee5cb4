"""Who writes each value in a net, and who reads it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caffe_conformance.net.model import NetLayer, Slot


class Write(NamedTuple):
    """One top of one layer. A blob has a write for each in-place layer that it goes through."""

    layer: int
    top: int


@dataclass(frozen=True, eq=False)
class Lineage:
    layers: Sequence[NetLayer]
    reads: Sequence[tuple[Write, ...]]  # by layer, one for each bottom
    readers: Mapping[Write, Sequence[int]]

    def blob(self, write: Write) -> str:
        return self.layers[write.layer].tops[write.top]

    def declared_writes(self) -> Iterator[Write]:
        """The writes that the file declares, without the tops of inserted Split layers."""
        for index, layer in enumerate(self.layers):
            if layer.source is not None:
                yield from (Write(index, top) for top in range(len(layer.message.top)))

    def unseen_before(self, layer: int, seen: Container[Write]) -> tuple[int, ...]:
        """The computing layers between this one and the nearest values that were seen."""
        found: set[int] = set()
        waiting = [layer]
        while waiting:
            for write in self.reads[waiting.pop()]:
                if write not in seen and write.layer not in found:
                    found.add(write.layer)
                    waiting.append(write.layer)
        computing = (i for i in found if self.layers[i].source is not None and self.reads[i])
        return tuple(sorted(computing))


def lineage_of(layers: Sequence[NetLayer]) -> Lineage:
    latest: dict[str, Write] = {}
    reads = []
    for index, layer in enumerate(layers):
        reads.append(tuple(latest[name] for name in layer.bottoms))
        latest.update((name, Write(index, top)) for top, name in enumerate(layer.tops))
    return Lineage(layers, reads, readers_by_write(reads))


def readers_by_write(reads: Iterable[Iterable[Slot | None]]) -> dict[Write, list[int]]:
    """The layers that read each value, from what each layer reads. None is an unknown bottom."""
    readers = defaultdict(list)
    for index, slots in enumerate(reads):
        for slot in filter(None, slots):
            readers[Write(*slot)].append(index)
    return dict(readers)
