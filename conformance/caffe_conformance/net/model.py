"""A net as Caffe would set it up: filtered, split, wired, and with every shape inferred."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from caffe_conformance.net.findings import Finding
from caffe_conformance.net.source import LayerSource, Message
from caffe_conformance.spec.contract import DataShapes
from caffe_conformance.spec.dialects import Dialect

# None is a size, or a whole shape, that the files do not fix.
Dim: TypeAlias = int | None
InferredShape: TypeAlias = tuple[Dim, ...] | None


@dataclass(frozen=True)
class NetOptions:
    dialect: Dialect
    phase: str = "TEST"
    stages: tuple[str, ...] = ()
    level: int = 0
    data_shapes: DataShapes = field(default_factory=dict)
    # By blob name: a whole shape to use in place of the one that an Input layer declares.
    input_shapes: Mapping[str, Sequence[int]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    type: str
    bottoms: tuple[str, ...]  # after splitting
    tops: tuple[str, ...]
    bottom_shapes: tuple[InferredShape, ...]
    top_shapes: tuple[InferredShape, ...]
    param_shapes: tuple[InferredShape, ...] | None  # None when even their number is unknown
    loss_weights: tuple[float, ...]  # one for each top
    phase: str  # the layer's own, or else the net's
    message: Message  # the LayerParameter
    source: LayerSource | None  # None for a Split that Caffe inserts


@dataclass(frozen=True, eq=False)
class Net:
    name: str
    options: NetOptions
    layers: tuple[Layer, ...]
    outputs: tuple[str, ...]
    memory_bytes: int | None
    ok: bool | None  # would Caffe load it? None when the files cannot tell
    # The source's findings and then set-up's, so the first error is the one that stops Caffe.
    findings: tuple[Finding, ...]
