"""`accuracy` beside the time that it takes just to read its input, and beside other tools."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

import caffe_conformance as cc
from benchmarks.tables import print_times
from benchmarks.timing import Disagreement, Settings, Target, best_seconds, time_in_caffe
from benchmarks.workloads import WORKLOADS, Workload, installed_peers, predictions, with_numpy
from caffe_conformance.cli.output import emit, print_notice
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.spec.contract import AccuracyResult, Array

_VOID = 255
_MOST_FOR_AN_OPTION = 1.25
_OURS = ("read", "cython", "per-class", "ignore_label", "vectorized")
_MOST_TIMES_ARGMAX = 2
_LEAST_GAIN_ON_ARGPARTITION = 3
_NET = """
layer {{ name: "input" type: "Input" top: "scores" top: "labels"
        input_param {{ shape {{ dim: {scores} }} shape {{ dim: {labels} }} }} }}
layer {{ name: "accuracy" type: "Accuracy" bottom: "scores" bottom: "labels" top: "accuracy"
        accuracy_param {{ top_k: {top_k} }} }}
"""


@dataclass(frozen=True)
class Measured:
    workload: Workload
    ours: Mapping[str, float]  # seconds, by what was timed
    others: Mapping[str, float]


def measure(settings: Settings) -> list[Target]:
    kernel: Any = load_backend("cython")
    results = []
    for workload in WORKLOADS:
        print_notice(f"timing {workload.name}")
        results.append(measure_accuracy(workload, cc.accuracy, kernel, settings.seconds))
    emit(f"Kernel: {kernel.instruction_set}, up to {kernel.threads_for(sys.maxsize)} threads.\n\n")
    print_times(_OURS, {each.workload.name: each.ours for each in results})
    print_times(list(results[0].others), {each.workload.name: each.others for each in results})
    return [target for each in results for target in targets_of(each)]


def measure_accuracy(
    workload: Workload, accuracy: Callable[..., AccuracyResult], kernel: Any, budget: float
) -> Measured:
    """`accuracy` is the public function, checks included; `kernel` is the cython backend."""
    scores, labels = predictions(workload.shape)
    top_k = workload.top_k
    void = max(_VOID, workload.shape[1])
    masked = labels.copy()
    masked[np.random.default_rng(1).random(labels.shape) < 0.1] = void
    ours: dict[str, Callable[[], Any]] = {
        "cython": lambda: accuracy(scores, labels, top_k),
        "per-class": lambda: accuracy(scores, labels, top_k, per_class=True),
        "ignore_label": lambda: accuracy(scores, masked, top_k, ignore_label=void),
    }
    in_numpy: dict[str, Callable[[], float]] = {
        "vectorized": lambda: accuracy(scores, labels, top_k, backend="vectorized").accuracy,
        "numpy": lambda: with_numpy(scores, labels, top_k),
    }
    expected = with_numpy(scores, labels, top_k)
    _agree("cython", ours["cython"]().accuracy, expected, labels)
    _agree("per-class", ours["per-class"]().accuracy, expected, labels)
    _agree("vectorized", in_numpy["vectorized"](), expected, labels)
    unmasked = accuracy(scores, masked, top_k, ignore_label=void, backend="vectorized").accuracy
    _agree("ignore_label", ours["ignore_label"]().accuracy, unmasked, labels)

    if workload.times_read is None:
        seconds = best_seconds(ours | in_numpy, budget)
    else:
        read = {"read": lambda: (kernel.read(scores), kernel.read(labels))}
        seconds = best_seconds(read | ours, budget) | best_seconds(in_numpy, budget)
    others = {"numpy": seconds.pop("numpy")}
    # One after another and last, because their thread pools keep spinning after a call.
    for name, call in installed_peers(scores, labels, top_k):
        others[name] = _time_checked(name, call, expected, labels, budget / 4)
    net = _NET.format(scores=list(scores.shape), labels=list(labels.shape), top_k=top_k)
    if caffe := time_in_caffe(net, {"scores": scores, "labels": labels}, "accuracy"):
        others["caffe"] = caffe[0]
        _agree("caffe", float(caffe[1]), expected, labels)
    return Measured(workload, seconds, others)


def _time_checked(
    name: str, call: Callable[[], float], expected: float, labels: Array, budget: float
) -> float:
    return best_seconds({name: lambda: _agree(name, call(), expected, labels)}, budget)[name]


def _agree(name: str, answer: float, expected: float, labels: Array) -> None:
    # Less than one sample, and more than float32's rounding at these sizes.
    if not abs(answer - expected) < 0.5 / labels.size:
        raise Disagreement(f"{name} gives an accuracy of {answer}, not {expected}")


def targets_of(measured: Measured) -> Iterator[Target]:
    workload, ours, numpy = measured.workload, measured.ours, measured.others["numpy"]
    name, plain = workload.name, ours["cython"]
    if workload.times_read is None:
        yield Target(f"{name}: cython / numpy", plain / numpy, _MOST_TIMES_ARGMAX)
        return
    yield Target(f"{name}: cython / read", plain / ours["read"], workload.times_read)
    for option in ("per-class", "ignore_label"):
        yield Target(f"{name}: {option} / cython", ours[option] / plain, _MOST_FOR_AN_OPTION)
    if workload.top_k > 1:
        gain = numpy / ours["vectorized"]
        yield Target(
            f"{name}: numpy / vectorized", gain, _LEAST_GAIN_ON_ARGPARTITION, is_floor=True
        )
