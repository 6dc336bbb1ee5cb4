"""Seeded small nets of every layer type of Caffe 1.0, with settings at and past their limits."""

import math
import os
import random

from caffe_conformance.formats.prototxt import parse_net
from caffe_conformance.net.build import build_net
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions

# Raise this for a longer search.
SEEDS = int(os.environ.get("CAFFE_CONFORMANCE_NET_SEEDS", "60"))

FILLERS = ["constant", "gaussian", "uniform", "xavier", "msra", "bilinear", "positive_unitball"]
AXES = [0, 1, 1, 2, 2, 3, 4, -1, -2, -3, -5]
SIZES = [1, 1, 2, 2, 3, 3, 4, 5, 7, 0]
ENGINES = ["DEFAULT", "CAFFE", "CUDNN"]
BOOLS = ["true", "false"]
POOLS = ["MAX", "AVE", "STOCHASTIC"]
PLAIN = ["AbsVal", "BNLL", "Dropout", "ELU", "Power", "Threshold", "Split", "Silence"]
WITH_ENGINE = {"ReLU": "relu_param", "Sigmoid": "sigmoid_param", "TanH": "tanh_param"}


def dims(shape):
    return "shape { " + " ".join(f"dim: {size}" for size in shape) + " }"


class Writer:
    """Writes the settings of one layer that reads a blob of a given shape."""

    def __init__(self, rng, shape):
        self.rng = rng
        self.shape = shape
        self.others = []  # the shapes of the bottoms after the first
        self.tops = 1

    def chance(self, probability):
        return self.rng.random() < probability

    def maybe(self, name, values, probability=0.3):
        return f"{name}: {self.rng.choice(values)} " if self.chance(probability) else ""

    def some(self, name, values, probability=0.3):
        times = self.rng.choice([1, 1, 1, 1, 2, 2, 3]) if self.chance(probability) else 0
        return "".join(f"{name}: {self.rng.choice(values)} " for _ in range(times))

    def pair(self, stem, values, probability=0.1):
        if not self.chance(probability):
            return ""
        return self.maybe(f"{stem}_h", values, 0.9) + self.maybe(f"{stem}_w", values, 0.9)

    def filler(self, name):
        if not self.chance(0.3):
            return ""
        kind = self.rng.choice([*FILLERS, *FILLERS, "Xavier"])
        extras = self.maybe("sparse", [-2, -1, 0, 1, 3], 0.15) + self.maybe("std", [0, 1, -1], 0.1)
        return f'{name} {{ type: "{kind}" {extras}{self.maybe("min", [1, 2], 0.1)}}} '

    def near(self, shape):
        """Usually the shape itself."""
        shape = list(shape)
        if shape and self.chance(0.2):
            shape[self.rng.randrange(len(shape))] = self.rng.choice(SIZES)
        if self.chance(0.12):
            shape = self.rng.choice([shape[:-1], [*shape, 1], [1, *shape], [math.prod(shape)]])
        return shape

    def also_read(self, *shapes):
        self.others += map(self.near, shapes)

    def axis(self):
        text = self.maybe("axis", AXES, 0.5)
        return text, int(text[6:]) % max(1, len(self.shape)) if text else 1

    def learned(self):
        return (
            self.maybe("num_output", [1, 2, 2, 3, 4, 6, 6, 0], 0.97)
            + self.filler("weight_filler")
            + self.filler("bias_filler")
        )

    def window(self, repeated):
        field = self.some if repeated else self.maybe
        kernel = self.pair("kernel", SIZES, 0.2)
        return (
            kernel
            + field("kernel_size", SIZES, 0.1 if kernel else 0.95)
            + (self.pair("stride", SIZES, 0.2) or field("stride", SIZES))
            + (self.pair("pad", [0, 1, 2], 0.2) or field("pad", [0, 1, 1, 2, 3]))
            + self.maybe(self.rng.choice(["stride", "pad"]), [1], 0.05 if repeated else 0)
        )

    def convolution(self):
        if self.chance(0.1):
            self.also_read(self.shape)
            self.tops = 2
        return (
            f"convolution_param {{ {self.learned()}{self.window(True)}"
            f"{self.some('dilation', [0, 1, 2, 3], 0.2)}{self.maybe('group', [0, 1, 2, 2, 3], 0.2)}"
            f"{self.maybe('axis', AXES, 0.2)}{self.maybe('bias_term', BOOLS, 0.5)}"
            f"{self.maybe('engine', ENGINES, 0.05)}}}"
        )

    def pooling(self):
        self.tops = self.rng.choice([1, 1, 1, 1, 2])
        window = self.window(False)
        if self.chance(0.2):
            window = "global_pooling: true " + (window if self.chance(0.2) else "")
        return f"pooling_param {{ {window}{self.maybe('pool', POOLS, 0.5)}}}"

    def recurrent(self, states):
        hidden, streams = self.rng.choice([1, 2, 3, 3, 0]), self.shape[1:2]
        self.also_read(self.shape[:2])
        if self.chance(0.3):
            self.also_read([*streams, 3])
        exposed = self.chance(0.4)
        if exposed:
            self.also_read(*[[1, *streams, hidden]] * states)
            self.tops += states
        fillers = self.filler("weight_filler") + self.filler("bias_filler")
        return f"recurrent_param {{ num_output: {hidden} expose_hidden: {exposed:d} {fillers}}}"

    def lstm_unit(self):
        self.also_read([*self.shape[:-1], 4 * math.prod(self.shape[-1:])], self.shape[:2])
        self.tops = 2
        return ""

    def broadcast(self, block, more):
        text, axis = self.axis()
        if self.chance(0.4):
            self.also_read(self.shape[axis : axis + self.rng.randrange(3)])
        spans = self.maybe("num_axes", [-2, -1, 0, 1, 2, 3])
        return f"{block} {{ {text}{spans}{self.filler('filler')}{more}}}"

    def concat(self):
        self.also_read(*[self.shape] * self.rng.randrange(3))
        return f"concat_param {{ {self.axis()[0]}{self.maybe('concat_dim', [0, 1, 2, 4], 0.15)}}}"

    def slice(self):
        self.tops = self.rng.choice([1, 2, 2, 3])
        points = sorted(self.rng.sample(range(6), self.tops - 1)) if self.chance(0.6) else []
        text = "".join(f"slice_point: {point} " for point in points)
        text += self.maybe("slice_point", SIZES, 0.05) + self.maybe("slice_dim", [0, 2, 4], 0.1)
        return f"slice_param {{ {self.axis()[0]}{text}}}"

    def crop(self):
        self.also_read([max(0, size - self.rng.randrange(3)) for size in self.shape])
        return f"crop_param {{ {self.axis()[0]}{self.some('offset', [0, 1, 1, 2], 0.5)}}}"

    def reshape(self):
        sizes = [0, 0, 1, 2, 3, math.prod(self.shape[1:]), *self.shape]
        target = [self.rng.choice(sizes) for _ in range(self.rng.randrange(4))]
        for probability in (0.7, 0.05):
            if self.chance(probability):
                target.insert(self.rng.randint(0, len(target)), self.rng.choice([-1] * 15 + [-2]))
        spans = self.maybe("num_axes", [-2, -1, 0, 1, 1, 2, 3])
        return f"reshape_param {{ {dims(target)} {self.maybe('axis', AXES)}{spans}}}"

    def eltwise(self):
        self.also_read(*[self.shape] * self.rng.choice([1, 1, 2]))
        operation = self.maybe("operation", ["SUM", "PROD", "MAX"], 0.6)
        return f"eltwise_param {{ {operation}{self.some('coeff', [1, -1])}}}"

    def filter(self):
        self.tops = self.rng.choice([1, 2])
        self.also_read(*[self.shape[:2]] * (self.tops - 1), self.shape[:1])
        return ""

    def classify(self, block, more=""):
        text, axis = self.axis()
        self.also_read([size for index, size in enumerate(self.shape) if index != axis])
        self.tops = self.rng.choice([0, 1, 1, 1, 2])
        if block == "infogain_loss_param":
            self.also_read(self.shape[axis : axis + 1] * 2)
        normalize = self.maybe("normalize", BOOLS, 0.1)
        return f"{block} {{ {text}{more}}} loss_param {{ {normalize}}}"

    def reads(self, *shapes, tops=1):
        self.also_read(*shapes)
        self.tops = tops
        return ""

    def dummy_data(self):
        self.tops = self.rng.choice([1, 2])
        if self.chance(0.4):
            axes = ("num", "channels", "height", "width")
            text = "".join(self.maybe(axis, SIZES, 0.95) for axis in axes)
        else:
            text = dims(self.near(self.shape)) * self.rng.choice([1, 1, 1, 2, 0])
        return (
            f"dummy_data_param {{ {text} {self.filler('data_filler') * self.rng.choice([1, 2])}}}"
        )

    def memory_data(self):
        self.tops = 2
        names = ("batch_size", "channels", "height", "width")
        return f"memory_data_param {{ {''.join(self.maybe(n, SIZES, 0.97) for n in names)}}}"

    def block(self, name, *fields):
        return f"{name} {{ {''.join(fields)}}}"


