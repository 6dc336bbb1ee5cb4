"""What a generated net exercises, and the clauses that its case should cite."""

from collections.abc import Iterator, Mapping

from caffe_conformance.findings.finding import errors_in
from caffe_conformance.fuzz.nets.draft import DraftNet, Part, Style
from caffe_conformance.fuzz.nets.recipe import text_of
from caffe_conformance.fuzz.trial import Trial
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import ShapesRequest, Suite, suite_of

_WITH_OWN_CLAUSE = """
    MVN Softmax Embed Scale Bias Eltwise Reduction ArgMax ReLU PReLU ELU Power Exp Log Threshold
    Dropout Clip Swish Concat Slice Crop Tile Filter Accuracy RNN
"""
# Each clause, with the features that it governs. A feature with spaces is written with hyphens.
_GOVERNED = {
    Suite.NETS: {
        "NET-UPGRADE": "V1-layers",
        "NET-INPUT-FIELDS": "net-level-inputs",
        "NET-PHASE": "include exclude",
        "NET-SPLIT": "split",
        "NET-LOSS-WEIGHT": "loss_weight propagate_down",
        "NET-IN-PLACE": "in-place",
        "NET-PARAM": "param",
        "NET-FILLER": "weight_filler bias_filler filler data_filler",
        "NET-INPUT": "DummyData MemoryData Parameter",
        "NET-DATA": "Data ImageData WindowData HDF5Data",
        "NET-CONV": "Convolution Im2col",
        "NET-DECONV": "Deconvolution",
        "NET-POOL": "Pooling",
        "NET-SPP": "SPP",
        "NET-INNER-PRODUCT": "InnerProduct Embed",
        "NET-ELEMENTWISE": "AbsVal BNLL Clip Dropout ELU Exp Log Power PReLU ReLU Sigmoid Softmax"
        " Swish TanH Threshold",
        "NET-NORM": "BatchNorm LRN MVN",
        "NET-SCALE": "Scale Bias",
        "NET-RESHAPE": "Reshape Flatten",
        "NET-CONCAT": "Concat Eltwise",
        "NET-SLICE": "Slice Crop Tile",
        "NET-REDUCE": "ArgMax Reduction",
        "NET-ROUTE": "BatchReindex Filter Split Silence",
        "NET-LOSS": "Accuracy ContrastiveLoss EuclideanLoss HingeLoss InfogainLoss"
        " MultinomialLogisticLoss SigmoidCrossEntropyLoss SoftmaxWithLoss",
        "NET-RECURRENT": "RNN LSTM LSTMUnit",
        "NET-SSD-FEATURES": "Permute Normalize PriorBox",
        "NET-SSD-DETECTION": "DetectionOutput DetectionEvaluate MultiBoxLoss SmoothL1Loss",
    },
    Suite.LAYERS: {
        "LAY-INPUTS": "Data ImageData WindowData HDF5Data MemoryData",
        "LAY-ORDER": "include exclude",
        "LAY-SHARING": "Split split",
        "LAY-IN-PLACE": "in-place",
        "LAY-FILLERS": "DummyData",
        "LAY-CONV": "Convolution",
        "LAY-CONV-GROUP": "group",
        "LAY-DECONV": "Deconvolution",
        "LAY-IM2COL": "Im2col",
        "LAY-POOL-WINDOW": "Pooling",
        "LAY-SPP": "SPP",
        "LAY-LRN-ACROSS": "LRN",
        "LAY-LRN-WITHIN": "norm_region",
        "LAY-BATCHNORM": "BatchNorm",
        "LAY-BATCHNORM-BATCH": "use_global_stats",
        "LAY-INNER-PRODUCT": "InnerProduct",
        "LAY-CURVES": "Sigmoid TanH BNLL AbsVal",
        "LAY-RESHAPE": "Reshape Flatten",
        "LAY-REINDEX": "BatchReindex",
        "LAY-PARAMETER": "Parameter Silence",
        "LAY-LOSS-DIVISOR": "normalization normalize",
        "LAY-SOFTMAX-LOSS": "SoftmaxWithLoss",
        "LAY-SIGMOID-LOSS": "SigmoidCrossEntropyLoss",
        "LAY-EUCLIDEAN-LOSS": "EuclideanLoss",
        "LAY-HINGE-LOSS": "HingeLoss",
        "LAY-CONTRASTIVE-LOSS": "ContrastiveLoss",
        "LAY-MULTINOMIAL-LOSS": "MultinomialLogisticLoss",
        "LAY-INFOGAIN-LOSS": "InfogainLoss",
        "LAY-LSTM": "LSTM LSTMUnit",
        "LAY-SEQUENCES": "expose_hidden",
        **{f"LAY-{name.upper()}": name for name in _WITH_OWN_CLAUSE.split()},
    },
}
CLAUSE_BY_FEATURE: Mapping[Suite, Mapping[str, str]] = {
    suite: {feature: clause for clause, features in table.items() for feature in features.split()}
    for suite, table in _GOVERNED.items()
}
_WHOLE_NET = {Suite.NETS: "NET-TABLE", Suite.LAYERS: "LAY-ORDER"}
_IDENTITY = ("name", "type", "bottom", "top")


def trial_of(sketch: DraftNet, net: Net, request: ShapesRequest) -> Trial:
    features = tuple(dict.fromkeys(_features(sketch, net)))
    suite = suite_of(request)
    cited = (CLAUSE_BY_FEATURE[suite].get(feature.replace(" ", "-")) for feature in features)
    clauses = tuple(dict.fromkeys(filter(None, cited)))
    return Trial(request, features, clauses or (_WHOLE_NET[suite],))


def _features(sketch: DraftNet, net: Net) -> Iterator[str]:
    yield from (part.type for part in sketch.parts)
    for part in sketch.parts:
        yield from _settings(part)
    if sketch.style is not Style.CURRENT:
        yield sketch.style.value
    if any(layer.source is None for layer in net.layers):
        yield "split"
    if errors := errors_in(net.findings):
        yield errors[0].code.name


def _settings(part: Part) -> Iterator[str]:
    for name, setting in part.fields.items():
        if isinstance(setting, dict):
            yield from (key for key, value in setting.items() if text_of({key: value}))
        elif name not in _IDENTITY and setting:
            yield name
    if set(part.fields["top"]) & set(part.fields["bottom"]):
        yield "in place"
