"""The record that holds all that is known of a layer type without running it."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.affine import AffineRule
from caffe_conformance.net.layers.shape_rule import ShapeRule
from caffe_conformance.spec.dialects import Dialect

ANY = sys.maxsize
NONE, SOME = (0, 0), (1, ANY)


class InPlace(Enum):
    """What happens if the first top is the first bottom, and keeps its shape."""

    SAFE = auto()
    UNSAFE = auto()  # the layer overwrites values that it has yet to read
    UNDEFINED = auto()  # the same, and the result is not one that the reference reproduces


class BottomRole(Enum):
    """What a bottom must hold to be valid."""

    VALUES = auto()
    LABELS = auto()  # class numbers for the scores in the first bottom
    FLAGS = auto()  # 0 or 1
    POSITIVE = auto()
    PROBABILITIES = auto()
    SAMPLE_INDICES = auto()  # positions on the first bottom's first axis
    TABLE_INDICES = auto()  # positions on the first parameter blob's first axis
    REGIONS = auto()  # rows of image number, x1, y1, x2, y2
    PRIORS = auto()  # a channel of boxes that have a width and height, then a channel of variances
    IMAGE_INFO = auto()  # the picture's height and width, and the factor by which it was resized
    POOLING_MASK = auto()  # flat positions in one plane of the top


class ParamRole(Enum):
    WEIGHTS = auto()
    BIAS = auto()
    TABLE = auto()
    SCALE = auto()
    SLOPE = auto()
    MEAN = auto()
    VARIANCE = auto()
    FACTOR = auto()  # the stored mean and variance are divided by this value


@dataclass(frozen=True, eq=False)
class RegionSettings:
    """Where a layer that proposes regions keeps its limits."""

    read: Callable[[Message, str], Any]  # for a layer and its phase, a `Proposing`
    write: Callable[[Message, str, float], None]  # sets the limit that has this name in the layer
    names: Mapping[str, str]  # of the limits that the layer obeys, by their fields in `Proposing`


@dataclass(frozen=True)
class LayerType:
    name: str
    rule: ShapeRule
    blocks: tuple[str, ...] = ()  # the blocks of settings that the type reads, its own first
    bottoms: tuple[int, int] = (1, 1)  # the fewest and the most
    tops: tuple[int, int] = (1, 1)
    dialects: tuple[str, ...] | None = None  # the base dialects that have the type; None for all
    extension: str | None = None  # the extension that defines the type; the registry sets this
    # Returns the record for one layer, where settings or the dialect change a trait.
    adjust: Callable[["LayerType", Message, Dialect], "LayerType"] | None = None
    engine: str | None = None  # the block whose `engine` the type obeys
    learns: bool = False  # may create parameter blobs
    # Its fork loads stored blobs of any shape that has the right size, and needs no last blob.
    loads_loosely: bool = False
    is_loss: bool = False  # gets a top if it names none
    default_loss_weight: float = 1.0  # of a loss's first top
    is_metric: bool = False  # it scores the net's results, as Accuracy does
    is_sink: bool = False  # it saves or discards its bottoms
    is_data: bool = False  # its shapes depend on a data source
    keeps_shape: bool = False  # whatever its settings, its top is shaped like its first bottom
    keeps_rank: bool = False  # a fork's type whose top has as many axes as its largest bottom
    keeps_positions: bool = False  # each pixel stays in its place, though the shape may change
    size_depends_on_data: bool = False  # a forward pass may resize its tops
    resized_axis: int | None = None  # the one axis that it may resize; None if it may be any
    resized_rank: int | None = None  # a forward pass leaves its tops only this many axes
    has_batch_axis: bool = True  # false if one top serves the whole batch
    reads_sequences: bool = False  # axis 0 of what it reads is time, and axis 1 the batch
    holds_detections: bool = False  # its top has a row for each box, as DetectionOutput's has
    proposes_regions: RegionSettings | None = None  # its top has a row for each, the best first
    # For a layer and its phase: a record of its settings, if its block does not hold them all.
    full_settings: Callable[[Message, str], Any] | None = None
    gives_positions: bool = False  # its top holds indices, which every runtime gives exactly
    gives_probabilities: bool = False
    convolves: bool = False  # it reads `convolution_param` as Convolution does
    is_transposed: bool = False  # a convolution whose window slides over its top
    in_place: InPlace = InPlace.SAFE
    shares_memory: bool = False  # its tops point at its bottom's memory
    copies_values: bool = False  # its tops hold its bottoms' values, unchanged
    is_linear: bool = False  # scaling its parameters scales its top
    fusable: bool = False  # runtimes may merge it into the layer before
    channel_affine: AffineRule | None = None  # with it, the layer can be folded into a convolution
    is_approximated: bool = False  # runtimes compute it through exp(x) + 1 or a polynomial
    is_intermediate: bool = False  # exists only to change values for later layers
    finds_offsets: bool = False  # a Crop whose offsets come from the layers before it
    adds_windows: bool = False  # a Pooling that may have one more window on each axis
    has_gradient: bool = True
    bottom_roles: tuple[BottomRole, ...] = ()
    param_roles: tuple[ParamRole, ...] = ()
    bottoms_fix: str = ""  # the advice for a wrong number of bottoms
    tops_fix: str = ""
    stock_form: str = ""  # for a fork's type, the advice on stock layers that compute the same
    needs_user_code: bool = False  # a Python layer whose class the user has not supplied
    # A user's own type brings its forward function, and perhaps its ONNX converter.
    function: Callable[[Any], Any] | None = None
    onnx: Callable[[Any], Any] | None = None

    def bottom_role(self, index: int) -> BottomRole:
        return self.bottom_roles[index] if index < len(self.bottom_roles) else BottomRole.VALUES


WEIGHTS_AND_BIAS = (ParamRole.WEIGHTS, ParamRole.BIAS)


def same_shape_type(name: str, rule: ShapeRule, *blocks: str, **traits: Any) -> LayerType:
    return LayerType(name, rule, blocks, keeps_shape=True, **traits)


def loss_type(name: str, rule: ShapeRule, *blocks: str, **traits: Any) -> LayerType:
    return replace(LayerType(name, rule, (*blocks, "loss_param"), (2, 2), is_loss=True), **traits)


def data_type(name: str, rule: ShapeRule, *blocks: str, **traits: Any) -> LayerType:
    return LayerType(name, rule, (*blocks, "transform_param"), NONE, is_data=True, **traits)
