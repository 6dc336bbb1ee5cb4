"""A partly generated net, and its prototxt in each style."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from caffe_conformance.files.schema import message_class
from caffe_conformance.probes.fuzz.nets.recipe import DrawnBlob, Fields, Plan, dims, quoted, text_of
from caffe_conformance.probes.fuzz.nets.values import Fill
from caffe_conformance.spec.contract import DataShapes, ShapesRequest
from caffe_conformance.spec.dialects import Dialect


class Style(StrEnum):
    CURRENT = "Input layers"
    NET_INPUTS = "net-level inputs"
    V1 = "V1 layers"


@dataclass(frozen=True, eq=False)
class Part:
    """One layer, with the inputs that were added for it."""

    type: str
    name: str
    tops: tuple[str, ...]
    fields: Fields
    plan: Plan
    inputs: tuple[tuple[DrawnBlob, Fill], ...]
    seed: int  # of its inputs and weights


@dataclass(frozen=True, eq=False)
class DraftNet:
    dialect: Dialect
    style: Style
    phase: str
    stages: tuple[str, ...]
    level: int
    types: tuple[str, ...]  # the layer types that may be added
    parts: tuple[Part, ...] = field(default=())

    def request(self) -> ShapesRequest:
        return ShapesRequest(
            prototxt="".join(f"{line}\n" for line in self._lines()),
            phase=self.phase,
            data_shapes=self._data_shapes(),
            dialect=self.dialect.name,
            stages=self.stages,
            level=self.level,
        )

    def _data_shapes(self) -> DataShapes:
        return {
            part.name: {part.tops[top]: shape for top, shape in sample.items()}
            if isinstance(sample, Mapping)
            else sample
            for part in self.parts
            if (sample := part.plan.sample) is not None
        }

    def _lines(self) -> list[str]:
        inputs = [blob for part in self.parts for blob, _ in part.inputs]
        if self.style is Style.CURRENT:
            layers = [*map(_input_layer, inputs), *(part.fields for part in self.parts)]
            return [text_of({"layer": layer}) for layer in layers]
        as_dims = all(blob.rank == 4 for blob in inputs)
        declared: list[Fields] = [
            {"input": quoted(blob.name)}
            | ({"input_dim": list(blob.shape)} if as_dims else {"input_shape": dims(blob.shape)})
            for blob in inputs
        ]
        for part in self.parts:
            if self.style is Style.V1:
                declared.append(
                    {"layers": part.fields | {"type": v1_name(part.type, self.dialect)}}
                )
            else:
                declared.append({"layer": part.fields})
        return list(map(text_of, declared))


def _input_layer(blob: DrawnBlob) -> Fields:
    name = quoted(blob.name)
    shape = {"shape": dims(blob.shape)}
    return {"name": name, "type": quoted("Input"), "top": name, "input_param": shape}


@cache
def v1_name(layer_type: str, dialect: Dialect) -> str | None:
    names = message_class("V1LayerParameter", dialect).LayerType.keys()
    wanted = layer_type.replace("WithLoss", "Loss").upper()
    return next((name for name in names if name.replace("_", "") == wanted), None)
