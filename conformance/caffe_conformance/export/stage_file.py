"""The file beside a static model, from which its caller computes the stage that was left out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

import numpy as np

from caffe_conformance.export.converter.graph import ConvertedGraph
from caffe_conformance.export.static import OmittedStage
from caffe_conformance.files.output_kinds import OutputKind
from caffe_conformance.files.source import Message
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.contract import Array, Shape

_FORMAT_NUMBER = 1
_START = b'{\n  "producer": "caffe-conformance"'


def _is_stage_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_START)) == _START


STAGE_FILE = OutputKind("the stage file of an exported model", _is_stage_file)


def stage_path(model: Path) -> Path:
    """Beside the file that the model's name stands for, as external data is."""
    target = model.resolve() if model.is_symlink() else model
    return target.with_name(f"{target.name.removesuffix('.onnx')}.stage.json")


def stage_text(
    stage: OmittedStage,
    model: LoadedNet,
    constants: Sequence[str],
    graph: ConvertedGraph,
    metadata: Mapping[str, str],
) -> str:
    """The constants are the reference's own values, so they need no proof."""
    blank = {name: np.zeros(cast("Shape", shape), "f") for name, shape in model.inputs.items()}
    values = model.forward(blank, constants) if constants else {}
    head = {
        "producer": "caffe-conformance",
        "format": _FORMAT_NUMBER,
        "metadata": dict(metadata),
        "layers": [described(layer, graph.output_names) for layer in stage.layers],
    }
    # The numbers go on one line, after all that a person would read.
    numbers = json.dumps({name: _shortest(values[name]) for name in constants})
    return f'{json.dumps(head, indent=2)[:-2]},\n  "constants": {numbers}\n}}\n'


def described(layer: NetLayer, output_names: Mapping[str, str]) -> dict[str, Any]:
    kind, settings = layer.known_kind, {}
    if kind.full_settings:
        settings = asdict(kind.full_settings(layer.message, layer.phase))
    elif kind.blocks:
        settings = _settings(getattr(layer.message, kind.blocks[0]))
    return {
        "name": layer.name,
        "type": layer.type,
        "bottoms": [output_names.get(blob, blob) for blob in layer.message.bottom],
        "tops": list(layer.message.top),
        "settings": settings,
    }


def _settings(block: Message) -> dict[str, Any]:
    """Every field. One that is not written has its default, or is None if it has none."""
    settings: dict[str, Any] = {}
    for field in block.DESCRIPTOR.fields:
        value = getattr(block, field.name)
        if isinstance(value, Sequence) and not isinstance(value, str):
            settings[field.name] = [_plain(field, each) for each in value]
        elif block.HasField(field.name) or field.has_default_value or field.message_type:
            settings[field.name] = _plain(field, value)
        else:
            settings[field.name] = None
    return settings


def _plain(field: Any, value: Any) -> Any:
    if field.message_type:
        return _settings(value)
    if field.enum_type:
        return field.enum_type.values_by_number[value].name
    return _shortest(np.array(value, np.float32)) if isinstance(value, float) else value


def _shortest(values: Array) -> Any:
    """Numbers with the fewest digits that give the same float32."""
    return values.astype(str).astype(np.float64).tolist()
