"""The ports that only Python has: a function, and a dump in memory."""

import numpy as np
import pytest

from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.ports import Naming, open_port
from caffe_conformance.spec.errors import InputError
from tests.compare.ports import conv, layer, loaded, source, verdicts

NET = source() + layer("relu", "ReLU", "data") + layer("out", "TanH", "relu")


class Tensor:
    """Like PyTorch's, it is no array, and NumPy can convert it unless it is on a GPU."""

    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        if self.values is None:
            raise TypeError("copy the tensor to the host first")
        return self.values


def right(inputs):
    relu = np.maximum(inputs["data"], 0)
    return {"relu": relu, "out": np.tanh(relu)}


def compared(folder, port, text=NET, **options):
    with open_port(port, **options) as opened:
        return compare(loaded(folder, text), opened)


def test_a_right_function_agrees_with_arrays_or_tensors(tmp_path):
    assert compared(tmp_path, right).ok
    assert compared(tmp_path, lambda inputs: {"out": Tensor(right(inputs)["out"])}).ok


def test_a_function_cannot_change_what_the_reference_reads(tmp_path):
    def wrong(inputs):
        np.abs(inputs["data"], out=inputs["data"])
        return right(inputs)

    comparison = compared(tmp_path, wrong)
    assert comparison.ok is False
    assert next(iter(verdicts(comparison))) == "relu"


def test_a_function_gets_its_own_names_and_layout(tmp_path):
    def port(inputs):
        assert inputs["x"].shape[1:] == (8, 8, 3)
        return {"y": right({"data": inputs["x"]})["out"]}

    assert compared(tmp_path, port, naming=Naming({"data": "x", "out": "y"}, True)).ok


@pytest.mark.parametrize(
    ("port", "said"),
    [
        (lambda inputs: inputs["image"], "KeyError: 'image'"),
        (lambda inputs: inputs["data"], "must be a mapping from names to arrays"),
        (lambda _: None, "and is None"),
        (lambda _: {"out": "text"}, "`out` must be an array of real numbers"),
        (lambda _: {"out": Tensor(None)}, "copy the tensor to the host first"),
    ],
)
def test_a_function_that_gives_no_blobs_has_no_verdict(tmp_path, port, said):
    comparison = compared(tmp_path, port)
    assert comparison.ok is None
    assert said in comparison.failure.message


def test_an_exception_is_shown_with_the_function_s_own_lines(tmp_path):
    trace = compared(tmp_path, lambda _: right({})).failure.stderr_tail
    assert 'np.maximum(inputs["data"], 0)' in trace
    assert "function.py" not in trace


def test_a_function_is_not_compared_with_seeded_weights(tmp_path):
    with pytest.raises(InputError, match="`right` has weights of its own"):
        compared(tmp_path, right, source() + conv("out", "data"))


def test_a_dump_in_memory_is_judged_on_its_own_inputs(tmp_path):
    inputs = {"data": np.random.default_rng(0).normal(size=(2, 3, 8, 8)).astype(np.float32)}
    assert compared(tmp_path, inputs | {"out": Tensor(right(inputs)["out"])}).ok
    assert compared(tmp_path, inputs | {"out": np.tanh(inputs["data"])}).ok is False


@pytest.mark.parametrize(
    ("port", "said"), [({"out": None}, "`out` must be an array"), ([1.0], "`list` is not a port")]
)
def test_what_is_no_port_is_refused(tmp_path, port, said):
    with pytest.raises(InputError, match=said):
        compared(tmp_path, port)