SETTINGS = {
    **dict.fromkeys(PLAIN, lambda w: ""),
    **{
        kind: lambda w, block=block: w.block(block, w.maybe("engine", ENGINES))
        for kind, block in WITH_ENGINE.items()
    },
    "Silence": lambda w: w.reads(tops=0),
    "Split": lambda w: w.reads(tops=2),
    "Convolution": Writer.convolution,
    "Deconvolution": Writer.convolution,
    "Im2col": Writer.convolution,
    "Pooling": Writer.pooling,
    "SPP": lambda w: w.block(
        "spp_param", w.maybe("pyramid_height", [0, 1, 2, 2, 3, 4], 0.95), w.maybe("pool", POOLS)
    ),
    "InnerProduct": lambda w: w.block(
        "inner_product_param",
        w.learned(),
        w.axis()[0],
        w.maybe("transpose", BOOLS),
        w.maybe("bias_term", BOOLS),
    ),
    "Embed": lambda w: w.block(
        "embed_param", w.learned(), w.maybe("input_dim", SIZES, 0.95), w.maybe("bias_term", BOOLS)
    ),
    "RNN": lambda w: w.recurrent(1),
    "LSTM": lambda w: w.recurrent(2),
    "LSTMUnit": Writer.lstm_unit,
    "Exp": lambda w: w.block("exp_param", w.maybe("base", [-1, -2, 0, 1, 2, "inf", "nan"], 0.7)),
    "Log": lambda w: w.block("log_param", w.maybe("base", [-1, -2, 0, 1, 2, "inf", "nan"], 0.7)),
    "PReLU": lambda w: w.block("prelu_param", w.maybe("channel_shared", BOOLS), w.filler("filler")),
    "Eltwise": Writer.eltwise,
    "BatchNorm": lambda w: w.rng.choice(["param { }", "param { lr_mult: 0 }"]) * w.rng.randrange(5),
    "Bias": lambda w: w.broadcast("bias_param", ""),
    "Scale": lambda w: w.broadcast(
        "scale_param", w.maybe("bias_term", BOOLS, 0.8) + w.filler("bias_filler")
    ),
    "LRN": lambda w: w.block(
        "lrn_param", w.maybe("local_size", SIZES, 0.6), w.maybe("norm_region", [0, 1], 0.7)
    ),
    "MVN": lambda w: w.block("mvn_param", w.maybe("across_channels", BOOLS)),
    "Softmax": lambda w: w.block("softmax_param", w.axis()[0]),
    "ArgMax": lambda w: w.block(
        "argmax_param", w.axis()[0], w.maybe("top_k", SIZES), w.maybe("out_max_val", BOOLS)
    ),
    "BatchReindex": lambda w: w.reads([3]),
    "Concat": Writer.concat,
    "Crop": Writer.crop,
    "Filter": Writer.filter,
    "Flatten": lambda w: w.block("flatten_param", w.axis()[0], w.maybe("end_axis", AXES, 0.5)),
    "Reduction": lambda w: w.block(
        "reduction_param", w.axis()[0], w.maybe("operation", [1, 2, 3, 4], 0.6)
    ),
    "Reshape": Writer.reshape,
    "Slice": Writer.slice,
    "Tile": lambda w: w.block("tile_param", w.axis()[0], w.maybe("tiles", [*SIZES, -1], 0.9)),
    "Accuracy": lambda w: w.classify("accuracy_param", w.maybe("top_k", SIZES)),
    "SoftmaxWithLoss": lambda w: w.classify("softmax_param", w.maybe("engine", ENGINES, 0.1)),
    "InfogainLoss": lambda w: w.classify("infogain_loss_param"),
    "ContrastiveLoss": lambda w: w.reads(w.shape, w.shape[:1]),
    "EuclideanLoss": lambda w: w.reads(w.shape),
    "SigmoidCrossEntropyLoss": lambda w: w.reads(w.shape),
    "HingeLoss": lambda w: w.reads(w.shape[:1]),
    "MultinomialLogisticLoss": lambda w: w.reads(w.shape[:1]),
    "HDF5Output": lambda w: (
        w.reads(w.shape[:1], tops=0)
        + w.block("hdf5_output_param", w.maybe("file_name", ['"out.h5"'], 0.8))
    ),
    "DummyData": Writer.dummy_data,
    "MemoryData": Writer.memory_data,
    "Parameter": lambda w: w.block("parameter_param", dims(w.near(w.shape))),
    "Input": lambda w: w.block("input_param", dims(w.near(w.shape)) * w.rng.choice([0, 1, 1, 2])),
}
SOURCES = ("DummyData", "MemoryData", "Parameter", "Input")
INTRICATE = ("Convolution", "Deconvolution", "Pooling", "Scale", "Reshape", "Slice")
LIKED_RANKS = {"LSTMUnit": 3, "RNN": 3, "LSTM": 3, "ContrastiveLoss": 2}


