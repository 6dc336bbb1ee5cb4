"""A net as Caffe would set it up: filtered, split, wired, and with every shape inferred."""

from dataclasses import dataclass
from itertools import chain
from typing import TypeAlias

from caffe_conformance.files.source import LayerSource, Message
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.finding import Code, Finding
from caffe_conformance.spec.options import NetOptions

# A layer's index in `Net.layers`, and the index of one of its tops or parameter blobs.
Slot: TypeAlias = tuple[int, int]


@dataclass(frozen=True, eq=False)
class NetLayer:
    name: str
    type: str
    kind: LayerType | None  # adjusted for the layer's settings; None if the dialect lacks the type
    bottoms: tuple[str, ...]  # after splitting
    tops: tuple[str, ...]
    bottom_shapes: tuple[InferredShape, ...]
    top_shapes: tuple[InferredShape, ...]
    param_shapes: tuple[InferredShape, ...] | None  # None when even their number is unknown
    loss_weights: tuple[float, ...]  # one for each top
    phase: str  # the layer's own, or else the net's
    message: Message  # the LayerParameter
    source: LayerSource | None  # None for a Split that Caffe inserts
    # For each bottom, the top that it reads, looking through inserted Splits. None if unknown.
    feeds: tuple[Slot | None, ...] = ()
    # For each parameter blob, the earlier blob that it shares. None if the layer owns it.
    shared_params: tuple[Slot | None, ...] = ()
    refused: bool = False  # an error is reported on this layer

    @property
    def label(self) -> str:
        """How messages refer to the layer."""
        return layer_label(self.message)

    @property
    def known_kind(self) -> LayerType:
        """`kind`, for a layer that is known to have loaded."""
        if self.kind is None:
            raise LookupError(f"{self.label} has the unknown type `{self.type}`")
        return self.kind

    def finding(self, code: Code, says: str, fix: str, path: str = "") -> Finding:
        """A finding at one of the layer's fields. `says` follows the layer's name."""
        span = self.source.span_of(path) if self.source else None
        return Finding(code, f"{self.label} {says}", fix, self.name, span)


def layer_label(message: Message) -> str:
    if message.name:
        return f"`{message.name}`"
    return f"an unnamed {message.type} layer" if message.type else "an unnamed layer"


@dataclass(frozen=True, eq=False)
class Net:
    name: str
    options: NetOptions
    layers: tuple[NetLayer, ...]
    outputs: tuple[str, ...]
    memory_bytes: int | None
    ok: bool | None  # would Caffe load it? None when the files cannot tell
    # The source's findings and then set-up's, so the first error is the one that stops Caffe.
    findings: tuple[Finding, ...]
    loads_as: tuple[Dialect, ...] = ()  # for a refused net, the dialects that find no error in it

    def last_shapes(self) -> dict[str, InferredShape]:
        """Each blob's shape after the last layer that writes it."""
        tops = (zip(layer.tops, layer.top_shapes, strict=False) for layer in self.layers)
        return dict(chain.from_iterable(tops))

    def owner_of(self, param: Slot) -> Slot:
        """The parameter blob whose memory this blob uses: itself, unless it is shared."""
        owners = self.layers[param[0]].shared_params
        return (owners[param[1]] if param[1] < len(owners) else None) or param

    def first_named(self) -> dict[str, int]:
        """By name, the index of the first such layer, which is the one that takes its weights."""
        return {layer.name: index for index, layer in reversed(list(enumerate(self.layers)))}
