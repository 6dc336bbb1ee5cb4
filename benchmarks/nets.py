"""Well-known architectures, generated here with random weights, for the benchmarks to share."""

import math
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import numpy as np

from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Array, LayerRow, Shape, ShapesRequest

# Every classifier reads `data` of this shape, and ends with `scores` and their Softmax, `prob`.
INPUT_SHAPE = (1, 3, 224, 224)
SCORES = "scores"
SUPER_RESOLUTION = "FSRCNN"  # few weights, and large blobs
_LUMINANCE_SHAPE = (1, 1, 360, 480)

_RESNET_STAGES = ((3, 64), (4, 128), (6, 256), (3, 512))  # blocks, and their inner channels
_VGG_STAGES = ((2, 64), (2, 128), (3, 256), (3, 512), (3, 512))  # convolutions, and channels
# Blocks, their channels, and the first block's stride.
_MOBILENET_STAGES = ((2, 24, 2), (3, 32, 2), (4, 64, 2), (3, 96, 1), (3, 160, 2), (1, 320, 1))
_MOBILENET_EXPANSION = 6


def write_net(name: str, folder: Path) -> tuple[Path, Path]:
    """The prototxt and the caffemodel of one of CLASSIFIERS, or of SUPER_RESOLUTION."""
    net, caffemodel = folder / f"{name}.prototxt", folder / f"{name}.caffemodel"
    net.write_text(prototxt := prototxt_of(name))
    caffemodel.write_bytes(to_caffemodel(random_weights(prototxt)))
    return net, caffemodel


def prototxt_of(name: str) -> str:
    if name == SUPER_RESOLUTION:
        return "\n".join((_input(_LUMINANCE_SHAPE), *_fsrcnn()))
    layers = (_input(INPUT_SHAPE), *CLASSIFIERS[name](), _layer("prob", "Softmax", [SCORES]))
    return "\n".join(layers)


def random_weights(prototxt: str) -> dict[str, list[Array]]:
    random = np.random.default_rng(0)
    rows = layer_table(ShapesRequest(prototxt=prototxt))
    return {row.name: _weights(row, random) for row in rows if row.param_shapes}


def _weights(row: LayerRow, random: np.random.Generator) -> list[Array]:
    """Values that keep the activations near 1 all the way down."""
    if row.type in ("BatchNorm", "Scale"):
        constants = (0, 1, 1) if row.type == "BatchNorm" else (0.9, 0.01)
        pairs = zip(row.param_shapes, constants, strict=True)
        return [np.full(shape, value, np.float32) for shape, value in pairs]
    shape, *biases = row.param_shapes
    weights = random.standard_normal(shape, np.float32)
    weights *= math.sqrt((2 if biases else 1) / math.prod(shape[1:]))
    return [weights, *(np.full(each, 0.01, np.float32) for each in biases)]


def _resnet_50() -> Iterator[str]:
    yield from _normalised_convolution("stem", "data", 64, 7, 2)
    yield _layer("pool", "Pooling", ["stem"], "pooling_param { kernel_size: 3 stride: 2 }")
    blob = "pool"
    for stage, (block_count, channels) in enumerate(_RESNET_STAGES):
        for block in range(block_count):
            name, shortcut = f"s{stage}b{block}", blob
            stride = 2 if stage and not block else 1
            if not block:
                shortcut = f"{name}p"
                yield from _normalised_convolution(
                    shortcut, blob, 4 * channels, 1, stride, relu=False
                )
            yield from _normalised_convolution(f"{name}a", blob, channels, 1, stride)
            yield from _normalised_convolution(f"{name}b", f"{name}a", channels, 3, 1)
            yield from _normalised_convolution(
                f"{name}c", f"{name}b", 4 * channels, 1, 1, relu=False
            )
            yield _layer(name, "Eltwise", [shortcut, f"{name}c"])
            yield _in_place(name, "ReLU")
            blob = name
    yield from _pooled_scores(blob)


