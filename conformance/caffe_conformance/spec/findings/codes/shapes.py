"""S1xx: shapes and settings that a layer refuses at set-up."""

from caffe_conformance.spec.findings.finding import Code, Severity

MISSING_SETTING = Code(
    "S101",
    "missing-setting",
    Severity.ERROR,
    "A layer lacks a setting that it needs.",
    "The file format marks nearly every field optional, so the file parses, but the layer has no "
    "usable default. Settings in the block of another layer type do not count: Deconvolution and "
    "Im2col read `convolution_param`. Half of an `_h` and `_w` pair leaves the other half at 0.",
)
CONFLICTING_SETTINGS = Code(
    "S102",
    "conflicting-settings",
    Severity.ERROR,
    "Two settings cannot be used together.",
    "Several things can be said in two ways, such as `kernel_size` or `kernel_h` with `kernel_w`, "
    "and `axis` or the older `concat_dim`. Caffe refuses both at once, even when they agree.",
)
BAD_SETTING = Code(
    "S103",
    "bad-setting",
    Severity.ERROR,
    "A setting has a value, or a number of values, that the layer refuses.",
    "The message gives the values that are allowed. A stride or `group` of 0 is not always "
    "checked: Caffe may divide by it and die of a floating point exception, with no message.",
)
AXIS_OUT_OF_RANGE = Code(
    "S104",
    "axis-out-of-range",
    Severity.ERROR,
    "A layer needs an axis that its bottom does not have.",
    "Axes count from 0, and negative ones from the end. Most layers default to axis 1. The top "
    "of an InnerProduct has two axes, and that of a loss or a default Reduction has none.",
)
WRONG_RANK = Code(
    "S105",
    "wrong-rank",
    Severity.ERROR,
    "A bottom has a number of axes that the layer cannot take.",
    "Pooling, LRN and SPP take exactly four axes: N, C, H and W. Some other layers take at most "
    "four. InnerProduct and Flatten drop the spatial axes, and a Reshape can put them back. "
    "Pooling over three spatial axes exists only in forks.",
)
SHAPE_MISMATCH = Code(
    "S106",
    "shape-mismatch",
    Severity.ERROR,
    "Blobs that have to agree in shape do not.",
    "Caffe does not broadcast, except in Scale and Bias. Branches usually drift apart because "
    "Pooling rounds its output size up while Convolution rounds down, so a net can work at one "
    "input size and fail at the next. `--input-shape` tries another size, and a Crop layer trims "
    "the larger blob to the smaller.",
)
LABEL_COUNT = Code(
    "S107",
    "label-count",
    Severity.ERROR,
    "There is not one label for each prediction.",
    "Accuracy and the classification losses take one class index for each position outside the "
    "class axis: N labels for NxC scores, and N*H*W for NxCxHxW. One-hot labels, regression "
    "targets and colour masks all have too many. Accuracy then often blames `top_k`, because it "
    "estimates the class count as scores divided by labels before it counts the labels.",
)
TOP_K_TOO_LARGE = Code(
    "S108",
    "top-k-too-large",
    Severity.ERROR,
    "`top_k` exceeds the number of values to choose from.",
    "This is common after fine-tuning an ImageNet model on fewer than five classes with its "
    "top-5 Accuracy layer left in.",
)
GROUP_NOT_DIVIDING = Code(
    "S109",
    "group-not-dividing",
    Severity.ERROR,
    "`group` does not divide the input channels or `num_output`.",
    "A grouped convolution cuts its input and its output into `group` equal parts. In a depthwise "
    "layer `group` is the input's channel count, so it has to follow the layer before.",
)
WINDOW_TOO_LARGE = Code(
    "S110",
    "window-too-large",
    Severity.ERROR,
    "A window does not fit its input, and the output size is negative.",
    "Caffe says `Check failed: shape[i] >= 0`. The input is usually smaller than the one that the "
    "net was designed for, or has its axes in another order than N, C, H, W.",
)
EMPTY_BLOB = Code(
    "S111",
    "empty-blob",
    Severity.ERROR,
    "A layer cannot be set up on a blob with no elements.",
    "A size of 0 is legal until a layer allocates or divides by it. Caffe then says "
    "`Check failed: data_`, or dies with no message, often a layer or more after the window that "
    "emptied the feature map.",
)
BLOB_TOO_LARGE = Code(
    "S112",
    "blob-too-large",
    Severity.ERROR,
    "A blob has more than 2^31 - 1 elements, or more than 32 axes.",
    "Caffe counts a blob's elements in a 32-bit integer, however much memory there is. It says "
    "`blob size exceeds INT_MAX`. The limit holds for parameters as well as tops.",
)
SCRATCH_TOO_LARGE = Code(
    "S113",
    "scratch-too-large",
    Severity.ERROR,
    "A layer's hidden buffer has more than 2^31 - 1 elements.",
    "A convolution unrolls one image at a time into an im2col buffer of channels x kernel area x "
    "output area. Caffe says `blob size exceeds INT_MAX` though every blob in its log is small "
    "enough, and the batch size plays no part.",
)
RESHAPE_COUNT = Code(
    "S114",
    "reshape-count",
    Severity.ERROR,
    "A Reshape's target does not hold the same number of elements as its bottom.",
    "In the target, 0 copies the bottom's size at that position and one -1 takes what is left. A "
    "fixed batch or image size in the target breaks as soon as the input changes.",
)
BAD_SLICE = Code(
    "S115",
    "bad-slice",
    Severity.ERROR,
    "A Slice cannot cut its axis into its tops.",
    "Slice points are positions, not lengths. They increase strictly, lie on the axis and number "
    "one fewer than the tops. With no points, the tops must divide the axis evenly.",
)
CROP_TOO_LARGE = Code(
    "S116",
    "crop-too-large",
    Severity.ERROR,
    "A crop does not fit inside what it is cut from.",
    "A Crop layer cuts its first bottom to the size of its second, starting at `offset`. A data "
    "layer's `crop_size` must fit inside every sample. Neither ever pads.",
)
UNKNOWN_FILLER = Code(
    "S117",
    "unknown-filler",
    Severity.ERROR,
    "A filler has a type that Caffe does not know.",
    "The types are constant, gaussian, uniform, xavier, msra, bilinear and positive_unitball, in "
    "lower case. Fillers run at set-up, so this is fatal even if a caffemodel would replace every "
    "value. For inference the filler can simply be deleted.",
)
FILLER_REFUSED = Code(
    "S118",
    "filler-refused",
    Severity.ERROR,
    "A filler cannot fill this blob.",
    "Fillers run at set-up even if weights are loaded later. In Caffe 1.0 xavier and msra take at "
    "most four axes, which rules out 3-D convolution; on master they need at least one. The "
    "bilinear filler needs a square 2-D kernel, and only gaussian takes `sparse`.",
)
NEEDS_CUDNN = Code(
    "S119",
    "needs-cudnn",
    Severity.ERROR,
    "A layer demands the cuDNN engine.",
    "The dialects describe CPU builds, which say `Layer has unknown engine`. A GPU build with "
    "cuDNN accepts the setting, but also picks cuDNN without it, so it can be deleted. On a net "
    "that only ever runs on such a build, ignore this code.",
)
BAD_INLINE_BLOB = Code(
    "S120",
    "bad-inline-blob",
    Severity.ERROR,
    "A `blobs` entry written inside a layer does not fit.",
    "Blobs written in the prototxt replace the layer's fillers. Each must hold as many values as "
    "its shape says. Convolution, Deconvolution, PReLU, Scale and Bias also check the shape.",
)
LEARNABLE_STATISTICS = Code(
    "S121",
    "learnable-statistics",
    Severity.ERROR,
    "A BatchNorm's `param` entry does not say `lr_mult: 0`.",
    "BatchNorm's three blobs are running statistics, which the solver must not change. Caffe "
    "repairs a list of exactly three entries by itself and refuses a shorter one. The learned "
    "scale and shift belong to a Scale layer after it.",
)
INPUT_WITHOUT_SHAPE = Code(
    "S122",
    "input-without-shape",
    Severity.ERROR,
    "A layer reads an input that was declared without a shape.",
    "An Input layer with no `shape` makes a blob with no axes and no elements. Caffe sets up "
    "every layer before a program can reshape that blob, so the first one that needs an axis "
    "fails. Any valid shape will do as a placeholder.",
)
PRIOR_COUNT = Code(
    "S123",
    "prior-count",
    Severity.ERROR,
    "An SSD's predictions do not match its prior boxes.",
    "Each prior box takes 4 location values and `num_classes` confidences, background included. "
    "In a trained model the convolutions are right, so the fault is in `num_classes` or PriorBox. "
    "To train for other classes, give each confidence convolution a `num_output` of its priors "
    "per position times `num_classes`.",
)
PAD_TOO_LARGE = Code(
    "S124",
    "pad-too-large",
    Severity.ERROR,
    "A pooling window's padding is not smaller than its kernel.",
    "Such a window could lie wholly in the padding. SPP chooses its own padding for each level, "
    "and so fails when the feature map is small for the pyramid's height.",
)
USER_LAYER_FAILED = Code(
    "S125",
    "user-layer-failed",
    Severity.ERROR,
    "A layer from a `--layers` file raised an exception while it was set up.",
    "The message gives the exception and its line in that file. Caffe stops in the same way when "
    "a Python layer's `setup` or `reshape` raises.",
)
