"""R1xx: what a saved run shows about a runtime, for `check --against`."""

from caffe_conformance.spec.findings.finding import Code, Severity

RUNTIME_WRONG = Code(
    "R101",
    "runtime-silently-wrong",
    Severity.WARNING,
    "The runtime gives other values or sizes than Caffe for a layer like this, with no error.",
    "A case whose layer has the same type and settings failed on the runtime, and no such case "
    "passed. `compare` measures the effect on your own weights and inputs.",
)
RUNTIME_REFUSES = Code(
    "R102",
    "runtime-refuses",
    Severity.WARNING,
    "The runtime refuses a layer like this, crashes on it, or does not return its top.",
    "The runtime gave no answer to a case whose layer has the same type and settings. The finding "
    "quotes the runtime's message.",
)
RUNTIME_WRONG_RANK = Code(
    "R103",
    "runtime-wrong-rank",
    Severity.WARNING,
    "The runtime gives Caffe's values for a layer like this, with other axes of size 1.",
    "Code that indexes the result may need to reshape it, and a later layer may read the "
    "wrong axis.",
)
RUNTIME_UNTESTED = Code(
    "R104",
    "runtime-untested",
    Severity.NOTE,
    "No case of the saved run covers a layer's type, or one of its settings.",
    "The run says nothing about this part of the net, so `check --against` gives no verdict "
    "unless another part fails. Use `compare`, or run cases that cover the layer.",
)
RUNTIME_VALUE_DEPENDENT = Code(
    "R105",
    "runtime-value-dependent",
    Severity.NOTE,
    "The runtime differs from Caffe on a layer like this, but only for some input values.",
    "A case failed although a case with the same settings passed. The net's file cannot tell "
    "whether such values reach the layer, but `compare` on real inputs can.",
)
RUNTIME_DETECTION_ROWS = Code(
    "R106",
    "runtime-detection-rows",
    Severity.WARNING,
    "The runtime gives Caffe's detections, but pads, reorders or omits rows of the blob.",
    "Code that counts the rows or relies on their order must change. Code that keeps the rows "
    "above some score need not. `compare` matches detections as a set, so this is no failure.",
)
