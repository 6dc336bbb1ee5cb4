"""H1xx: what Caffe does soundly and other runtimes do differently."""

from caffe_conformance.spec.findings.finding import Code, Severity

POOLING_ROUNDS_UP = Code(
    "H101",
    "pooling-rounds-up",
    Severity.NOTE,
    "A pooling's output is larger than a runtime that rounds down would make it.",
    "Caffe rounds a pooling's output size up, and most frameworks round down by default. ONNX "
    "and PyTorch call Caffe's rule `ceil_mode`.",
)
POOLING_DROPS_WINDOW = Code(
    "H102",
    "pooling-drops-window",
    Severity.NOTE,
    "A padded pooling drops its last window.",
    "After rounding up, Caffe removes a window that would start in the padding. MNN 3.6 and "
    "caffe2onnx 2.0 keep it, and give a larger output with no error.",
)
AVERAGE_COUNTS_PADDING = Code(
    "H103",
    "average-counts-padding",
    Severity.NOTE,
    "An average pooling counts its padding.",
    "Caffe divides by the window's area with the padding included, so border values shrink. "
    "ONNX leaves padding out unless `count_include_pad` is 1.",
)
AVERAGE_OVERHANGS = Code(
    "H104",
    "average-overhangs",
    Severity.NOTE,
    "An average pooling's last window overhangs the padded edge.",
    "Caffe clips that window to the padded input and divides by what is left. A port that pads "
    "further to get the same output size divides by the whole kernel instead.",
)
WINDOW_EQUALS_INPUT = Code(
    "H105",
    "window-equals-input",
    Severity.NOTE,
    "A strided pooling window is as large as its input.",
    "Caffe gives 1x1. A converter that imitates rounding up by adding padding can give 2x2. "
    "`global_pooling: true` means the same at this input size, and converts safely. This "
    "hazard is reported, not measured.",
)
LRN_K = Code(
    "H106",
    "lrn-k",
    Severity.NOTE,
    "An LRN sets `k`.",
    "OpenCV 4, MNN 3.6 and caffe2onnx 2.0 all use k = 1 whatever the file says, with no error.",
)
LRN_WITHIN_CHANNEL = Code(
    "H107",
    "lrn-within-channel",
    Severity.NOTE,
    "An LRN normalises over space.",
    "The LRN of ONNX, PyTorch and TensorFlow works across channels only. Caffe builds "
    "WITHIN_CHANNEL from a square, an average pooling, a power and a product, and so can a port.",
)
IN_PLACE_ON_INPUT = Code(
    "H108",
    "in-place-on-input",
    Severity.NOTE,
    "A layer overwrites an input of the net.",
    "Caffe allows this, though a second forward pass then starts from the changed values. "
    "TensorRT's Caffe parser is said to refuse it: this hazard is reported, not measured.",
)
SLICE_THEN_MAX = Code(
    "H109",
    "slice-then-max",
    Severity.NOTE,
    "An Eltwise MAX reads the pieces of a Slice.",
    "This is the max-feature-map pattern of Light CNN. OpenCV 4.1 is said to give other "
    "values than Caffe for it: this hazard is reported, not measured. `compare` shows what the "
    "version that you ship does.",
)
TRAINING_LAYERS = Code(
    "H110",
    "training-layers",
    Severity.NOTE,
    "The net has data, loss or Accuracy layers, which inference runtimes lack.",
    "Converters expect a deploy net: an Input layer in place of the data layers, Softmax in "
    "place of SoftmaxWithLoss, and no labels.",
)
FILTERED_LAYERS = Code(
    "H111",
    "filtered-layers",
    Severity.NOTE,
    "The file has layers that this phase leaves out.",
    "OpenCV 4, MNN 3.6 and caffe2onnx 2.0 ignore `include` and `exclude`, and run a TRAIN-only "
    "layer with no error.",
)
SETTING_MISREAD = Code(
    "H112",
    "setting-misread",
    Severity.NOTE,
    "A layer uses a setting that some runtimes silently get wrong.",
    "Support depends on the settings and not only on the layer type. The runtimes named are "
    "OpenCV 4.14, MNN 3.6.1 and caffe2onnx 2.0.1, each run against Caffe 1.0 on a small net with "
    "that setting. `compare` tests your own net on your own version.",
)
TYPE_UNSUPPORTED = Code(
    "H113",
    "type-unsupported",
    Severity.NOTE,
    "Common importers refuse this layer type.",
    "OpenCV 4.14, MNN 3.6.1 and caffe2onnx 2.0.1 were each given a small net with the layer.",
)
OUTPUT_NAMED_LIKE_LAYER = Code(
    "H114",
    "output-named-like-layer",
    Severity.NOTE,
    "An output has the name of a layer that does not write its final value.",
    "Caffe looks an output up among the blobs, and OpenCV 4 among the layers. When in-place "
    "layers follow the layer of that name, `net.forward(name)` can return the value from before "
    "them, with no error.",
)
FLATTEN_BEFORE_CONCAT = Code(
    "H115",
    "flatten-before-concat",
    Severity.NOTE,
    "A Concat joins the tops of Flatten layers.",
    "Users report that TensorRT's Caffe parser skips Flatten, and then refuses the Concat "
    "because its bottoms differ in shape. A Reshape to 0, -1, 1, 1 gives the same values in the "
    "same order. TensorRT has not been run here: this hazard is reported, not measured.",
)
FRACTIONAL_PRIOR_SIZE = Code(
    "H116",
    "fractional-prior-size",
    Severity.NOTE,
    "A PriorBox has a `min_size` or a `max_size` with a fraction.",
    "The SSD fork rounds both down to whole pixels. OpenCV 4.14 keeps the fraction, so its boxes "
    "are slightly larger. Whole numbers give Caffe's boxes in both.",
)
