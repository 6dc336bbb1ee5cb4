"""Generated nets, and faults to plant in their ports. A port is the reference on an edited net."""

from dataclasses import replace

import numpy as np

from tests.compare.ports import layer, source


def generated_net(seed):
    """A two-headed net of seeded sizes. One head mixes boxes in pixels with scores."""
    random = np.random.default_rng(seed)
    batch, side, half = random.integers(2, 4), 2 * random.integers(4, 7), random.integers(2, 4)
    channels, classes = 2 * half, random.integers(3, 7)

    def convolution(name, bottom, more=""):
        settings = f"num_output: {channels} kernel_size: 3 pad: 1 {more}"
        return layer(name, "Convolution", bottom, None, f"convolution_param {{ {settings} }}")

    def dense(name, bottom, size):
        return layer(
            name, "InnerProduct", bottom, None, f"inner_product_param {{ num_output: {size} }}"
        )

    return "".join(
        [
            source(dims=f"{batch}, 3, {side}, {side}"),
            convolution("conv", "data"),
            layer("relu", "ReLU", "conv", "conv"),
            layer("lrn", "LRN", "conv", None, "lrn_param { local_size: 3 alpha: 0.0002 k: 2 }"),
            convolution("grouped", "lrn", "group: 2"),
            layer("norm", "BatchNorm", "grouped", "grouped", "batch_norm_param { eps: 0.00001 }"),
            layer("gain", "Scale", "grouped", "grouped", "scale_param { bias_term: true }"),
            layer("leaky", "ReLU", "grouped", "grouped", "relu_param { negative_slope: 0.1 }"),
            layer("sum", "Eltwise", "lrn grouped", None, "eltwise_param { coeff: [1, 0.5] }"),
            layer(
                "pool",
                "Pooling",
                "sum",
                None,
                "pooling_param { pool: MAX kernel_size: 3 stride: 2 }",
            ),
            layer("mean", "Pooling", "pool", None, "pooling_param { pool: AVE kernel_size: 2 }"),
            dense("scores", "mean", classes),
            layer("prob", "Softmax", "scores", None, "softmax_param { axis: 1 }"),
            dense("box", "mean", 4),
            layer("pixels", "Power", "box", None, "power_param { scale: 300 shift: 960 }"),
            dense("logit", "mean", 4),
            layer("chance", "Sigmoid", "logit"),
            layer("found", "Concat", "pixels chance"),
        ]
    )


def _text(old, new):
    def plant(request):
        assert old in request.prototxt
        return replace(request, prototxt=request.prototxt.replace(old, new))

    return plant


def _weights(name, index, change):
    def plant(request):
        arrays = list(request.weights[name])
        arrays[index] = np.array(change(np.array(arrays[index])), np.float32, order="C")
        return replace(request, weights={**request.weights, name: arrays})

    return plant


def _after(blob, kind, settings=""):
    """One more layer, in place, straight after the blob's last writer."""

    def plant(request):
        lines = request.prototxt.splitlines(keepends=True)
        last = max(index for index, line in enumerate(lines) if f'top: "{blob}"' in line)
        lines.insert(last + 1, layer("planted", kind, blob, blob, settings))
        return replace(request, prototxt="".join(lines))

    return plant


def _clipped(blob, lowest, highest):
    clip = _after(blob, "Clip", f"clip_param {{ min: {lowest} max: {highest} }}")
    return lambda request: replace(clip(request), dialect="caffe-master")


def _without(name):
    def plant(request):
        lines = request.prototxt.splitlines(keepends=True)
        return replace(request, prototxt="".join(x for x in lines if f'name: "{name}"' not in x))

    return plant


def _one_changed(values):
    values.flat[np.abs(values).argmax()] *= 1.1
    return values


def _channels_last(weights):
    """For a layer that reads N x C x H x W, where C is 4 or 6."""
    channels = next(c for c in (4, 6) if (weights.shape[1] / c) ** 0.5 % 1 == 0)
    return weights.reshape(len(weights), channels, -1).swapaxes(1, 2).reshape(weights.shape)


