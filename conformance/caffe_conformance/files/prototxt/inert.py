"""Fields that Caffe refuses, although a net computes the same in float32 without them."""

import re
from collections.abc import Iterable
from enum import StrEnum

from caffe_conformance.files.schema import schema_of
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.text import misspelt


class Inertness(StrEnum):
    """Why a field can be left out. Each value follows the field's name in a sentence."""

    IMPLEMENTATION = "only picks an implementation"
    TRAINING = "concerns only training"
    NARROW_FLOATS = "picks the precision of NVIDIA's fork, where this is the float32 model"
    FIXED_POINT = (
        "makes its fork simulate fixed point, where this is the floating-point model, whose "
        "values differ by the quantisation error"
    )


_OF_NETS_AND_LAYERS = {
    r"(default_)?(debug|cudnn_math_override|conv_algos_override)|eltwise_mem_sharing": (
        Inertness.IMPLEMENTATION
    ),
    r"(default_)?forward_(type|math)": Inertness.NARROW_FLOATS,
    r"(default_)?backward_(type|math)|global_grad_scale(_adaptive)?|reduce_buckets|multinode"
    r"|mn_grad_compress_param": Inertness.TRAINING,
    r"quantize|(net_)?quantization_param": Inertness.FIXED_POINT,
}
# By message, the patterns of names.
_FIELDS = {
    "NetParameter": _OF_NETS_AND_LAYERS,
    "LayerParameter": _OF_NETS_AND_LAYERS,
    "ConvolutionParameter": {
        r"cudnn_convolution_algo_seeker|conv_algos_override|conv_algorithm": (
            Inertness.IMPLEMENTATION
        )
    },
    "DataParameter": {r"(parser_)?threads|(pre)?cache": Inertness.IMPLEMENTATION},
    "DropoutParameter": {r"random_seed": Inertness.TRAINING},
}
# Starting values and learning rates: whatever a fork adds to these blocks is for training.
_TRAINING_BLOCKS = ("FillerParameter", "ParamSpec")


def inertness(types: tuple[str, ...], name: str, dialect: Dialect) -> Inertness | None:
    """For a field that the dialect refuses. `types` are the messages around it, outermost first."""
    if name == "engine":
        return Inertness.IMPLEMENTATION
    if types[-1] in _TRAINING_BLOCKS:
        messages = schema_of(dialect).messages
        # A slip is no fork's field: a misspelt `value`, or a setting inside an unclosed filler.
        is_slip = misspelt(name, messages[types[-1]]) or any(name in messages[x] for x in types[1:])
        return None if is_slip else Inertness.TRAINING
    patterns = _FIELDS.get(types[-1], {})
    return next((why for names, why in patterns.items() if re.fullmatch(names, name)), None)


def blanked(text: str, extents: Iterable[tuple[int, int]]) -> str:
    """With spaces from each start to each end, so that every other field keeps its position."""
    parts, done = [], 0
    for start, end in extents:
        parts += [text[done:start], re.sub(r"[^\n]", " ", text[start:end])]
        done = end
    return "".join((*parts, text[done:]))
