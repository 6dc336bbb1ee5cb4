"""Memory, the choice of layers, tracing, and what the reference declines to compute."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.inference.engine.memory import memory_needed
from caffe_conformance.net.layers.registry import registry_for
from caffe_conformance.spec.contract import Rejected, Unsupported
from caffe_conformance.spec.dialects import CAFFE_MASTER
from tests.forward.nets import layer, request_for, run

X = {"x": [[-1, 2]]}
RANDOM_FC = 'inner_product_param { num_output: 1 weight_filler { type: "xavier" } }'
SAVE = 'hdf5_output_param { file_name: "out.h5" }'
NOISE = 'dummy_data_param { shape { dim: 2 } data_filler { type: "gaussian" } }'


def test_every_type_of_master_is_computed_supplied_or_known_to_be_left_out():
    types = set(registry_for(CAFFE_MASTER))
    supplied = {name for name in types if name.endswith("Data")} | {"Input"}
    assert types - supplied - Reference().layers.keys() == {"HDF5Output", "Python"}


def test_the_callers_arrays_are_neither_changed_nor_returned():
    x, learnt = np.array([[-1, 2]], np.float32), np.array([-3, 4], np.float32)
    layers = (
        layer("Flatten", "x", "flat")
        + layer("ReLU", "flat", "flat")
        + layer("Parameter", "", "p", "parameter_param { shape { dim: 2 } }")
        + layer("Dropout", "kept", "copy")
    )
    blobs = run(layers, {"x": x, "kept": x}, weights={"parameter": [learnt]})
    assert blobs["x"].tolist() == [[0, 2]]
    for blob in blobs.values():
        blob[...] = 9
    assert (x.tolist(), learnt.tolist()) == ([[-1, 2]], [-3, 4])


def test_blobs_that_caffe_adds_are_left_out_unless_they_are_outputs():
    layers = (
        layer("EuclideanLoss", "x x", "")
        + layer("Reduction", "x", "sum", "loss_weight: 2")
        + layer("AbsVal", "sum")
    )
    assert list(run(layers, X)) == ["x", "sum", "y", "sum_reduction_0_split_0"]


def peak_bytes(request):
    request_net(request)
    tracemalloc.start()
    Reference().forward(request)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def test_blobs_are_freed_as_they_die():
    x = np.ones((1, 2**18), np.float32)
    chain = "".join(layer("TanH", f"b{index}", f"b{index + 1}") for index in range(30))
    assert peak_bytes(request_for(chain, {"b0": x}, outputs=("b30",))) < 4 * x.nbytes
    assert peak_bytes(request_for(chain, {"b0": x})) > 30 * x.nbytes


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("Convolution", "convolution_param { num_output: 2 kernel_size: 5 }"),
        ("Deconvolution", "convolution_param { num_output: 16 kernel_size: 4 }"),
        ("Pooling", "pooling_param { kernel_size: 100000 stride: 100000 pad: 99999 }"),
        ("ArgMax", "argmax_param { axis: 1 }"),
        ("LRN", "lrn_param { norm_region: WITHIN_CHANNEL }"),
        ("Sigmoid", ""),
    ],
)
def test_the_stated_memory_covers_scratch(kind, settings):
    request = request_for(layer(kind, settings=settings), {"x": np.ones((2, 16, 96, 96), "f")})
    assert peak_bytes(request) <= 1.05 * memory_needed(request_net(request))


def test_only_the_layers_that_the_outputs_need_are_run():
    layers = layer("ReLU") + layer("InnerProduct", "y", "z", RANDOM_FC)
    assert run(layers, X, outputs=("y",))["y"].tolist() == [[0, 2]]


def test_an_output_waits_for_a_later_layer_that_writes_to_its_memory():
    layers = layer("Power") + layer("Flatten", "y", "flat") + layer("ReLU", "flat", "flat")
    assert run(layers, X, outputs=("y",))["y"].tolist() == [[0, 2]]


def test_later_layers_see_what_is_written_to_a_traced_top():
    layers = layer("Dropout", "x", "a") + layer("Flatten", "a", "b") + layer("Power", "b")
    seen = []
    for index, (top,) in Reference().trace(request_for(layers, X)):
        seen.append((index, top.tolist()))
        top[...] *= 10
    assert seen == [(0, [[-1, 2]]), (1, [[-10, 20]]), (2, [[-100, 200]]), (3, [[-1000, 2000]])]


def test_mvn_of_equal_values_is_zero():
    planes = np.random.default_rng(0).normal(size=(1, 50, 1, 1)) * np.ones((7, 7))
    assert not run(layer("MVN"), {"x": planes})["y"].any()


def test_power_keeps_the_sign_of_zero():
    reciprocal = layer("Power", settings="power_param { power: -1 scale: -1 }")
    assert run(reciprocal, {"x": [0]})["y"].tolist() == [-np.inf]


def test_a_layer_function_can_be_replaced():
    wrong = Reference(layers={**Reference().layers, "ReLU": lambda step: [-step.x]})
    assert wrong.forward(request_for(layer("ReLU"), X))["y"].tolist() == [[1, -2]]


@pytest.mark.parametrize(
    ("layers", "options", "message"),
    [
        (layer("InnerProduct", settings=RANDOM_FC, name="fc"), {}, "`fc`.*`xavier` filler"),
        (layer("DummyData", "", "noise", NOISE), {}, "`noise` at random"),
        (layer("Dropout"), {"phase": "TRAIN"}, "Dropout.*random"),
        (layer("Python", name="mine"), {}, "`mine` is a Python layer"),
        (layer("HDF5Output", "x x", "", SAVE), {}, "is a HDF5Output layer"),
        (layer("Tile", "x", "x", "tile_param { tiles: 2 }"), {}, "reshapes `x` from 1x2 to 1x4"),
        (
            layer("InnerProduct", "x", "x", "inner_product_param { num_output: 2 }"),
            {},
            "overwrites `x`",
        ),
        (
            layer("Log", tops="a") + layer("ArgMax", "a", settings="argmax_param { top_k: 2 }"),
            {},
            "where NaN ranks",
        ),
        (
            layer("PReLU", tops="a")
            + layer("BatchNorm", "a", settings="blobs { shape { dim: 1 } data: 1 }"),
            {},
            "reads past the end",
        ),
        (
            layer("DummyData", "", "none", "dummy_data_param { shape { dim: 1 } }")
            + layer("Filter", "x none", "kept")
            + layer("Softmax", "kept"),
            {},
            "left it no samples",
        ),
    ],
)
def test_what_has_no_one_answer_is_unsupported_by_name(layers, options, message):
    with pytest.raises(Unsupported, match=message):
        run(layers, X, **options)


def test_a_random_dummy_top_may_be_supplied():
    request = request_for(layer("DummyData", "", "noise", NOISE) + layer("ReLU", "noise"), {})
    request.inputs["noise"] = [-1, 2]
    assert Reference().forward(request)["y"].tolist() == [0, 2]


@pytest.mark.parametrize("label", [2, -1, np.nan])
@pytest.mark.parametrize("kind", ["SoftmaxWithLoss", "HingeLoss", "MultinomialLogisticLoss"])
def test_a_label_outside_the_classes_is_rejected(kind, label):
    with pytest.raises(Rejected, match=f"`loss` .*label {label} is outside 0 to 1"):
        run(layer(kind, "x label", name="loss"), {**X, "label": [label]})


def test_accuracy_alone_does_not_import_the_net_machinery():
    script = "import sys, caffe_backends.reference as r; r.Reference(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "caffe_backends.reference.accuracy" in modules
    assert "caffe_conformance.net" not in modules
