"""Every layer type, with its shape rule and the numbers of bottoms and tops that it takes."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace

from caffe_conformance.formats.source import Message
from caffe_conformance.layers.caffe import (
    convolution,
    dense,
    elementwise,
    layout,
    losses,
    normalisation,
    pooling,
    reshaping,
    sources,
)
from caffe_conformance.layers.forks import ssd
from caffe_conformance.layers.shape_rule import RankUnknown, ShapeContext, ShapeRule, Shapes
from caffe_conformance.spec.dialects import DIALECTS, Dialect

ANY = sys.maxsize


@dataclass(frozen=True)
class LayerType:
    rule: ShapeRule
    # The blocks of settings that the type reads, its own first.
    blocks: tuple[str, ...] = ()
    # The fewest and the most.
    bottoms: tuple[int, int] = (1, 1)
    tops: tuple[int, int] = (1, 1)
    learns: bool = False  # may create parameter blobs
    is_loss: bool = False  # gets a top if it names none, and a loss weight of 1
    is_data: bool = False  # its shapes depend on a source that we never open
    keeps_shape: bool = False  # whatever its settings, its top is shaped like its first bottom
    engine: str | None = None  # the block whose `engine` it obeys


def _same(rule: ShapeRule, *blocks: str, engine: bool = False, learns: bool = False) -> LayerType:
    kind = LayerType(rule, blocks, learns=learns, keeps_shape=True)
    return replace(kind, engine=blocks[0]) if engine else kind


def _loss(
    rule: ShapeRule, *blocks: str, bottoms: tuple[int, int] = (2, 2), most_tops: int = 1
) -> LayerType:
    return LayerType(rule, (*blocks, "loss_param"), bottoms, (1, most_tops), is_loss=True)


def _data(rule: ShapeRule, *blocks: str, tops: tuple[int, int]) -> LayerType:
    return LayerType(rule, (*blocks, "transform_param"), (0, 0), tops, is_data=True)


def _python(_: ShapeContext) -> Shapes:
    raise RankUnknown


_NONE, _SOME = (0, 0), (1, ANY)
_CONVOLUTION = ("convolution_param",)

LAYER_TYPES: Mapping[str, LayerType] = {
    # Sources and sinks
    "Input": LayerType(sources.input_, ("input_param",), _NONE, _SOME),
    "DummyData": LayerType(sources.dummy_data, ("dummy_data_param",), _NONE, _SOME),
    "Parameter": LayerType(sources.parameter, ("parameter_param",), _NONE, learns=True),
    "Data": _data(sources.database, "data_param", tops=(1, 2)),
    "HDF5Data": _data(sources.hdf5_data, "hdf5_data_param", tops=_SOME),
    "ImageData": _data(sources.image_data, "image_data_param", tops=(2, 2)),
    "MemoryData": _data(sources.memory_data, "memory_data_param", tops=(2, 2)),
    "WindowData": _data(sources.window_data, "window_data_param", tops=(2, 2)),
    "HDF5Output": LayerType(sources.hdf5_output, ("hdf5_output_param",), (2, 2), _NONE),
    "Silence": LayerType(layout.no_tops, (), _SOME, _NONE),
    "Python": LayerType(_python, ("python_param",), (0, ANY), (0, ANY), learns=True),
    # Windows
    "Convolution": LayerType(
        convolution.convolution, _CONVOLUTION, _SOME, _SOME, learns=True, engine=_CONVOLUTION[0]
    ),
    "Deconvolution": LayerType(convolution.deconvolution, _CONVOLUTION, _SOME, _SOME, learns=True),
    "Im2col": LayerType(convolution.im2col, _CONVOLUTION),
    "Pooling": LayerType(pooling.pooling, ("pooling_param",), tops=(1, 2), engine="pooling_param"),
    "SPP": LayerType(pooling.pyramid_pooling, ("spp_param",)),
    # Dense and recurrent
    "InnerProduct": LayerType(dense.inner_product, ("inner_product_param",), learns=True),
    "Embed": LayerType(dense.embed, ("embed_param",), learns=True),
    "RNN": LayerType(dense.rnn, ("recurrent_param",), (2, 3), learns=True),
    "LSTM": LayerType(dense.lstm, ("recurrent_param",), (2, 3), learns=True),
    "LSTMUnit": LayerType(dense.lstm_unit, (), (3, 3), (2, 2)),
    # Element by element
    "AbsVal": _same(elementwise.absolute_value),
    "BNLL": _same(elementwise.same_shape),
    "Clip": _same(elementwise.same_shape, "clip_param"),
    "Dropout": _same(elementwise.same_shape, "dropout_param"),
    "ELU": _same(elementwise.same_shape, "elu_param"),
    "Exp": _same(elementwise.exponential, "exp_param"),
    "Log": _same(elementwise.logarithm, "log_param"),
    "Power": _same(elementwise.same_shape, "power_param"),
    "PReLU": _same(elementwise.prelu, "prelu_param", learns=True),
    "ReLU": _same(elementwise.same_shape, "relu_param", engine=True),
    "Sigmoid": _same(elementwise.same_shape, "sigmoid_param", engine=True),
    "Swish": _same(elementwise.same_shape, "swish_param"),
    "TanH": _same(elementwise.same_shape, "tanh_param", engine=True),
    "Threshold": _same(elementwise.same_shape, "threshold_param"),
    "Eltwise": replace(_same(elementwise.eltwise, "eltwise_param"), bottoms=(2, ANY)),
    # Normalisation
    "BatchNorm": _same(normalisation.batch_norm, "batch_norm_param", learns=True),
    "Bias": replace(_same(normalisation.bias, "bias_param", learns=True), bottoms=(1, 2)),
    "Scale": replace(_same(normalisation.scale, "scale_param", learns=True), bottoms=(1, 2)),
    "LRN": _same(normalisation.local_response, "lrn_param", engine=True),
    "MVN": LayerType(normalisation.mean_variance, ("mvn_param",)),
    "Softmax": _same(normalisation.softmax, "softmax_param", engine=True),
    # Layout
    "ArgMax": LayerType(layout.argmax, ("argmax_param",)),
    "BatchReindex": LayerType(layout.batch_reindex, (), (2, 2)),
    "Concat": LayerType(layout.concat, ("concat_param",), _SOME),
    "Crop": LayerType(layout.crop, ("crop_param",), (2, 2)),
    "Filter": LayerType(layout.filter_, (), (2, ANY), _SOME),
    "Flatten": LayerType(reshaping.flatten, ("flatten_param",)),
    "Reduction": LayerType(layout.reduction, ("reduction_param",)),
    "Reshape": LayerType(reshaping.reshape, ("reshape_param",)),
    "Slice": LayerType(layout.slice_, ("slice_param",), tops=_SOME),
    "Split": LayerType(layout.split, tops=_SOME),
    "Tile": LayerType(layout.tile, ("tile_param",)),
    # Scores
    "Accuracy": LayerType(losses.accuracy, ("accuracy_param",), (2, 2), (1, 2)),
    "ContrastiveLoss": _loss(losses.contrastive_loss, "contrastive_loss_param", bottoms=(3, 3)),
    "EuclideanLoss": _loss(losses.euclidean_loss),
    "HingeLoss": _loss(losses.plain_loss, "hinge_loss_param"),
    "InfogainLoss": _loss(losses.infogain_loss, "infogain_loss_param", bottoms=(2, 3), most_tops=2),
    "MultinomialLogisticLoss": _loss(losses.multinomial_loss),
    "SigmoidCrossEntropyLoss": _loss(losses.sigmoid_cross_entropy_loss),
    "SoftmaxWithLoss": replace(
        _loss(losses.softmax_loss, "softmax_param", most_tops=2), engine="softmax_param"
    ),
    # Detection
    "AnnotatedData": _data(
        sources.annotated_data, "annotated_data_param", "data_param", tops=_SOME
    ),
    "VideoData": _data(sources.video_data, "video_data_param", "data_param", tops=_SOME),
    "DetectionEvaluate": LayerType(ssd.detection_evaluate, ("detection_evaluate_param",), (2, ANY)),
    "DetectionOutput": LayerType(
        ssd.detection_output, ("detection_output_param", "transform_param"), (3, 4)
    ),
    "MultiBoxLoss": _loss(ssd.multibox_loss, "multibox_loss_param", bottoms=(4, 4)),
    "Normalize": _same(ssd.normalize, "norm_param", learns=True),
    "Permute": LayerType(ssd.permute, ("permute_param",)),
    "PriorBox": LayerType(ssd.prior_box, ("prior_box_param",), _SOME),
    "SmoothL1Loss": _loss(ssd.smooth_l1_loss),
}

# The rule of each type. `build_net` takes an altered copy, which is how mutants are made.
RULES: Mapping[str, ShapeRule] = {name: kind.rule for name, kind in LAYER_TYPES.items()}

_ADDED_TYPES = frozenset().union(*(dialect.added_layer_types for dialect in DIALECTS.values()))


def has_type(dialect: Dialect, name: str) -> bool:
    return name in dialect.added_layer_types or (name in LAYER_TYPES and name not in _ADDED_TYPES)


def type_of(message: Message, dialect: Dialect) -> LayerType | None:
    """The layer's type, adjusted for the settings and traits that change what it takes."""
    name = message.type
    if not has_type(dialect, name):
        return None
    kind = LAYER_TYPES[name]
    match name:
        case "Convolution" | "Deconvolution":
            engine = _CONVOLUTION[0] if dialect.deconvolution_reads_engine else kind.engine
            return replace(kind, tops=(max(1, len(message.bottom)),) * 2, engine=engine)
        case "Filter":
            return replace(kind, tops=(max(1, len(message.bottom) - 1),) * 2)
        case "Pooling" if message.pooling_param.pool != message.pooling_param.MAX:
            return replace(kind, tops=(1, 1))
        case "RNN" | "LSTM" if message.recurrent_param.expose_hidden:
            states = dense.HIDDEN_STATES[name]
            return replace(kind, bottoms=(2 + states, 3 + states), tops=(1 + states,) * 2)
        case "InfogainLoss" if dialect.infogain_applies_softmax:
            return replace(kind, engine="softmax_param")
        case "InfogainLoss":
            return replace(kind, tops=(1, 1))
    return kind
