"""Ports that leave out one of the checks with which a layer type refuses a net."""

from caffe_conformance.findings.codes import shapes as codes
from caffe_conformance.findings.finding import Code
from caffe_conformance.mutants.mutant import only_in
from caffe_conformance.mutants.nets.builders import accepts
from caffe_conformance.spec.dialects import SSD

# By clause: a kind of fault, and the layer types that each check for it.
_CHECKS: dict[str, dict[Code, str]] = {
    "NET-INPUT": {codes.BAD_SETTING: "Input DummyData"},
    "NET-CONV": {codes.WINDOW_TOO_LARGE: "Convolution", codes.AXIS_OUT_OF_RANGE: "Convolution"},
    "NET-CONV-FIELDS": {
        codes.MISSING_SETTING: "Convolution",
        codes.CONFLICTING_SETTINGS: "Convolution",
        codes.BAD_SETTING: "Convolution",
        codes.WRONG_RANK: "Convolution",
        codes.SHAPE_MISMATCH: "Convolution",
        codes.GROUP_NOT_DIVIDING: "Convolution Deconvolution",
    },
    "NET-POOL": {codes.WINDOW_TOO_LARGE: "Pooling"},
    "NET-POOL-FIELDS": {
        codes.MISSING_SETTING: "Pooling",
        codes.CONFLICTING_SETTINGS: "Pooling",
        codes.BAD_SETTING: "Pooling",
        codes.WRONG_RANK: "Pooling",
        codes.PAD_TOO_LARGE: "Pooling",
    },
    "NET-SPP": {codes.PAD_TOO_LARGE: "SPP"},
    "NET-INNER-PRODUCT": {
        codes.MISSING_SETTING: "InnerProduct Embed",
        codes.AXIS_OUT_OF_RANGE: "InnerProduct",
    },
    "NET-ELEMENTWISE": {
        codes.BAD_SETTING: "Exp Log",
        codes.AXIS_OUT_OF_RANGE: "Softmax",
        codes.WRONG_RANK: "PReLU",
    },
    "NET-NORM": {
        codes.BAD_SETTING: "LRN",
        codes.WRONG_RANK: "LRN MVN",
        codes.LEARNABLE_STATISTICS: "BatchNorm",
    },
    "NET-SCALE": {codes.SHAPE_MISMATCH: "Scale Bias", codes.BAD_SETTING: "Scale Bias"},
    "NET-RESHAPE": {
        codes.RESHAPE_COUNT: "Reshape",
        codes.BAD_SETTING: "Reshape",
        codes.AXIS_OUT_OF_RANGE: "Flatten",
    },
    "NET-CONCAT": {
        codes.SHAPE_MISMATCH: "Concat Eltwise",
        codes.CONFLICTING_SETTINGS: "Concat Eltwise",
        codes.BAD_SETTING: "Eltwise",
        codes.AXIS_OUT_OF_RANGE: "Concat",
    },
    "NET-SLICE": {
        codes.BAD_SLICE: "Slice",
        codes.CONFLICTING_SETTINGS: "Slice",
        codes.CROP_TOO_LARGE: "Crop",
        codes.BAD_SETTING: "Crop Tile",
    },
    "NET-REDUCE": {codes.TOP_K_TOO_LARGE: "ArgMax", codes.AXIS_OUT_OF_RANGE: "ArgMax Reduction"},
    "NET-ROUTE": {codes.WRONG_RANK: "BatchReindex", codes.SHAPE_MISMATCH: "Filter"},
    "NET-LOSS": {
        codes.LABEL_COUNT: "Accuracy SoftmaxWithLoss MultinomialLogisticLoss InfogainLoss",
        codes.TOP_K_TOO_LARGE: "Accuracy",
        codes.SHAPE_MISMATCH: "EuclideanLoss SigmoidCrossEntropyLoss ContrastiveLoss HingeLoss",
    },
    "NET-RECURRENT": {codes.SHAPE_MISMATCH: "RNN LSTM LSTMUnit"},
}

MUTANTS = (
    *(
        accepts(clause, f"{code.name} in {layer_type}", code, types=layer_type)
        for clause, checks in _CHECKS.items()
        for code, types in checks.items()
        for layer_type in types.split()
    ),
    *only_in(SSD.name, accepts("NET-SSD-DETECTION", "a wrong number of priors", codes.PRIOR_COUNT)),
)
