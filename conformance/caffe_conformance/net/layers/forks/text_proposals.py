"""CTPN's proposal layer, a Python layer that is known by its module and class."""

import re
from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.caffe import sources
from caffe_conformance.net.layers.forks import proposals
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.shape_rule import Shapes
from caffe_conformance.net.layers.sizes import Dims, exceeds, shapes_differ
from caffe_conformance.spec.contract import Rejected
from caffe_conformance.spec.dialects import Dialect

_MODULE, _CLASS = ".layers.text_proposal_layer", "ProposalLayer"
_STRIDE = re.compile(r"""\s*(['"]?)feat_stride\1 *: +([1-9]\d{0,5})\s*""")
_HEIGHTS = (11, 16, 23, 33, 48, 68, 97, 139, 198, 283)
# The first and last row of each anchor at the first position, truncated as the module does it.
ANCHOR_ROWS = tuple((int(7.5 - height // 2), int(7.5 + height // 2)) for height in _HEIGHTS)
LAST_COLUMN = 15  # of every anchor there; the first is 0


def stride_of(message: Message) -> int:
    """0 unless the layer names CTPN's class, and gives it only the setting that it reads."""
    settings = message.python_param
    stated = _STRIDE.fullmatch(settings.param_str)
    is_named = f".{settings.module}".endswith(_MODULE) and settings.layer == _CLASS
    return int(stated[2]) if is_named and stated else 0


def require_fit(scores: Dims, offsets: Dims, info: Dims) -> None:
    """Set-up does not look at the bottoms."""
    wanted = (1, 2 * len(ANCHOR_ROWS), *(*scores, None, None, None, None)[2:4])
    if shapes_differ(scores, wanted) or shapes_differ(offsets, wanted):
        says = f"it needs scores and offsets for one picture, each with {wanted[1]} channels"
        raise Rejected(says, reason="shape")
    if len(info) != 2 or exceeds(2, info[1]):
        raise Rejected("it needs a row of the picture's height and width", reason="shape")


def _if_text_proposal(kind: LayerType, message: Message, _: Dialect) -> LayerType:
    return kind if stride_of(message) else sources.PYTHON


PYTHON = replace(
    proposals.PYTHON,
    rule=lambda _: Shapes(((1, 4), (1, 1, 1, 1))),
    tops=(2, 2),
    adjust=_if_text_proposal,
    proposes_regions=None,  # it gives every anchor, in a fixed order
)
