"""The mistakes that Caffe's users report: each gets its cause and its fix."""

import json

import pytest

from caffe_conformance.spec.findings.finding import Severity
from tests.shapes.writing import built, errors, words

# By recording: the code, and what the message and its help have to say.
NEEDS = {
    "accuracy-all-labels-ignored": ("L109", "every label", "NaN", "master reports 0", "whole set"),
    "accuracy-colour-mask-two-classes": ("S107", "3 channels", "blames `top_k`", "class indices"),
    "accuracy-constant-scores-first-class": (
        "L110",
        "all tied",
        "highest class index",
        "reports 0 where an argmax-based port reports 1",
    ),
    "accuracy-constant-scores-last-class": (
        "L110",
        "means nothing",
        "and reports 1",
        "why they are constant",
    ),
    "accuracy-ignore-label-only-on-loss": ("L104", "`ignore_label: 255` in `accuracy_param`"),
    "accuracy-in-train-phase": ("L114", "TRAIN", "corrupted gradients", "phase: TEST"),
    "accuracy-labels-start-at-one": ("L108", "label 3", "0..2", "a miss", "from 0"),
    "accuracy-nan-scores": ("L111", "NaN", "last class", "divergence"),
    "accuracy-one-hot-labels": ("S107", "one-hot", "one class index", "ArgMax"),
    "accuracy-per-class-absent-class": ("L112", "reported as 0", "too low", "whole set"),
    "accuracy-per-class-label-out-of-range": ("L108", "writes past the end", "add a class"),
    "accuracy-regression-targets": ("S107", "regression", "EuclideanLoss"),
    "accuracy-single-output-binary": ("L102", "always class 0", "two outputs", "threshold"),
    "accuracy-top-k-equals-classes": ("L103", "always 1", "smaller `top_k`"),
    "accuracy-top-k-exceeds-classes": ("S108", "`top_k: 5`", "3 classes", "delete this layer"),
    "accuracy-top-k-tie-at-cutoff": ("L110", "2 classes tied", "one tie rule"),
    "accuracy-void-label-not-ignored": ("L108", "a miss", "`ignore_label: 255`"),
    "batchnorm-batch-stats-in-test": ("L106", "other samples", "all zeros", "remove the setting"),
    "blob-exceeds-int-max": ("S112", "2^31 - 1", "batch or the image size"),
    "concat-ceil-pool-vs-floor-conv": ("S106", "14 up to 7", "down to 6", "odd", "padding"),
    "conv-group-not-dividing-channels": ("S109", "`group: 4`", "6 input channels", "depthwise"),
    "conv-scratch-exceeds-int-max": ("S113", "32x7x7 by 1200x1200", "smaller batch will not"),
    "eltwise-ceil-pool-vs-floor-conv": ("S106", "10 up to 6", "down to 5", "odd"),
    "feature-map-shrinks-to-zero": ("S111", "3x3 window", "2x2 input", "0x0", "global_pooling"),
    "field-fork-upsample": ("N105", "define it differently", "Deconvolution"),
    "field-ssd-fork-permute": ("N105", "SSD fork", "--dialect ssd"),
    "in-place-pooling": ("L101", "overwrites its input", "new top name"),
    "in-place-reshape": ("N107", "cannot run in place", "different name"),
    "input-without-shape": ("S122", "without a shape", "input_param"),
    "no-weight-filler": ("L124", "all zero", "uniform", "before training"),
    "port-average-pool-counts-padding": ("H103", "4/9", "count_include_pad=1"),
    "port-average-pool-overhang": ("H104", "overhangs", "full kernel"),
    "port-in-place-on-input": ("H108", "TensorRT", "its own top"),
    "port-lrn-within-channel": ("H107", "across channels", "average pool"),
    "port-pool-rounds-up": ("H101", "5x5", "4x4", "ceil_mode"),
    "port-pool-window-equals-input": ("H105", "2x2", "global_pooling: true"),
    "port-slice-then-eltwise-max": ("H109", "OpenCV 4.1", "compare outputs"),
    "port-training-layers-left-in": ("H110", "training net", "Accuracy", "Input layer"),
    "python-layer-missing-module": ("U102", "WITH_PYTHON_LAYER", "PYTHONPATH", "will not port"),
    "reshape-inferred-dim-not-divisible": ("S114", "75 values", "(1x2x5)", "no solution"),
    "top-produced-twice": ("N103", "`pixels`", "in TEST", "phase", "rename"),
    "unknown-bottom-dropped-layer": ("N102", "`squashed`", "point it at `shrunk`"),
    "unknown-bottom-label-in-deploy": ("N102", "no labels", "remove this Accuracy", "label input"),
    "unknown-type-custom-layer": ("N105", "not part of BVLC Caffe", "build the fork"),
}


@pytest.mark.parametrize("name", NEEDS)
def test_the_user_is_told_the_cause_and_the_fix(recordings, name):
    code, *phrases = NEEDS[name]
    net = built((recordings / "faults" / f"{name}.prototxt").read_text())
    recorded = json.loads((recordings / "faults" / f"{name}.json").read_text())
    (finding,) = (finding for finding in net.findings if finding.code.id == code)
    assert [phrase for phrase in phrases if phrase not in words(finding)] == []
    # Whether a Python module can be imported is the one thing that the files cannot tell.
    assert net.ok is (None if code == "U102" else recorded["ok"])
    if recorded["layer"] and code != "U102":
        assert errors(net)[0].layer == recorded["layer"]
    others = [f for f in net.findings if f is not finding and f.code.severity is not Severity.NOTE]
    assert [other.message for other in others if other.code.id[0] != "F"] == []
