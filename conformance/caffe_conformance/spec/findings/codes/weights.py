"""W1xx: the caffemodel, and how it fits the net."""

from caffe_conformance.spec.findings.finding import Code, Severity

SHAPE_MISMATCH = Code(
    "W101",
    "weight-shape-mismatch",
    Severity.ERROR,
    "A stored blob does not have the shape that the layer needs.",
    "Caffe matches layers by name and then needs equal shapes. Only a blob stored in the legacy "
    "four-axis form may have extra leading 1s. Caffe's own message advises renaming the layer, "
    "which discards its weights: that is right only if you are about to train it again. To run "
    "the model, restore the setting that the finding names.",
)
BLOB_COUNT_MISMATCH = Code(
    "W102",
    "weight-count-mismatch",
    Severity.ERROR,
    "The stored layer has a different number of blobs.",
    "Layers are matched by name alone, and must then hold the same number of blobs, even when "
    "that is none. The usual causes are a changed `bias_term`, a name that now belongs to another "
    "type of layer, and a BatchNorm from a fork that keeps its scale and bias as two more blobs.",
)
VALUE_COUNT_MISMATCH = Code(
    "W103",
    "weight-values-missing",
    Severity.ERROR,
    "A stored blob's values do not fill its shape.",
    "NVCaffe saves values in a field of its own, `raw_data`, and so does OpenCV's "
    "`shrinkCaffeModel`. Other dialects see the right shape and no values. NVCaffe's "
    "solver option `store_blobs_in_old_format: true` avoids that. "
    "Otherwise the file was written by a faulty converter, or in a compressed format of a fork.",
)
TRUNCATED = Code(
    "W104",
    "weights-truncated",
    Severity.ERROR,
    "The caffemodel ends in the middle of a record.",
    "A download or a snapshot was interrupted. Caffe says only `Failed to parse NetParameter "
    "file`. A file that is cut exactly between two layers does load, and shows as W110.",
)
NOT_A_CAFFEMODEL = Code(
    "W105",
    "not-a-caffemodel",
    Severity.ERROR,
    "The weight file is something other than a caffemodel.",
    "Cloning a repository without Git LFS leaves a short text pointer in place of each large "
    "file. An archive must be unpacked first, and a prototxt holds no trained weights.",
)
UNDECODABLE = Code(
    "W106",
    "weights-undecodable",
    Severity.ERROR,
    "Caffe cannot decode the weight file.",
    "The file is corrupt, as after a transfer in text mode, or is of another kind. Binary files "
    "name fields by number, so a fork's field can also clash with one that this dialect defines.",
)
NO_WEIGHTS = Code(
    "W107",
    "weights-empty",
    Severity.WARNING,
    "The weight file loads, but holds nothing.",
    "An empty file is a valid caffemodel. So is any file that starts with a zero byte or with "
    "`<`, such as a saved web page, since the decoder takes those for the end. Caffe says nothing, "
    "and the net runs on its fillers' values, so a classifier gives uniform or random scores.",
)
STOPS_EARLY = Code(
    "W108",
    "weights-stop-early",
    Severity.WARNING,
    "Caffe reads only the first part of the weight file.",
    "The decoder takes a zero byte between layers for the end of the file. A download that set "
    "aside its full size and was then interrupted can look like this.",
)
HDF5_UNCHECKED = Code(
    "W109",
    "weights-in-hdf5",
    Severity.WARNING,
    "The weights are in HDF5, and were not checked.",
    "Caffe writes these with `snapshot_format: HDF5`. Reading them needs h5py, which the `hdf5` "
    "extra installs. Without h5py, this tool cannot tell whether they fit the net.",
)
LAYER_UNFILLED = Code(
    "W110",
    "layer-without-weights",
    Severity.WARNING,
    "The caffemodel has no weights for a layer that needs some.",
    "A layer whose name is not in the file silently keeps its filler's values, which are zeros "
    "by default. That is how a layer is replaced for fine-tuning, and in a net that is about to be "
    "run it makes the output meaningless. Of two layers with one name, only the first is filled.",
)
LAYER_SKIPPED = Code(
    "W111",
    "trained-layer-skipped",
    Severity.WARNING,
    "The net leaves out a trained layer that fed one which it keeps.",
    "Caffe ignores a stored layer that the net does not name. Here the later layers were trained "
    "on that layer's output, so they now see different input. A BatchNorm or Scale layer that "
    "was deleted without being folded into its convolution is the usual cause.",
)
LAYERS_IGNORED = Code(
    "W112",
    "stored-layers-ignored",
    Severity.NOTE,
    "The caffemodel has weights that the net does not use.",
    "Caffe ignores a stored layer that the net does not name. That is as it should be for an "
    "auxiliary classifier, or for the last layers of a net that is cut short to extract features.",
)
NOT_FINITE = Code(
    "W113",
    "weights-not-finite",
    Severity.WARNING,
    "Some weights are NaN or infinite.",
    "Training diverged before this snapshot was saved. Caffe loads it, and the values spread to "
    "the outputs. Accuracy may hide that: in caffe-master, scores that are all NaN count as hits.",
)
BATCH_NORM_FACTOR = Code(
    "W114",
    "batch-norm-factor",
    Severity.NOTE,
    "BatchNorm's stored mean and variance must be divided by its third blob.",
    "Caffe stores running sums and their total weight, not the statistics themselves. A port that "
    "copies the first two blobs as they are is wrong by that factor, which nears 1,000 in a "
    "long run. A factor of 0 means that no statistics were gathered, and Caffe then uses zeros.",
)
NO_NET_INSIDE = Code(
    "W115",
    "weights-without-net",
    Severity.WARNING,
    "The caffemodel holds weights, but not the net that they belong to.",
    "Caffe saves each layer's settings and wiring beside its weights, and converters often save "
    "only names and blobs. Such a file loads into a net, and cannot be described without one.",
)
NEGATIVE_VARIANCE = Code(
    "W120",
    "negative-variance",
    Severity.WARNING,
    "A batch normalisation stores a negative variance.",
    "The layer divides by the square root of the variance plus `eps`. A variance below -`eps` "
    "gives NaN, and one just above it magnifies its channel. A converter that subtracts its own "
    "`eps`, or swaps the mean and the variance, is the usual cause.",
)
BAD_SCALE_FACTOR = Code(
    "W121",
    "bad-scale-factor",
    Severity.WARNING,
    "BatchNorm's third blob makes Caffe discard or magnify the stored statistics.",
    "Caffe divides the stored mean and variance by the third blob, and uses zeros if that blob is "
    "0. Training makes it at least 1. A converter that copies a mean and a variance has to set it "
    "to 1, and often leaves it at 0 or stores a momentum there.",
)
NEVER_TRAINED = Code(
    "W122",
    "never-trained",
    Severity.WARNING,
    "A layer's weights or statistics are all zero.",
    "Blobs start at zero unless a filler is given, so a converter that misses a layer saves zeros. "
    "BatchNorm gathers no statistics while `use_global_stats` is true. Weights that are frozen "
    "with `lr_mult: 0` are taken to be meant.",
)
STILL_AT_FILLER = Code(
    "W123",
    "still-at-filler",
    Severity.NOTE,
    "A layer's weights look as its filler left them.",
    "The bias is exactly its filler's constant, which one step of training would have changed, "
    "and the weights have the spread that their filler gives. The net was probably saved before "
    "training, or the layer was added afterwards.",
)
HUGE_WEIGHTS = Code(
    "W124",
    "huge-weights",
    Severity.WARNING,
    "Some weights are finite, and far too large to be right.",
    "A weight above 1e15 comes from training that was diverging, or from bytes that were read in "
    "the wrong order or precision.",
)
MEAN_FILE = Code(
    "W125",
    "mean-file",
    Severity.NOTE,
    "The file is a mean image, and not a net or its weights.",
    "`compute_image_mean` writes one blob, usually named mean.binaryproto. A data layer subtracts "
    "it from each sample before cropping, so it must have the stored samples' size. A deploy net "
    "has no data layer, and leaves that subtraction to the program that feeds it.",
)
SAVED_TRANSFORM = Code(
    "W126",
    "saved-transform",
    Severity.NOTE,
    "The caffemodel records how its data layer prepared the input.",
    "Caffe saves the training net beside its weights, with each data layer's `transform_param`. "
    "A deploy net has no data layer, so the program that feeds it has to subtract the same mean "
    "and then multiply by the same scale. What was done to the data before it was stored, such "
    "as resizing or a change of channel order, is not recorded.",
)