# By kind of fault: how to plant it, and words of its cause where one must be named.
FAULTS = {
    "kernel-flipped": (_weights("conv", 0, lambda w: w[:, :, ::-1, ::-1]), "flips the kernel"),
    "kernel-transposed": (_weights("conv", 0, lambda w: w.swapaxes(2, 3)), "transposes the"),
    "rgb-for-bgr": (_weights("conv", 0, lambda w: w[:, ::-1]), "BGR and RGB"),
    "one-weight-off": (_weights("conv", 0, _one_changed), None),
    "bias-dropped": (_weights("conv", 1, np.zeros_like), "bias"),
    "groups-swapped": (_weights("grouped", 0, lambda w: np.roll(w, len(w) // 2, 0)), None),
    "dilated": (_text("pad: 1 group", "pad: 2 dilation: 2 group"), None),
    "relu-dropped": (_without("relu"), "`relu` is left out"),
    "relu-stops-at-6": (_clipped("conv", 0, 6), "6"),
    "relu-stops-at-127": (_clipped("conv", 0, 127), "clipped at 127"),
    "elu-for-relu": (_text('"relu" type: "ReLU"', '"relu" type: "ELU"'), None),
    "lrn-k-ignored": (_text("k: 2", ""), "`k` is ignored"),
    "lrn-alpha-undivided": (_text("alpha: 0.0002", "alpha: 0.0006"), "does not divide alpha"),
    "lrn-size": (_text("local_size: 3", "local_size: 5"), "`local_size` is ignored"),
    "lrn-beta": (_text("k: 2", "k: 2 beta: 0.7"), "beta is 0.7"),
    "eps": (_text("eps: 0.00001", "eps: 0.02"), "eps is 0.02"),
    "factor-ignored": (_weights("norm", 2, np.ones_like), "ignores the third blob"),
    "deviation-for-variance": (_weights("norm", 1, np.square), None),
    "mean-negated": (_weights("norm", 0, np.negative), None),
    "batch-statistics": (_text("eps: 0.00001", "use_global_stats: false"), "use_global_stats"),
    "scale-dropped": (_without("gain"), "`gain` is left out"),
    "shift-dropped": (_weights("gain", 1, np.zeros_like), "bias"),
    "slope-ignored": (_text("negative_slope: 0.1", ""), "`negative_slope` is ignored"),
    "coeff-ignored": (_text("coeff: [1, 0.5]", ""), "`coeff` is ignored"),
    "coeff-swapped": (_text("coeff: [1, 0.5]", "coeff: [0.5, 1]"), None),
    "max-for-sum": (_text("coeff: [1, 0.5]", "operation: MAX"), None),
    "average-for-max": (_text("pool: MAX", "pool: AVE"), "AVE"),
    "max-for-average": (_text("pool: AVE", "pool: MAX"), "`pool` is ignored"),
    "window-too-small": (_text("kernel_size: 3 stride", "kernel_size: 2 stride"), None),
    "flattened-channels-last": (_weights("scores", 0, _channels_last), None),
    "classes-reversed": (_weights("scores", 0, lambda w: w[::-1]), None),
    "temperature": (_after("scores", "Power", "power_param { scale: 1.02 }"), "by 1.02"),
    "softmax-over-the-batch": (_text("axis: 1", "axis: 0"), "axis is 0"),
    "softmax-twice": (_after("prob", "Softmax"), "`prob` is applied twice"),
    "softmax-dropped": (_text('"Softmax"', '"Dropout"'), "`prob` is left out"),
    "output-negated": (_after("prob", "Power", "power_param { scale: -1 }"), "negated"),
    "output-zero": (_after("prob", "Power", "power_param { scale: 0 }"), "0 everywhere"),
    "not-a-number": (_after("logit", "Log"), None),
    "scores-off-beside-boxes": (_after("chance", "Power", "power_param { scale: 0.99 }"), "0.99"),
    "tanh-for-sigmoid": (_text('"Sigmoid"', '"TanH"'), None),
    "concat-reversed": (
        _text('bottom: "pixels" bottom: "chance"', 'bottom: "chance" bottom: "pixels"'),
        "joins in reverse",
    ),
    "concat-on-the-batch": (_text('top: "found"', 'top: "found" concat_param { axis: 0 }'), "axis"),
    "head-missing": (_without("prob"), None),
}
