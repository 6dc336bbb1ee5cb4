"""Seeded nets with awkward settings, grown a layer at a time, for comparing with real Caffe."""

import random
from dataclasses import replace

import numpy as np

from caffe_conformance.net.requests import net_for
from caffe_conformance.spec.contract import Rejected
from tests.forward.nets import dims, layer, request_for

AXES = (-2, -1, 0, 1, 2, 3)
FLAG = ("true", "false")
SIZES = (1, 2, 3, 4)
NUMBERS = (-2, -0.5, 0, 0.3, 1, 2)
LOSS = {
    "ignore_label": (0, 1),
    "normalization": ("FULL", "VALID", "BATCH_SIZE", "NONE"),
    "normalize": FLAG,
}
WINDOW = {"kernel_size!": SIZES, "stride": (1, 2, 3), "pad": (0, 1, 2)}
OBLONG = {"kernel_h!": SIZES, "kernel_w!": SIZES, "stride_h!": (1, 2, 3), "stride_w!": (1, 2, 3)}
OBLONG |= {"pad_h!": (0, 1), "pad_w!": (0, 1, 2)}
FILTERS = {"num_output!": (1, 2, 4, 6), "group": (1, 2, 3), "dilation": (1, 2), "bias_term": FLAG}
FILTERS |= {"axis": (0, 1, 2, -2), "force_nd_im2col": FLAG}
SPAN = {"axis": AXES, "num_axes": (-1, 0, 1, 2)}
AFFINE = {"scale": NUMBERS, "shift": NUMBERS}
NEVER_IN_PLACE = ("BatchReindex", "Filter", "InnerProduct", "LSTM", "RNN", "SPP")
RECURRENT = {"num_output!": (2,)}

# Each type, its further bottoms, its number of tops, and by block the values that its fields may
# take. A field that ends in `!` is always set.
MENU = [
    *((kind, "", 1, {}) for kind in ("AbsVal", "BNLL", "Dropout", "Sigmoid", "TanH")),
    *(
        (kind, "", 1, {"convolution": window | FILTERS})
        for kind in ("Convolution", "Deconvolution", "Im2col")
        for window in (WINDOW, OBLONG)
    ),
    *(
        ("Pooling", "", tops, {"pooling": window | {"pool": ("MAX", "AVE")}})
        for tops in (1, 1, 2)
        for window in (WINDOW, OBLONG, {"global_pooling!": ("true",)})
    ),
    ("SPP", "", 1, {"spp": {"pyramid_height!": (1, 2, 3), "pool": ("MAX", "AVE")}}),
    ("ReLU", "", 1, {"relu": {"negative_slope": NUMBERS}}),
    ("PReLU", "", 1, {"prelu": {"channel_shared": FLAG}}),
    ("ELU", "", 1, {"elu": {"alpha": NUMBERS}}),
    ("Power", "", 1, {"power": AFFINE | {"power": (-1, 0, 0.5, 2, 3)}}),
    ("Exp", "", 1, {"exp": AFFINE | {"base": (0.5, 1, 2)}}),
    ("Log", "", 1, {"log": AFFINE | {"base": (0.5, 10)}}),
    ("Threshold", "", 1, {"threshold": {"threshold": NUMBERS}}),
    ("LRN", "", 1, {"lrn": {"local_size": (1, 3, 7), "alpha": (0.1, 2), "beta": (1,), "k": (2,)}}),
    ("LRN", "", 1, {"lrn": {"norm_region!": ("WITHIN_CHANNEL",), "local_size": (1, 3), "k": (2,)}}),
    ("BatchNorm", "", 1, {"batch_norm": {"use_global_stats": FLAG, "eps": (0.1,)}}),
    ("MVN", "", 1, {"mvn": {"across_channels": FLAG, "normalize_variance": FLAG, "eps": (0.1,)}}),
    ("Softmax", "", 1, {"softmax": {"axis": AXES}}),
    (
        "InnerProduct",
        "",
        1,
        {
            "inner_product": {
                "num_output!": SIZES,
                "axis": AXES,
                "transpose": FLAG,
                "bias_term": FLAG,
            }
        },
    ),
    *(("Scale", more, 1, {"scale": SPAN | {"bias_term": FLAG}}) for more in ("", "any", "part")),
    *(("Bias", more, 1, {"bias": SPAN}) for more in ("", "any", "part")),
    *(
        ("Eltwise", more, 1, {"eltwise": {"operation": ("SUM", "PROD", "MAX")}})
        for more in ("like", "any", "like like", "like any")
    ),
    ("Eltwise", "like", 1, {"eltwise": {"coeff!": NUMBERS, "coeff !": NUMBERS}}),
    (
        "Reduction",
        "",
        1,
        {"reduction": {"operation": ("ASUM", "SUMSQ", "MEAN"), "axis": AXES, "coeff": NUMBERS}},
    ),
    ("ArgMax", "", 1, {"argmax": {"top_k": (1, 2, 3), "axis": AXES, "out_max_val": FLAG}}),
    ("Flatten", "", 1, {"flatten": {"axis": AXES, "end_axis": AXES}}),
    (
        "Reshape",
        "",
        1,
        {"reshape": SPAN | {"shape!": [f"{{ {dims(s)} }}" for s in ([-1], [0, -1], [1, -1, 2])]}},
    ),
    *(("Concat", more, 1, {"concat": {"axis": AXES}}) for more in ("", "any", "like any")),
    *(("Slice", "", tops, {"slice": {"axis": AXES, "slice_point": SIZES}}) for tops in (1, 2, 3)),
    ("Split", "", 2, {}),
    ("Crop", "any", 1, {"crop": {"axis": AXES, "offset": (0, 1)}}),
    ("Tile", "", 1, {"tile": {"tiles!": (1, 2), "axis": AXES}}),
    ("BatchReindex", "order", 1, {}),
    ("Filter", "flags", 1, {}),
    (
        "Embed",
        "-index",
        1,
        {"embed": {"input_dim!": (3,), "num_output!": SIZES, "bias_term": FLAG}},
    ),
    *(
        (kind, more, 1, {"recurrent": RECURRENT})
        for kind in ("RNN", "LSTM")
        for more in ("markers", "markers static")
    ),
    ("RNN", "markers state", 2, {"recurrent": RECURRENT | {"expose_hidden!": ("true",)}}),
    ("LSTM", "markers state state", 3, {"recurrent": RECURRENT | {"expose_hidden!": ("true",)}}),
    ("EuclideanLoss", "like", 1, {}),
    ("HingeLoss", "classes", 1, {"hinge_loss": {"norm": ("L1", "L2")}}),
    ("MultinomialLogisticLoss", "classes", 1, {}),
    (
        "ContrastiveLoss",
        "like flags",
        1,
        {"contrastive_loss": {"legacy_version": FLAG, "margin": SIZES}},
    ),
    ("SigmoidCrossEntropyLoss", "like", 1, {"loss": LOSS}),
    ("SoftmaxWithLoss", "labels", 1, {"loss": LOSS}),
    ("InfogainLoss", "labels gains", 1, {"loss": LOSS}),
    *(("Accuracy", "labels", tops, {"accuracy": {"ignore_label": (0,)}}) for tops in (1, 2)),
]