def _mobilenet_v2() -> Iterator[str]:
    """With ReLU in place of ReLU6, which Caffe lacks."""
    yield from _normalised_convolution("stem", "data", 32, 3, 2)
    yield from _normalised_convolution("first_depthwise", "stem", 32, 3, 1, group=32)
    yield from _normalised_convolution("first", "first_depthwise", 16, 1, 1, relu=False)
    blob, inputs = "first", 16
    for stage, (block_count, channels, first_stride) in enumerate(_MOBILENET_STAGES):
        for block in range(block_count):
            name, wide = f"s{stage}b{block}", inputs * _MOBILENET_EXPANSION
            stride = 1 if block else first_stride
            yield from _normalised_convolution(f"{name}a", blob, wide, 1, 1)
            yield from _normalised_convolution(f"{name}b", f"{name}a", wide, 3, stride, group=wide)
            yield from _normalised_convolution(f"{name}c", f"{name}b", channels, 1, 1, relu=False)
            if block:
                yield _layer(name, "Eltwise", [blob, f"{name}c"])
            blob, inputs = name if block else f"{name}c", channels
    yield from _normalised_convolution("last", blob, 1280, 1, 1)
    yield from _pooled_scores("last")


def _vgg_16() -> Iterator[str]:
    blob = "data"
    for stage, (count, channels) in enumerate(_VGG_STAGES, start=1):
        for name in (f"conv{stage}_{index + 1}" for index in range(count)):
            settings = f"convolution_param {{ num_output: {channels} kernel_size: 3 pad: 1 }}"
            yield _layer(name, "Convolution", [blob], settings)
            yield _in_place(blob := name, "ReLU")
        yield _layer(
            f"pool{stage}", "Pooling", [blob], "pooling_param { kernel_size: 2 stride: 2 }"
        )
        blob = f"pool{stage}"
    for name in ("fc6", "fc7"):
        yield _layer(name, "InnerProduct", [blob], "inner_product_param { num_output: 4096 }")
        yield _in_place(blob := name, "ReLU")
        yield _in_place(name, "Dropout")
    yield _layer(SCORES, "InnerProduct", [blob], "inner_product_param { num_output: 1000 }")


def _fsrcnn() -> Iterator[str]:
    """Doubles a picture's size, with about 24 KB of weights."""
    blob = "data"
    for index, (channels, kernel) in enumerate(((32, 5), (8, 1), (8, 3), (8, 3), (8, 3), (32, 1))):
        window = f"num_output: {channels} kernel_size: {kernel} pad: {kernel // 2}"
        yield _layer(f"conv{index}", "Convolution", [blob], f"convolution_param {{ {window} }}")
        yield _in_place(blob := f"conv{index}", "ReLU", "relu_param { negative_slope: 0.2 }")
    window = "num_output: 1 kernel_size: 9 stride: 2 pad: 4"
    yield _layer("larger", "Deconvolution", [blob], f"convolution_param {{ {window} }}")


def _input(shape: Shape) -> str:
    return _layer("data", "Input", [], f"input_param {{ shape {{ dim: {list(shape)} }} }}")


def _pooled_scores(blob: str) -> Iterator[str]:
    yield _layer("mean", "Pooling", [blob], "pooling_param { pool: AVE global_pooling: true }")
    dense = "inner_product_param { num_output: 1000 bias_term: false }"
    yield _layer(SCORES, "InnerProduct", ["mean"], dense)


def _normalised_convolution(
    name: str,
    bottom: str,
    channels: int,
    kernel: int,
    stride: int,
    *,
    group: int = 1,
    relu: bool = True,
) -> Iterator[str]:
    window = f"kernel_size: {kernel} stride: {stride} pad: {kernel // 2} group: {group}"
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


CLASSIFIERS: Mapping[str, Callable[[], Iterator[str]]] = {
    "ResNet-50": _resnet_50,
    "MobileNet-v2": _mobilenet_v2,
    "VGG-16": _vgg_16,
}
