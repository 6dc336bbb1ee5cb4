"""The choices that decide which net a file describes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from caffe_conformance.spec.contract import DataShapes
from caffe_conformance.spec.dialects import Dialect


@dataclass(frozen=True)
class NetOptions:
    dialect: Dialect
    phase: str = "TEST"
    stages: tuple[str, ...] = ()
    level: int = 0
    data_shapes: DataShapes = field(default_factory=dict)
    # By blob name: a whole shape for a top of an input, data, Python or unknown layer.
    input_shapes: Mapping[str, Sequence[int]] = field(default_factory=dict)
