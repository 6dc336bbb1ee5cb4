"""Reading what a case asks: the request of each suite."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from caffe_conformance.files.access import read_text
from caffe_conformance.harness.library.arrays import MOST_ELEMENTS, Recipe, read_array
from caffe_conformance.harness.library.node import Fields, YamlNode
from caffe_conformance.harness.library.schema import PROTOTXT_KEYS
from caffe_conformance.harness.library.yaml_reader import MOST_BYTES
from caffe_conformance.spec.contract import (
    PHASES,
    AccuracyRequest,
    ForwardRequest,
    Request,
    Shape,
    ShapesRequest,
    Suite,
)
from caffe_conformance.spec.text import counted


@dataclass(frozen=True, eq=False)
class Inputs:
    request: Callable[[str], Request]
    fingerprint: str
    samples: int = 0  # the number of labels, in the accuracy suite


def read_inputs(suite: Suite, fields: Fields, expected_blobs: Sequence[str]) -> Inputs:
    if suite is Suite.ACCURACY:
        return _accuracy(fields)
    if suite is Suite.LAYERS:
        return _forward(fields, expected_blobs)
    net = _net(fields)
    return Inputs(lambda dialect: ShapesRequest(**net, dialect=dialect), repr(net))


def read_names(fields: Fields, key: str) -> tuple[str, ...]:
    return tuple(item.text() for item in fields[key].names()) if key in fields else ()


def _accuracy(fields: Fields) -> Inputs:
    scores, labels = read_array(fields["scores"]), read_array(fields["labels"])
    _limit_elements([scores, labels], fields["scores"])
    settings: dict[str, Any] = {
        "top_k": fields["top_k"].integer(0, 2**32 - 1) if "top_k" in fields else 1,
        "axis": fields["axis"].integer() if "axis" in fields else 1,
        "ignore_label": fields["ignore_label"].integer() if "ignore_label" in fields else None,
        "per_class": "per_class" in fields and fields["per_class"].flag(),
    }

    def request(dialect: str) -> AccuracyRequest:
        return AccuracyRequest(scores.build(), labels.build(), **settings, dialect=dialect)

    return Inputs(request, repr((scores.fingerprint, labels.fingerprint, settings)), labels.size)


def _forward(fields: Fields, expected_blobs: Sequence[str]) -> Inputs:
    net = _net(fields)
    inputs = {name: read_array(node) for name, node in _entries(fields, "inputs").items()}
    weights = {
        layer: [read_array(blob) for blob in node.items()]
        for layer, node in _entries(fields, "weights").items()
    }
    arrays = [*inputs.values(), *(blob for blobs in weights.values() for blob in blobs)]
    _limit_elements(arrays, fields["prototxt"])
    outputs = read_names(fields, "outputs") or tuple(expected_blobs)
    for name in expected_blobs:
        if name not in outputs:
            raise fields["outputs"].error(f"`{name}` is expected, so `outputs` must name it")

    def request(dialect: str) -> ForwardRequest:
        return ForwardRequest(
            **net,
            dialect=dialect,
            weights={layer: [blob.build() for blob in blobs] for layer, blobs in weights.items()},
            inputs={name: recipe.build() for name, recipe in inputs.items()},
            outputs=outputs or None,
        )

    contents = (
        sorted((name, recipe.fingerprint) for name, recipe in inputs.items()),
        sorted((layer, [blob.fingerprint for blob in blobs]) for layer, blobs in weights.items()),
    )
    return Inputs(request, repr((net, contents)))


def _net(fields: Fields) -> dict[str, Any]:
    shapes = _entries(fields, "data_shapes")
    return {
        "prototxt": _prototxt(fields["prototxt"]),
        "phase": fields["phase"].choice("phase", PHASES) if "phase" in fields else "TEST",
        "stages": read_names(fields, "stages"),
        "level": fields["level"].integer() if "level" in fields else 0,
        "data_shapes": {layer: _data_shape(shapes[layer]) for layer in sorted(shapes)},
    }


def _data_shape(node: YamlNode) -> Shape | dict[str, Shape]:
    def sample(shape: YamlNode) -> Shape:
        return tuple(item.integer(least=0) for item in shape.items())

    if isinstance(node.value, dict):
        return {top: sample(node.value[top]) for top in sorted(node.value)}
    return sample(node)


def _prototxt(node: YamlNode) -> str:
    if not isinstance(node.value, dict):
        return node.text()
    fields = node.fields(PROTOTXT_KEYS, required=["file"])
    text = read_text(fields["file"].file(), MOST_BYTES).replace("\r\n", "\n")
    for old, new in _entries(fields, "replace").items():
        if (found := text.count(old)) != 1:
            raise new.error(f"the text to replace occurs {counted(found, 'time')}, not once")
        text = text.replace(old, new.text())
    return f"{text}\n{fields['append'].text()}" if "append" in fields else text


def _entries(fields: Fields, key: str) -> Mapping[str, YamlNode]:
    return fields[key].entries() if key in fields else {}


def _limit_elements(arrays: Iterable[Recipe], node: YamlNode) -> None:
    if sum(array.size for array in arrays) > MOST_ELEMENTS:
        raise node.error(f"the case's arrays pass the limit of {MOST_ELEMENTS:,} elements in all")
