"""The benchmark's bookkeeping. No time is asserted."""

from dataclasses import replace

import pytest

import caffe_conformance as cc
from benchmarks import accuracy
from benchmarks.timing import Disagreement
from benchmarks.workloads import Workload, predictions
from caffe_backends.cython import Cython

SMALL = Workload((300, 20), 5, 1.2)


@pytest.fixture(autouse=True)
def no_peers(monkeypatch):
    monkeypatch.setattr(accuracy, "installed_peers", lambda *_: ())


def test_workloads_have_hits_misses_and_no_ties():
    scores, labels = predictions((4, 30, 9, 11))
    hits = [
        {cc.accuracy(scores, labels, k, dialect=name).hits for name in ("ssd", "caffe-master")}
        for k in (1, 5)
    ]
    (top_1,), (top_5,) = hits
    assert labels.size / 2 < top_1 < top_5 < labels.size


def test_real_caffe_is_timed_and_agrees(caffe_python):
    measured = accuracy.measure_accuracy(SMALL, cc.accuracy, Cython(), budget=0)
    assert list(measured.others) == ["numpy", "caffe"]


def test_one_miscounted_sample_stops_the_benchmark():
    def miscounting(*arguments, **settings):
        result = cc.accuracy(*arguments, **settings)
        return replace(result, accuracy=(result.hits - 1) / result.count)

    with pytest.raises(Disagreement, match="cython"):
        accuracy.measure_accuracy(SMALL, miscounting, Cython(), budget=0)


def test_a_missed_target_is_reported_as_missed():
    ours = {"read": 10, "cython": 13, "per-class": 16, "ignore_label": 17, "vectorized": 100}
    targets = accuracy.targets_of(accuracy.Measured(SMALL, ours, {"numpy": 290}))
    assert [target.met for target in targets] == [False, True, False, False]