def awkward_request(seed, most_layers=6):
    choose, values = random.Random(seed), np.random.default_rng(seed)
    shape = [
        choose.randint(1, 3),
        *(choose.randint(1, 7) for _ in range(choose.choice((1, 2, 3, 3, 3, 4)))),
    ]
    inputs = {"x": values.normal(size=shape).astype(np.float32)}
    text, shapes, count = "", {"x": tuple(shape)}, choose.randint(1, most_layers)
    for number in range(count):
        line, more_inputs = _random_layer(f"l{number}", shapes, choose, values)
        try:
            net = net_for(request_for(text + line, inputs | more_inputs))
        except Rejected:
            continue
        tops = dict(zip(net.layers[-1].message.top, net.layers[-1].top_shapes, strict=True))
        in_place = tops.keys() & (shapes | more_inputs)
        if in_place and (
            net.layers[-1].type in NEVER_IN_PLACE or not tops.items() & shapes.items()
        ):
            continue
        if all(0 < np.prod(size) < 5000 for size in tops.values()):
            text, inputs, shapes = text + line, inputs | more_inputs, shapes | tops
    request = request_for(text, inputs)
    weights = {
        each.name: [
            values.uniform(0.2 if each.type == "BatchNorm" else -1, 1, size).astype(np.float32)
            for size in each.param_shapes
        ]
        for each in net_for(request).layers
        if each.param_shapes
    }
    return replace(request, weights=weights)


def _random_layer(name, shapes, choose, values):
    kind, roles, top_count, blocks = choose.choice(MENU)
    names = list(shapes)
    bottoms, inputs = [choose.choice([names[-1], *names[-2:], choose.choice(names)])], {}
    for index, role in enumerate(roles.split()):
        if role == "any":
            bottoms.append(choose.choice(names))
            continue
        inputs[f"{name}_{index}"] = _companion(role, shapes[bottoms[0]], values).astype(np.float32)
        bottoms = [*(() if role.startswith("-") else bottoms), f"{name}_{index}"]
    tops = [f"{name}_top{index}" for index in range(top_count)]
    if choose.random() < 0.25:
        tops[0] = bottoms[0]
    settings = " ".join(
        f"{block}_param {{ "
        + " ".join(
            f"{field.rstrip(' !')}: {choose.choice(choices)}"
            for field, choices in fields.items()
            if field.endswith("!") or choose.random() < 0.4
        )
        + " }"
        for block, fields in blocks.items()
    )
    return layer(kind, " ".join(bottoms), " ".join(tops), settings, name), inputs


def _companion(role, shape, values):
    """A further input that suits a first bottom of this shape."""
    samples, classes = (*shape, 1, 1)[:2]
    return {
        "like": lambda: values.normal(size=shape),
        "part": lambda: values.normal(size=shape[1:3]),
        "order": lambda: values.integers(samples, size=3),
        "flags": lambda: values.integers(3, size=samples),
        "-index": lambda: values.integers(3, size=shape[:3]),
        "classes": lambda: values.integers(classes, size=samples),
        "labels": lambda: values.integers(classes, size=(samples, *shape[2:])),
        "gains": lambda: values.random((classes, classes)),
        "markers": lambda: values.choice([0, 1, 1, 0.5], size=(samples, classes)),
        "static": lambda: values.normal(size=(classes, 3)),
        "state": lambda: values.normal(size=(1, classes, 2)),
    }[role]()
