"""Who writes each value in a net, and who reads it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caffe_conformance.net.model import Layer


class Write(NamedTuple):
    """One top of one layer. A blob has a write for each in-place layer that it goes through."""

    layer: int
    top: int


@dataclass(frozen=True, eq=False)
class Lineage:
    layers: Sequence[Layer]
    reads: Sequence[tuple[Write, ...]]  # by layer, one for each bottom
    readers: Mapping[Write, Sequence[int]]

    def blob(self, write: Write) -> str:
        return self.layers[write.layer].tops[write.top]

    def declared_writes(self) -> Iterator[Write]:
        """Those that the file asks for, so not the tops of inserted Split layers."""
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


def lineage_of(layers: Sequence[Layer]) -> Lineage:
    latest: dict[str, Write] = {}
    reads = []
    readers = defaultdict(list)
    for index, layer in enumerate(layers):
        reads.append(tuple(latest[name] for name in layer.bottoms))
        for write in reads[-1]:
            readers[write].append(index)
        latest.update((name, Write(index, top)) for top, name in enumerate(layer.tops))
    return Lineage(layers, reads, dict(readers))
