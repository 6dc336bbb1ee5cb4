"""The reference forward pass beside real Caffe's, on ResNet-50 with random weights."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import caffe_conformance as cc
from benchmarks.nets import INPUT_SHAPE, SCORES, prototxt_of, random_weights
from benchmarks.tables import print_times
from benchmarks.timing import Disagreement, Settings, Target, best_seconds, time_in_caffe
from caffe_conformance.cli.output import print_notice
from caffe_conformance.files.caffemodel import to_caffemodel
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.spec.contract import Blobs, ForwardRequest

_TOLERANCE = 2e-3
_MOST_TIMES_CAFFE = 2


def measure(settings: Settings) -> list[Target]:
    print_notice("timing ResNet-50")
    seconds = measure_forward(cc.forward, settings.seconds)
    print_times(list(seconds), {"ResNet-50, batch 1": seconds})
    return list(targets_of(seconds))


def measure_forward(forward: Callable[..., Blobs], budget: float) -> dict[str, float]:
    """Seconds, by what was timed. `forward` is the public function, which starts from files."""
    prototxt = prototxt_of("ResNet-50")
    weights = random_weights(prototxt)
    inputs = {"data": np.random.default_rng(0).standard_normal(INPUT_SHAPE, np.float32)}
    request = ForwardRequest(prototxt=prototxt, weights=weights, inputs=inputs)
    reference: Any = load_backend("reference")
    with tempfile.TemporaryDirectory() as folder:
        net, caffemodel = Path(folder, "net.prototxt"), Path(folder, "net.caffemodel")
        net.write_text(prototxt)
        caffemodel.write_bytes(to_caffemodel(weights))
        calls: dict[str, Callable[[], Blobs]] = {
            "reference": lambda: reference.forward(request),
            "cc.forward": lambda: forward(net, caffemodel, inputs),
        }
        answers = [call()[SCORES] for call in calls.values()]
        seconds = best_seconds(calls, budget)
        if caffe := time_in_caffe(prototxt, inputs, SCORES, caffemodel):
            seconds["caffe"] = caffe[0]
            answers.append(caffe[1])
    if not all(np.allclose(each, answers[-1], _TOLERANCE, _TOLERANCE) for each in answers):
        raise Disagreement(f"ResNet-50's scores differ between {', '.join(seconds)}")
    return seconds


def targets_of(seconds: Mapping[str, float]) -> Iterator[Target]:
    if "caffe" in seconds:
        for name in ("reference", "cc.forward"):
            ratio = seconds[name] / seconds["caffe"]
            yield Target(f"ResNet-50: {name} / caffe", ratio, _MOST_TIMES_CAFFE)
