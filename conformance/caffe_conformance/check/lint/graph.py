"""A built net, indexed for looking up and down its connections."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from caffe_conformance.check.lint.constants import ConstantBlob, constants_of
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.dataflow import readers_by_write
from caffe_conformance.net.model import Net, NetLayer, Slot


@dataclass(frozen=True, eq=False)
class LintedNet:
    net: Net
    source: NetSource
    # Only layers that are written in the file and have no errors get warnings.
    sound_layers: tuple[NetLayer, ...]
    positions: Mapping[NetLayer, int]
    readers: Mapping[Slot | None, Sequence[NetLayer]]
    constants: Mapping[Slot | None, ConstantBlob]

    @staticmethod
    def of(net: Net, source: NetSource) -> "LintedNet":
        # `feeds` looks through the inserted Splits, so they do not count as readers.
        by_write = readers_by_write(layer.feeds if layer.source else () for layer in net.layers)
        readers: dict[Slot | None, list[NetLayer]] = {
            write: [net.layers[index] for index in indices] for write, indices in by_write.items()
        }
        sound = tuple(layer for layer in net.layers if layer.source and not layer.refused)
        positions = {layer: index for index, layer in enumerate(net.layers)}
        return LintedNet(net, source, sound, positions, readers, constants_of(net.layers))

    def producer(self, layer: NetLayer, bottom: int = 0) -> NetLayer | None:
        feed = layer.feeds[bottom]
        return self.net.layers[feed[0]] if feed else None

    def origins(self, layer: NetLayer, bottom: int) -> Iterator[NetLayer]:
        """The layers that compute a bottom's values, looking through layers that only copy."""
        waiting, seen = [layer.feeds[bottom]], set()
        while waiting:
            if (feed := waiting.pop()) and feed[0] not in seen:
                seen.add(feed[0])
                producer = self.net.layers[feed[0]]
                if producer.kind and producer.kind.copies_values:
                    waiting += reversed(producer.feeds)
                else:
                    yield producer

    def readers_of(self, layer: NetLayer, top: int = 0) -> Sequence[NetLayer]:
        return self.readers.get((self.positions[layer], top), ())

    def fellow_readers(self, layer: NetLayer, bottom: int) -> Sequence[NetLayer]:
        """Every layer that reads the same values as this bottom, in order, itself included."""
        return self.readers.get(layer.feeds[bottom], ())