def fresh_shape(rng, kind):
    rank = LIKED_RANKS.get(kind, 4) if rng.random() < 0.65 else rng.randrange(6)
    shape = [0 if rng.random() < 0.04 else rng.choice([1, 2, 3, 4, 5, 6, 9]) for _ in range(rank)]
    return [1, *shape[1:]] if kind == "LSTMUnit" else shape


def input_layer(name, shape):
    return (
        f'layer {{ name: "{name}" type: "Input" top: "{name}" input_param {{ {dims(shape)} }} }}\n'
    )


def common_fields(writer, bottoms, tops):
    """Wiring that any layer may carry."""
    rng, fields = writer.rng, ""
    if writer.chance(0.12):
        fields += "".join(f"loss_weight: {rng.choice([0, 1, 3])} " for _ in tops)
    fields += writer.maybe("loss_weight", [1], 0.02) + writer.maybe("propagate_down", [1], 0.03)
    if writer.chance(0.1):
        for _ in range(rng.choice([1, 1, 2])):
            entry = writer.maybe("name", ['"w"', '"v"'], 0.9) + writer.maybe("lr_mult", [0, 1])
            fields += f"param {{ {entry}{writer.maybe('share_mode', ['PERMISSIVE'])}}} "
    if writer.chance(0.06):
        for _ in range(rng.choice([1, 1, 2, 3])):
            shape = writer.near(writer.shape[1:2])
            fields += f"blobs {{ {dims(shape)} {'data: 1 ' * math.prod(shape)}}} "
    names = [f'bottom: "{name}"' for name in bottoms] + [f'top: "{name}"' for name in tops]
    return f"{' '.join(names)} {fields}"


