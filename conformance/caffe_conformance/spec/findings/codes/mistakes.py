"""L1xx: nets that Caffe loads, and that do not do what they seem to."""

from caffe_conformance.spec.findings.finding import Code, Severity

IN_PLACE_CORRUPTS = Code(
    "L101",
    "in-place-corrupts",
    Severity.WARNING,
    "A layer runs in place and overwrites values that it has yet to read.",
    "Caffe refuses in-place use for only four layer types, but it is safe only where each output "
    "depends on the input at the same position, as in ReLU, Dropout, BatchNorm and Scale. "
    "Pooling, a 1 x 1 convolution, InnerProduct, LRN and an Eltwise sum give wrong values with no "
    "error, though a small matrix product escapes on some processors. A wider convolution works "
    "on a copy: its values are right, and its gradients are wrong. "
    "A layer that also changes the shape sees its own output as its input on the next pass.",
)
ONE_CLASS = Code(
    "L102",
    "one-class",
    Severity.WARNING,
    "A layer chooses among a single class.",
    "With one score for each sample, Accuracy always predicts class 0, Softmax always gives 1 and "
    "SoftmaxWithLoss has nothing to learn. A binary classifier needs two outputs, or one output "
    "with SigmoidCrossEntropyLoss and a threshold of your own. A wrong `axis` has this effect too.",
)
TOP_K_TRIVIAL = Code(
    "L103",
    "top-k-trivial",
    Severity.WARNING,
    "`top_k` makes the accuracy a constant.",
    "With `top_k` equal to the number of classes every valid label is a hit, and with 0 none is.",
)
IGNORE_LABEL_DIFFERS = Code(
    "L104",
    "ignore-label-differs",
    Severity.WARNING,
    "A loss and an Accuracy layer on the same labels ignore different ones.",
    "Each layer has its own `ignore_label`, in `loss_param` or in `accuracy_param`. If Accuracy "
    "lacks it, void pixels count as misses. If the loss lacks it, it trains on them, and reads "
    "outside its buffer when the label is not a class.",
)
WEIGHT_WITHOUT_GRADIENT = Code(
    "L105",
    "weight-without-gradient",
    Severity.WARNING,
    "A layer that has no gradient is given a loss weight.",
    "Accuracy, ArgMax and Threshold have no backward pass. A non-zero `loss_weight` adds their "
    "output to the reported loss, and training aborts with `Not Implemented Yet`.",
)
BATCH_STATISTICS_IN_TEST = Code(
    "L106",
    "batch-statistics-in-test",
    Severity.WARNING,
    "BatchNorm uses each batch's own statistics in TEST.",
    "Left unset, `use_global_stats` is false in TRAIN and true in TEST. Forced to false, a "
    "sample's result depends on the rest of its batch, and every test pass also updates the "
    "stored averages. A channel with a single value is normalised to zero.",
)
PHASE_DOES_NOT_FILTER = Code(
    "L107",
    "phase-does-not-filter",
    Severity.WARNING,
    "A layer's `phase` field does not keep it out of the other phase.",
    "`phase: TRAIN` written directly in a layer makes it behave as in training, in every net. "
    "Only `include { phase: TRAIN }` leaves it out of TEST. Dropout kept active on purpose, for "
    "Monte Carlo sampling, is the usual reason to ignore this code.",
)
LABEL_OUT_OF_RANGE = Code(
    "L108",
    "label-out-of-range",
    Severity.WARNING,
    "A label that the prototxt fixes is not a class.",
    "Labels run from 0 to one below the number of classes, and only debug builds check. Accuracy "
    "in 1.0 counts another label as a miss; master and the losses read outside their buffers; a "
    "per-class top writes outside its own. Labels in a data source cannot be checked here, but "
    "the `accuracy` command checks saved ones.",
)
ALL_LABELS_IGNORED = Code(
    "L109",
    "all-labels-ignored",
    Severity.WARNING,
    "Every label of the batch is the ignored one.",
    "Accuracy divides hits by counted labels. With none counted, Caffe 1.0 gives NaN, which "
    "spoils the average over the whole test, and master gives 0, which lowers it.",
)
TIED_SCORES = Code(
    "L110",
    "tied-scores",
    Severity.WARNING,
    "The scores that the prototxt fixes are tied where it matters.",
    "Caffe 1.0 gives a tie to the higher class index, master counts it against the true class, "
    "and `argmax` gives it to the lower index. The figure then measures the tie rule and not the "
    "model. The `accuracy` command shows how far ties move a figure from saved scores.",
)
NAN_SCORES = Code(
    "L111",
    "nan-scores",
    Severity.WARNING,
    "The scores that the prototxt fixes are NaN.",
    "Accuracy never reports NaN scores. On a row of them Caffe 1.0 predicts the last class and "
    "master counts a hit, so a net that has diverged can show a perfect figure.",
)
CLASS_ABSENT = Code(
    "L112",
    "class-absent",
    Severity.WARNING,
    "Per-class accuracy is asked of a batch that cannot hold every class.",
    "Accuracy's second top gives 0 for a class with no sample in the batch, and Caffe averages "
    "that 0 in with the other batches. The result is too low by the share of batches that lack "
    "the class. The `accuracy` command pools hits and counts over a whole set.",
)
ACCURACY_SATURATES = Code(
    "L113",
    "accuracy-saturates",
    Severity.WARNING,
    "A batch has more labels than Accuracy can count.",
    "Caffe's CPU code counts hits in float32, which stops growing at 2^24. A perfect model on "
    "10x2x1024x2048 scores gets 0.8.",
)
ACCURACY_IN_TRAIN = Code(
    "L114",
    "accuracy-in-train",
    Severity.NOTE,
    "An Accuracy layer also runs in TRAIN, beside a loss.",
    "Master's GPU Accuracy uses its bottom's gradient as scratch space. From late 2017 until "
    "January 2018 it left its counts there, and they were added to the loss's gradient. Caffe "
    "1.0 and the last master are not affected.",
)
ABORTS_IN_FORWARD = Code(
    "L115",
    "aborts-in-forward",
    Severity.WARNING,
    "The net loads, and aborts once it runs.",
    "Some checks wait for the first forward pass or the first batch of data. The net counts as "
    "loading, since set-up succeeds.",
)
EMPTY_TOP = Code(
    "L116",
    "empty-top",
    Severity.WARNING,
    "A layer's top has no elements.",
    "Set-up accepts an empty blob until something allocates it. A forward pass that writes or "
    "reads it aborts with `Check failed: data_`, unless a program first reshapes the input.",
)
SQUASHED_TWICE = Code(
    "L117",
    "squashed-twice",
    Severity.WARNING,
    "A loss is given probabilities where it expects raw scores, or the reverse.",
    "SoftmaxWithLoss, InfogainLoss and SigmoidCrossEntropyLoss apply their own Softmax or "
    "Sigmoid. After a second one the loss cannot approach 0 and its gradients are weak. "
    "MultinomialLogisticLoss applies none, and takes the logarithm of what it is given.",
)
RELU_BEFORE_LOSS = Code(
    "L118",
    "relu-before-loss",
    Severity.WARNING,
    "A ReLU clips the scores that a classification loss reads.",
    "Negative scores become 0 and pass no gradient, so classes that start low never recover and "
    "many scores tie. It is usually left over from a copied hidden layer.",
)
DUPLICATE_NAME = Code(
    "L119",
    "duplicate-name",
    Severity.WARNING,
    "A layer with weights shares its name with another layer.",
    "Caffe accepts repeated names, but matches stored weights by name alone. It copies every "
    "stored layer of that name into the first such layer, and leaves the others at their fillers.",
)
IGNORED_SETTING = Code(
    "L120",
    "ignored-setting",
    Severity.WARNING,
    "A layer sets something that it never reads.",
    "Any block of settings parses in any layer, and each type reads only its own. In a `layer` "
    "block, `scale`, `mean_file`, `crop_size` and `mirror` work only inside `transform_param`: "
    "Caffe moves them there for the old `layers` format alone.",
)
DROPOUT_RATIO = Code(
    "L121",
    "dropout-ratio",
    Severity.WARNING,
    "`dropout_ratio` is not at least 0 and below 1.",
    "The ratio is the share of values to drop, and the rest are scaled by 1 / (1 - ratio). Only "
    "debug builds check it at set-up. In TRAIN a ratio of 1 gives NaN, and one outside 0 to 1 "
    "aborts.",
)
BYPASSED_LAYER = Code(
    "L122",
    "bypassed-layer",
    Severity.WARNING,
    "Nothing reads a layer's result, and the net goes on from its input.",
    "When an activation or a normalisation has a top of its own, the next layer must read that "
    "top. Otherwise the layer has no effect, and its top becomes an extra output of the net.",
)
WINDOW_OUTSIDE_INPUT = Code(
    "L123",
    "window-outside-input",
    Severity.WARNING,
    "A pooling's last window lies wholly outside its input.",
    "Pooling rounds its output size up, and drops a window that starts past the edge only if the "
    "layer has padding. With a stride above the kernel size, the last row or column may cover "
    "nothing: MAX then gives -FLT_MAX, and AVE gives NaN or 0.",
)
FORK_CROP = Code(
    "L133",
    "crop-without-offset",
    Severity.WARNING,
    "A Crop has no offset, and its two bottoms are not aligned.",
    "In the HED fork and the early FCN forks, Crop has no settings: it follows both bottoms back "
    "through the net and finds the offset that aligns them. Caffe 1.0 loads such a net and crops "
    "from the corner, so the output is shifted. The extension `hed` computes the fork's Crop.",
)
FORK_PRIOR_BOX = Code(
    "L134",
    "denser-priors",
    Severity.WARNING,
    "The heads predict as many boxes as the FaceBoxes fork's PriorBox would make.",
    "That fork has the fields of SSD's PriorBox, but tiles each position with 16 priors for a "
    "`min_size` of 32, and 4 for 64. The heads are right as they were trained, and the "
    "extension `faceboxes` computes those priors.",
)
FORK_POOLING = Code(
    "L135",
    "darknet-pooling",
    Severity.WARNING,
    "A Pooling from Darknet shrinks a map that Darknet keeps at its size.",
    "The tiny YOLO nets pool 2x2 windows with a stride of 1, and Darknet pads only the far edges. "
    "The darknet2caffe converter writes no padding and changes Caffe's Pooling instead. Stock "
    "Caffe loses the last row and column, so boxes move or a later Concat is refused. The "
    "extension `darknet-pooling` computes the converter's Pooling.",
)
NO_WEIGHT_FILLER = Code(
    "L124",
    "no-weight-filler",
    Severity.NOTE,
    "Weights start at zero, because no filler is given.",
    "That is normal in a deploy net, whose weights come from a caffemodel. Without one the "
    "output is the same for every input, and training cannot break the symmetry.",
)
BILINEAR_MIXES_CHANNELS = Code(
    "L125",
    "bilinear-mixes-channels",
    Severity.WARNING,
    "A bilinear Deconvolution sums its input channels.",
    "The bilinear filler writes the same kernel for every pair of input and output channels. It "
    "upsamples each channel by itself only when `group` and `num_output` equal the channel count.",
)
LOSS_WEIGHT_MOVED = Code(
    "L126",
    "loss-weight-moved",
    Severity.WARNING,
    "A weighted top is also read by a layer, which changes the weights.",
    "Caffe moves such a weight to a Split layer and clears the producer's whole `loss_weight` "
    "list. A loss layer then falls back to its default of 1, which is added to the weight that "
    "was asked for, and any other top loses its weight.",
)
CHANNELS_LAST = Code(
    "L127",
    "channels-last",
    Severity.WARNING,
    "An input looks like N, H, W, C.",
    "Caffe's order is N, C, H, W. A convolution takes axis 1 as its channels whatever its size, "
    "so such a net may load and then fail to match its caffemodel.",
)
PREPROCESSING_DIFFERS = Code(
    "L128",
    "preprocessing-differs",
    Severity.WARNING,
    "The TRAIN and TEST data layers scale or centre their data differently.",
    "A net tested on inputs of another range than it was trained on scores near chance while its "
    "training loss looks healthy.",
)
UNCHECKED_LABEL_COUNT = Code(
    "L129",
    "unchecked-label-count",
    Severity.WARNING,
    "A loss that does not count its labels has the wrong number.",
    "HingeLoss and ContrastiveLoss read one label for each sample, from the start of the blob, "
    "without checking how many it holds.",
)
ZERO_STRIDE = Code(
    "L130",
    "zero-stride",
    Severity.WARNING,
    "A Deconvolution has a stride of 0 on one axis.",
    "Giving only one of `stride_h` and `stride_w` leaves the other at 0, not 1. Convolution dies "
    "of that, but Deconvolution never divides by its stride, and collapses the axis instead.",
)
INLINE_BLOB_MISFIT = Code(
    "L131",
    "inline-blob-misfit",
    Severity.WARNING,
    "The `blobs` written inside a layer are not the size that it reads.",
    "InnerProduct, Embed and BatchNorm take whatever blobs are written in them, without a check. "
    "The forward pass then reads past their end, or uses only a part of them.",
)
PER_CLASS_AVERAGED = Code(
    "L132",
    "per-class-averaged",
    Severity.NOTE,
    "Per-class accuracy is right only if every batch holds every class.",
    "Accuracy's second top gives 0 for a class with no sample in the batch, and Caffe averages "
    "batches with equal weight, so rare classes score too low.",
)
FILE_NOT_FOUND = Code(
    "L140",
    "file-not-found",
    Severity.WARNING,
    "A detection layer names a label map or a list of image sizes that is missing.",
    "The SSD fork opens `label_map_file` and `name_size_file` at set-up, even when it saves "
    "nothing, and stops if it cannot. Published deploy nets often name a file on their author's "
    "disk. The verdict does not count this, because the file may exist where Caffe runs.",
)
SOURCE_UNREADABLE = Code(
    "L141",
    "source-unreadable",
    Severity.WARNING,
    "A data source or a mean file is present, and cannot be read.",
    "Caffe reads the mean file and the first sample at set-up, and stops if either is damaged. "
    "The verdict does not count this, because it concerns the data and not the net.",
)
UNPOOLED_SIZE = Code(
    "L142",
    "unpooled-size",
    Severity.WARNING,
    "SegNet's Upsample makes a map of another size than the map that was pooled.",
    "A pooling mask holds flat positions in the pooled plane, and Upsample uses them in its own "
    "top. Another width shifts each row further than the last, with no error. A position past "
    "the end of a smaller top stops the forward pass. This happens when a pooled side is odd.",
)
CPU_AND_GPU_DIFFER = Code(
    "L143",
    "cpu-and-gpu-differ",
    Severity.WARNING,
    "A fork's layer computes one thing on the CPU and another on the GPU.",
    "DepthwiseConvolution's CPU code is plain Convolution, and its GPU code applies one undilated "
    "filter to each channel whatever the settings say. This tool follows the CPU code there. "
    "Lstm's CPU code gives every sequence the first one's previous output. This tool follows its "
    "GPU code, under which the models were trained.",
)
