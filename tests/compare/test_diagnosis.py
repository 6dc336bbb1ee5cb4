"""Which layer gets the blame, for each way in which ports name, fuse and spoil their blobs."""

import numpy as np
import pytest

from caffe_conformance.compare.verdicts import first_origin
from tests.compare.ports import (
    against,
    conv,
    edited_blobs,
    layer,
    outputs_only_port,
    seeded,
    source,
    values_by_layer,
    verdicts,
)

CHAIN = (
    source()
    + conv("conv1", "data")
    + layer("bn1", "BatchNorm", "conv1", "conv1")
    + layer("relu1", "ReLU", "conv1", "conv1", "relu_param { negative_slope: 0.25 }")
    + layer("norm1", "LRN", "conv1", settings="lrn_param { k: 2 }")
    + layer("relu2", "ReLU", "norm1", "norm1")
    + conv("conv2", "norm1")
    + layer("pool", "Pooling", "conv2", settings="pooling_param { kernel_size: 3 stride: 2 }")
    + layer("power", "Power", "pool", settings="power_param { shift: 3 }")
)
WRONG_K = {"k: 2": "k: 1"}
WRONG_SHIFT = {"shift: 3": "shift: 4"}
DROPPED_RELU = {"negative_slope: 0.25": "negative_slope: 1"}


@pytest.fixture
def chain(tmp_path):
    return seeded(tmp_path, CHAIN)


def origins(comparison):
    return {name: kind for name, kind in verdicts(comparison).items() if kind.is_origin}


def test_a_right_port_passes_under_either_way_of_naming(chain):
    final, by_layer = edited_blobs(chain.request), values_by_layer(chain)
    for dump, compared in ((final, 5), (by_layer, 8), (by_layer | final, 6)):
        comparison = against(chain, dump)
        assert (comparison.ok, len(comparison.compared)) == (True, compared)


def test_layers_after_a_fault_only_inherit_it(chain):
    found = verdicts(against(chain, values_by_layer(chain, WRONG_K)))
    heirs = dict.fromkeys(["relu2", "conv2", "pool", "power"], "inherited")
    assert found == {"norm1": "wrong-values", **heirs}


def test_a_large_blob_from_before_its_relu_is_measured_in_full(tmp_path):
    text = source(dims="1, 3, 99, 99") + layer(
        "a", "Power", "data", None, "power_param { shift: 3 }"
    )
    text += conv("b", "a") + layer("relu", "ReLU", "b", "b") + conv("out", "b")
    experiment = seeded(tmp_path, text)
    right, wrong = values_by_layer(experiment), values_by_layer(experiment, WRONG_SHIFT)
    del wrong["relu"]
    (row,) = (row for row in against(experiment, wrong).rows if row.port_name == "b")
    rms = np.linalg.norm(wrong["b"] - right["b"]) / np.linalg.norm(right["b"])
    assert (row.verdict, row.difference.errors.rms) == ("inherited", pytest.approx(rms, 1e-4))


def test_a_second_fault_is_found_behind_the_first(chain):
    comparison = against(chain, edited_blobs(chain.request, WRONG_K | WRONG_SHIFT))
    assert origins(comparison) == {"relu2": "wrong-values", "power": "wrong-values"}
    assert [chain.net.layers[i].name for i in first_origin(comparison.rows).suspects] == ["norm1"]


def test_a_dropped_in_place_layer_is_blamed_and_not_its_reader(chain):
    comparison = against(chain, edited_blobs(chain.request, DROPPED_RELU))
    assert origins(comparison) == {"relu1": "wrong-values"}


def test_a_dropped_last_layer_does_not_pass_for_an_earlier_value(tmp_path):
    text = source() + conv("out", "data") + layer("abs", "TanH", "out", "out")
    experiment = seeded(tmp_path, text)
    dump = {"out": values_by_layer(experiment)["out"]}
    assert verdicts(against(experiment, dump)) == {"abs": "wrong-values"}


