"""What can still be known of a layer that sets fields which the dialect cannot read."""

import re
from collections.abc import Sequence

from caffe_conformance.files.source import LayerSource
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.spec.text import nearest

# Fields of the forks that choose a precision, an algorithm or a fusion, and never a shape.
_HARMLESS = frozenset(
    {
        "avg_include_pad",
        "backward_math",
        "backward_type",
        "conv_algorithm",
        "conv_algos_override",
        "cudnn_convolution_algo_seeker",
        "cudnn_math_override",
        "debug",
        "engine",
        "forward_math",
        "forward_type",
        "fuse",
        "label_smoothing",
        "multinode",
        "negative_slope",
        "quantization_param",
        "random_seed",
        "relu",
        "torch_pooling",
    }
)


def shape_affecting_fields(unparsed: Sequence[str]) -> list[str]:
    """The unparsed fields that might change the layer's shapes."""
    return [
        path
        for path in unparsed
        if path.rpartition(".")[2] not in _HARMLESS
        and not path.startswith("param[")
        and "filler." not in path
    ]


def may_have_meant(layer: LayerSource | None, *fields: str) -> bool:
    """Whether a field that could not be read misspells one of `fields`, or lies inside one."""
    roots = (re.split(r"[.\[]", path)[0] for path in (layer.unparsed_fields if layer else ()))
    return any(nearest(root, fields) for root in roots)


def without_uncertain_sizes(
    kind: LayerType,
    skipped: Sequence[str],
    tops: tuple[InferredShape, ...],
    params: tuple[InferredShape, ...] | None,
) -> tuple[tuple[InferredShape, ...], tuple[InferredShape, ...] | None]:
    """The shapes of the tops and the parameters, less whatever `skipped` could have changed."""
    params = None if kind.learns else params
    reads_data = kind.is_data and all("data_param." in path for path in skipped)
    if kind.keeps_shape or kind.is_loss or reads_data:
        return tops, params
    if kind.is_data or kind.convolves or "pooling_param" in kind.blocks:
        return tuple(top and (*top[:2], *[None] * (len(top) - 2)) for top in tops), params
    return (None,) * len(tops), params
