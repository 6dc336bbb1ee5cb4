"""A net as its file declares it: parsed and upgraded, but not yet filtered or set up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from caffe_conformance.spec.findings.finding import Finding, Span

# Message classes are made from the schema at run time, so their fields have no static types.
Message: TypeAlias = Any


@dataclass(frozen=True, eq=False)
class LayerSource:
    message: Message  # a LayerParameter
    span: Span | None = None
    # By dotted path, with `[i]` on repeated fields: `bottom[1]`, `pooling_param.stride`.
    field_spans: Mapping[str, Span] = field(default_factory=dict)
    # Dotted paths that the file sets and the dialect cannot read. Each has its finding already.
    unparsed_fields: tuple[str, ...] = ()

    @property
    def is_upgraded_input(self) -> bool:
        """Whether Caffe's upgrade made this Input layer from the net's `input` fields."""
        return self.message.type == "Input" and "type" not in self.field_spans

    def span_of(self, path: str) -> Span | None:
        """Where the field is written, or else the nearest block around it."""
        while path:
            if span := self.field_spans.get(path) or self.field_spans.get(f"{path}[0]"):
                return span
            path = path.rpartition(".")[0]
        return self.span


@dataclass(frozen=True)
class InertField:
    """A field that Caffe refuses, and that the net can run without."""

    path: str  # dotted, from the top of the file
    layer: str | None
    written: str  # such as `engine: MKL2017`; for a block, its name
    reason: str  # follows "it" in a sentence
    span: Span
    extent: tuple[int, int]  # where it starts and ends in the text


@dataclass(frozen=True, eq=False)
class NetSource:
    message: Message  # a NetParameter, for its own fields; `layers` has the layers
    layers: tuple[LayerSource, ...]
    findings: tuple[Finding, ...] = ()
    text: str = ""  # empty for a net that was read from a caffemodel
    inert_fields: tuple[InertField, ...] = ()