def test_a_wrong_shape_is_told_from_wrong_values(chain):
    comparison = against(chain, edited_blobs(chain.request, {"stride: 2": "stride: 3"}))
    assert verdicts(comparison) == {"pool": "wrong-shape", "power": "inherited"}


@pytest.mark.parametrize(
    ("edits", "culprit"), [(WRONG_K, "norm1"), (DROPPED_RELU, "relu1"), (WRONG_SHIFT, "power")]
)
def test_a_backend_that_shows_only_outputs_is_bisected(chain, edits, culprit):
    comparison = against(chain, outputs_only_port(edits))
    assert origins(comparison) == {culprit: "wrong-values"}
    assert first_origin(comparison.rows).suspects == ()


def test_a_blob_that_holds_a_fused_layers_result_is_no_alarm(tmp_path):
    text = source() + conv("conv", "data") + layer("bn", "BatchNorm", "conv")
    experiment = seeded(tmp_path, text + layer("relu", "ReLU", "bn") + conv("out", "relu"))
    blobs = edited_blobs(experiment.request)
    assert against(experiment, {"conv": blobs["relu"], "out": blobs["out"]}).ok
    assert against(experiment, blobs | {"conv": blobs["relu"], "bn": blobs["relu"]}).ok
    assert not against(experiment, {"conv": blobs["out"], "out": blobs["out"]}).ok


def test_a_branch_beside_the_fault_stays_equal(tmp_path):
    text = (
        source() + conv("left", "data") + layer("right", "LRN", "data", None, "lrn_param { k: 2 }")
    )
    experiment = seeded(tmp_path, text + layer("sum", "Eltwise", "left right"))
    found = verdicts(against(experiment, edited_blobs(experiment.request, WRONG_K)))
    assert found == {"right": "wrong-values", "sum": "inherited"}


def test_small_errors_that_a_right_layer_magnifies_are_drift(tmp_path):
    text = source() + layer("near", "Power", "data", None, "power_param { shift: 1000 }")
    text += layer("back", "Power", "near", None, "power_param { shift: -1000 }")
    experiment = seeded(tmp_path, text)
    dump = edited_blobs(experiment.request, {"shift: 1000": "shift: 1000.1"})
    assert verdicts(against(experiment, dump)) == {"back": "drift"}


def test_an_output_counts_as_caffe_leaves_it_through_shared_memory(tmp_path):
    text = source() + conv("x", "data") + layer("kept", "Flatten", "x")
    text += layer("flat", "Flatten", "x") + layer("relu", "ReLU", "flat", "flat")
    experiment = seeded(tmp_path, text)
    blobs = edited_blobs(experiment.request)
    assert against(experiment, blobs).ok
    unshared = blobs | {"kept": values_by_layer(experiment)["kept"]}
    assert verdicts(against(experiment, unshared)) == {"kept": "wrong-values"}


def test_another_input_is_the_first_divergence(chain):
    dump = edited_blobs(chain.request)
    dump["data"] = dump["data"][:, ::-1]
    assert origins(against(chain, dump)) == {"data": "wrong-values"}


def test_garbage_that_a_later_layer_would_refuse_is_survived(tmp_path):
    text = source(dims="4, 5") + layer("best", "ArgMax", "data")
    text += layer("row", "Embed", "best", None, "embed_param { input_dim: 5 num_output: 2 }")
    experiment = seeded(tmp_path, text)
    dump = {name: blob + 99 for name, blob in edited_blobs(experiment.request).items()}
    del dump["data"]
    assert verdicts(against(experiment, dump)) == {"best": "wrong-values", "row": "inherited"}


def test_inputs_and_strangers_alone_compare_nothing(chain):
    comparison = against(chain, {"data": chain.request.inputs["data"], "t42": np.zeros(3)})
    assert (comparison.ok, comparison.unmatched) == (None, ("t42",))


def test_mapped_names_may_cross(chain):
    blobs = edited_blobs(chain.request)
    crossed = blobs | {"pool": blobs["power"], "power": blobs["pool"]}
    assert not against(chain, crossed).ok
    assert against(chain, crossed, {"pool": "power", "power": "pool"}).ok
