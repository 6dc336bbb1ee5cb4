"""The reference forward pass beside real Caffe's, on ResNet-50 with random weights."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.tables import print_times
from benchmarks.timing import Disagreement, Settings, Target, best_seconds, time_in_caffe
from caffe_conformance import api
from caffe_conformance.cli.output import print_notice
from caffe_conformance.formats.caffemodel import to_caffemodel
from caffe_conformance.harness.registry import load_backend
from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Array, Blobs, ForwardRequest, LayerRow, ShapesRequest

_INPUT_SHAPE = [1, 3, 224, 224]
_STAGES = ((3, 64), (4, 128), (6, 256), (3, 512))  # blocks, and their inner channels
_OUTPUT = "scores"
_TOLERANCE = 2e-3
_MOST_TIMES_CAFFE = 2


def measure(settings: Settings) -> list[Target]:
    print_notice("timing ResNet-50")
    seconds = measure_forward(api.forward, settings.seconds)
    print_times(list(seconds), {"ResNet-50, batch 1": seconds})
    return list(targets_of(seconds))


def measure_forward(forward: Callable[..., Blobs], budget: float) -> dict[str, float]:
    """Seconds, by what was timed. `forward` is the public function, which starts from files."""
    prototxt = "\n".join(_resnet_50())
    random = np.random.default_rng(0)
    rows = layer_table(ShapesRequest(prototxt=prototxt))
    weights = {row.name: _weights(row, random) for row in rows if row.param_shapes}
    inputs = {"data": random.standard_normal(_INPUT_SHAPE, np.float32)}
    request = ForwardRequest(prototxt=prototxt, weights=weights, inputs=inputs)
    reference: Any = load_backend("reference")
    with tempfile.TemporaryDirectory() as folder:
        net, caffemodel = Path(folder, "net.prototxt"), Path(folder, "net.caffemodel")
        net.write_text(prototxt)
        caffemodel.write_bytes(to_caffemodel(weights))
        calls: dict[str, Callable[[], Blobs]] = {
            "reference": lambda: reference.forward(request),
            "cc.forward": lambda: forward(net, caffemodel, inputs),
        }
        answers = [call()[_OUTPUT] for call in calls.values()]
        seconds = best_seconds(calls, budget)
        if caffe := time_in_caffe(prototxt, inputs, _OUTPUT, caffemodel):
            seconds["caffe"] = caffe[0]
            answers.append(caffe[1])
    if not all(np.allclose(each, answers[-1], _TOLERANCE, _TOLERANCE) for each in answers):
        raise Disagreement(f"ResNet-50's scores differ between {', '.join(seconds)}")
    return seconds


def targets_of(seconds: Mapping[str, float]) -> Iterator[Target]:
    if "caffe" in seconds:
        for name in ("reference", "cc.forward"):
            ratio = seconds[name] / seconds["caffe"]
            yield Target(f"ResNet-50: {name} / caffe", ratio, _MOST_TIMES_CAFFE)


def _weights(row: LayerRow, random: np.random.Generator) -> list[Array]:
    """Values that keep the activations near 1 all the way down."""
    if row.type in ("BatchNorm", "Scale"):
        constants = (0, 1, 1) if row.type == "BatchNorm" else (0.9, 0.01)
        pairs = zip(row.param_shapes, constants, strict=True)
        return [np.full(shape, value, np.float32) for shape, value in pairs]
    (shape,) = row.param_shapes
    return [random.standard_normal(shape, np.float32) / float(np.prod(shape[1:])) ** 0.5]


def _resnet_50() -> Iterator[str]:
    yield _layer("data", "Input", [], f"input_param {{ shape {{ dim: {_INPUT_SHAPE} }} }}")
    yield from _convolution("stem", "data", 64, 7, 2)
    yield _layer("pool", "Pooling", ["stem"], "pooling_param { kernel_size: 3 stride: 2 }")
    blob = "pool"
    for stage, (block_count, channels) in enumerate(_STAGES):
        for block in range(block_count):
            name, shortcut = f"s{stage}b{block}", blob
            stride = 2 if stage and not block else 1
            if not block:
                shortcut = f"{name}p"
                yield from _convolution(shortcut, blob, 4 * channels, 1, stride, relu=False)
            yield from _convolution(f"{name}a", blob, channels, 1, stride)
            yield from _convolution(f"{name}b", f"{name}a", channels, 3, 1)
            yield from _convolution(f"{name}c", f"{name}b", 4 * channels, 1, 1, relu=False)
            yield _layer(name, "Eltwise", [shortcut, f"{name}c"])
            yield _in_place(name, "ReLU")
            blob = name
    yield _layer("mean", "Pooling", [blob], "pooling_param { pool: AVE global_pooling: true }")
    dense = "inner_product_param { num_output: 1000 bias_term: false }"
    yield _layer(_OUTPUT, "InnerProduct", ["mean"], dense)
    yield _layer("prob", "Softmax", [_OUTPUT])


def _convolution(
    name: str, bottom: str, channels: int, kernel: int, stride: int, *, relu: bool = True
) -> Iterator[str]:
    window = f"kernel_size: {kernel} stride: {stride} pad: {kernel // 2}"
    settings = f"convolution_param {{ num_output: {channels} {window} bias_term: false }}"
    yield _layer(name, "Convolution", [bottom], settings)
    yield _in_place(name, "BatchNorm")
    yield _in_place(name, "Scale", "scale_param { bias_term: true }")
    if relu:
        yield _in_place(name, "ReLU")


def _in_place(blob: str, kind: str, settings: str = "") -> str:
    return _layer(f"{blob}/{kind}", kind, [blob], settings, top=blob)


def _layer(name: str, kind: str, bottoms: list[str], settings: str = "", top: str = "") -> str:
    wiring = "".join(f'bottom: "{bottom}" ' for bottom in bottoms) + f'top: "{top or name}"'
    return f'layer {{ name: "{name}" type: "{kind}" {wiring} {settings} }}'
