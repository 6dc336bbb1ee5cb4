"""Every path of the compiled kernel against the reference. `.ci/sanitize` runs these too."""

import sys
import threading

import numpy as np
import pytest

import caffe_backends.cython
from caffe_backends.cython import Cython
from caffe_backends.reference import Reference
from caffe_backends.vectorized import Vectorized
from caffe_conformance import AccuracyRequest, Rejected
from caffe_conformance.spec.accuracy import accept
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.dialects import TieRule
from caffe_conformance.spec.score_blocks import blocks
from tests.accuracy.support import AWKWARD, DIALECTS, bits, tied_batch

# Either side of each vector width, of a step of rows, of a group of planes and of a tile.
ROWS = [(rows, classes) for classes in (*range(1, 19), 31, 32, 33, 257) for rows in (1, 32, 77)]
PLANES = [(3, classes, inner) for classes in range(1, 12) for inner in (2, 3, 4, 7, 8, 9, 21)]
LONG = [(4096, 10), (4133, 3), (2, 5, 4099), (1, 19, 8192), (700, 6, 9)]


@pytest.fixture(scope="module")
def kernels():
    return [
        Cython(threads=threads, instruction_set=name)
        for name in Cython().instruction_sets
        for threads in (1, 3)
    ]


def test_the_portable_path_is_always_present():
    assert Cython().instruction_sets[-1] == "baseline"
    with pytest.raises(Unavailable, match="no `mmx` path"):
        Cython(instruction_set="mmx")


@pytest.mark.parametrize("dtype", ["f4", "f8", "g"])
@pytest.mark.parametrize("rule", TieRule)
def test_rivals_are_counted_alike_on_every_path(kernels, dtype, rule):
    for seed, shape in enumerate([*ROWS, *PLANES]):
        scores, labels = tied_batch(seed, shape, dtype=dtype, awkward=AWKWARD)
        (block,) = blocks(accept(AccuracyRequest(scores, labels)))
        expected = Reference().rivals(block, rule).tolist()
        for backend in (*kernels, Vectorized()):
            assert backend.rivals(block, rule).tolist() == expected, shape


@pytest.mark.parametrize("awkward", [AWKWARD, (-np.inf, *AWKWARD[1:])], ids=["nan", "no nan"])
@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_results_are_identical_on_every_path(kernels, awkward, dtype, dialect):
    for seed, shape in enumerate([*ROWS, *PLANES, *LONG]):
        scores, labels = tied_batch(seed, shape, dtype=dtype, awkward=awkward)
        labels.flat[::5] = 255
        labels = labels.astype(["f4", "f8", "u1", "i4", "i8"][seed % 5])
        for top_k in {1, min(3, shape[1])}:
            request = AccuracyRequest(scores, labels, top_k, 1, 255, True, dialect)
            expected = bits(Vectorized().accuracy(request))
            for kernel in kernels:
                assert bits(kernel.accuracy(request)) == expected, (shape, top_k)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_lone_nan_is_noticed_wherever_it_lies_in_the_planes(kernels, dialect):
    scores, labels = tied_batch(0, (1, 11, 13))
    for place in range(scores.size):
        spoiled = scores.copy()
        spoiled.flat[place] = np.nan
        request = AccuracyRequest(spoiled, labels, dialect=dialect)
        assert {kernel.accuracy(request).hits for kernel in kernels} == {
            Vectorized().accuracy(request).hits
        }


@pytest.mark.parametrize("shape", [(9000, 10), (9000, 40), (2, 3, 4500)])
@pytest.mark.parametrize(
    ("label", "dtype"),
    [(np.nan, "f4"), (3e9, "f4"), (-1e300, "f8"), (200, "u1"), (-(2**31), "i4"), (2**40, "i8")],
)
def test_a_bad_label_is_never_followed(kernels, shape, label, dtype):
    scores = np.zeros(shape, np.float32)
    for first in (0, 4095, 4096, 8999):
        labels = np.zeros(9000, dtype)
        labels[first::1000] = label
        for kernel in kernels:
            with pytest.raises(Rejected, match=f"position {first} "):
                kernel.accuracy(AccuracyRequest(scores, labels, per_class=True))


def test_more_threads_than_work():
    request = AccuracyRequest(*tied_batch(0, (5, 300)), per_class=True)
    assert bits(Cython(threads=1000).accuracy(request)) == bits(Reference().accuracy(request))


def test_only_large_inputs_get_threads(monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(12), raising=False)
    assert Cython().threads_for(100 * 10) == 1
    assert Cython().threads_for(50_000 * 1_000) == 12


def test_the_read_limit_reads_every_word(kernels):
    words = np.random.default_rng(0).integers(0, 2**32, 2**21 + 77, np.uint32)
    assert {kernel.read(words) for kernel in kernels} == {words.sum(dtype=np.uint32)}


def test_the_gil_is_released():
    request = AccuracyRequest(np.zeros((2000, 1000), np.float32), np.zeros(2000, np.float32))
    kernel, go, ran = Cython(threads=1), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # from here on, this thread gives up the GIL only by choice
    try:
        go.set()
        assert any(kernel.accuracy(request) and ran for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_a_missing_kernel_is_never_papered_over(monkeypatch):
    monkeypatch.delattr(caffe_backends.cython, "binding", raising=False)
    monkeypatch.setitem(sys.modules, "caffe_backends.cython.binding", None)
    with pytest.raises(Unavailable, match="not built"):
        Cython()
