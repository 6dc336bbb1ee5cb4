"""Seeded inputs are valid, and seeded weights keep every blob in range."""

import numpy as np

from tests.compare.ports import conv, edited_blobs, layer, seeded, source


def test_a_deep_residual_net_stays_in_range(tmp_path):
    text = source("x0")
    for block in range(60):
        text += conv(f"a{block}", f"x{block}") + layer(f"r{block}", "ReLU", f"a{block}")
        text += conv(f"b{block}", f"r{block}")
        text += layer(f"x{block + 1}", "Eltwise", f"x{block} b{block}")
    blobs = edited_blobs(seeded(tmp_path, text).request)
    sizes = [np.sqrt(np.mean(blob**2)) for name, blob in blobs.items() if name[0] != "r"]
    assert 0.5 < min(sizes) <= max(sizes) < 20


def test_the_seed_decides_everything(tmp_path):
    text = source() + conv("out", "data")
    first, again, other = (
        edited_blobs(seeded(tmp_path, text, s).request)["out"] for s in (1, 1, 2)
    )
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_labels_are_classes_even_behind_a_split_and_a_reshape(tmp_path):
    text = source(dims="50, 4") + source("label", "50, 1") + layer("flat", "Flatten", "label")
    text += layer("hits", "Accuracy", "data flat") + layer("loss", "SoftmaxWithLoss", "data flat")
    assert set(seeded(tmp_path, text).request.inputs["label"].flat) == {0, 1, 2, 3}


def test_a_logarithm_gets_positive_numbers(tmp_path):
    experiment = seeded(tmp_path, source() + layer("log", "Log", "data"))
    assert np.isfinite(edited_blobs(experiment.request)["log"]).all()


def test_shared_parameters_get_one_value(tmp_path):
    settings = 'param { name: "w" } inner_product_param { num_output: 3 bias_term: false }'
    text = source(dims="2, 3") + layer("a", "InnerProduct", "data", None, settings)
    weights = seeded(
        tmp_path, text + layer("b", "InnerProduct", "a", None, settings)
    ).request.weights
    assert np.array_equal(weights["a"][0], weights["b"][0])