def next_layer(rng, name, blobs):
    """The text of one more layer, behind an Input layer for each bottom that it needs made."""
    kind = rng.choice([*SETTINGS, *INTRICATE * 3])
    text = ""
    if blobs and rng.random() < 0.5:
        first, shape = rng.choice(list(blobs.items())[-3:])
    else:
        first, shape = f"{name}_in", fresh_shape(rng, kind)
        text = input_layer(first, shape)
    writer = Writer(rng, list(shape))
    settings = SETTINGS[kind](writer)
    bottoms = [] if kind in SOURCES else [first]
    for index, other in enumerate(writer.others):
        if other == list(shape) and writer.chance(0.3):
            bottoms.append(first)
        else:
            bottoms.append(f"{name}_in{index}")
            text += input_layer(bottoms[-1], other)
    tops = [f"{name}_{index}" for index in range(writer.tops)]
    if writer.chance(0.15):
        tops[:1] = [first][: len(tops)]
    if writer.chance(0.04):
        bottoms, tops = rng.choice(
            [
                (bottoms[:-1], tops),
                ([*bottoms, first], tops),
                (bottoms, tops[:-1]),
                (bottoms, [*tops, "extra"]),
            ]
        )
    fields = common_fields(writer, bottoms, tops)
    return f'{text}layer {{ name: "{name}" type: "{kind}" {fields}{settings} }}\n'


def awkward_nets(seed):
    """A net that we think loads and, usually, the same net with a last layer that we refuse.

    Real Caffe's verdict on both shows whether it stops at the same layer as we do.
    """
    rng, text, blobs = random.Random(seed), "", {}
    for index in range(6):
        longer = text + next_layer(rng, f"l{index}", blobs)
        net = build_net(parse_net(longer, CAFFE_1_0), NetOptions(CAFFE_1_0))
        if not net.ok:
            return [text, longer] if text else [longer]
        text = longer
        for layer in net.layers:
            if layer.source:
                blobs.update(zip(layer.message.top, layer.top_shapes, strict=False))
    return [text]
