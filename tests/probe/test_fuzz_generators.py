"""The generators are pure functions of bytes, so these tests need no Hypothesis."""

import re
from functools import cache

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.files.schema import message_class
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.library.undefined import undefined_because
from caffe_conformance.net.layers.registry import LAYER_TYPES, registry_for
from caffe_conformance.probes.fuzz.accuracy import ACCURACY
from caffe_conformance.probes.fuzz.nets.generate import FORWARD, SHAPES
from caffe_conformance.probes.fuzz.trial import Choices
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, SSD

# These name files, or change nothing in a forward pass with given weights.
WITHOUT_EFFECT = re.compile(r"engine|.*filler|source|debug_info|stable_prod_grad|moving_average.*")


@cache
def sample(generator, dialect, count, most_parts=3):
    return [generator.sample(dialect, seed, most_parts) for seed in range(count)]


def features_of(trials):
    return {feature for trial in trials for feature in trial.features}


@pytest.mark.parametrize("high", [0, 1, 6, 255, 256])
def test_choices_reach_every_number_and_shrink_to_the_lowest(high):
    streams = (number.to_bytes(2) for number in range(0, 2**16, 51))
    numbers = [Choices(iter(stream)).number(0, high) for stream in streams]
    assert numbers == sorted(numbers)
    assert set(numbers) == set(range(high + 1))


@pytest.mark.parametrize("dialect", [CAFFE_1_0, CAFFE_MASTER], ids=lambda dialect: dialect.name)
def test_batches_stay_out_of_undefined_behaviour(dialect):
    trials = sample(ACCURACY, dialect, 600)
    assert [cause for trial in trials if (cause := undefined_because(trial.request))] == []
    cited = {clause for trial in trials for clause in trial.clauses}
    clauses = {name for name, clause in load_clauses().items() if clause.suite is Suite.ACCURACY}
    assert clauses - cited == {"ACC-FLOAT", "ACC-UNDEFINED"}


def test_nets_cover_wiring_and_refusals():
    trials = sample(SHAPES, SSD, 500)
    wanted = {"split", "in place", "include", "exclude", "loss_weight", "param", "V1 layers"}
    refusals = {"unknown-bottom", "blob-count", "bad-setting", "wrong-rank", "shape-mismatch"}
    assert wanted | refusals <= features_of(trials)
    assert {trial.request.phase for trial in trials} == {"TRAIN", "TEST"}
    session = session_of(Reference())
    assert {session.ask(trial.request).status for trial in trials} == {"answered", "rejected"}


def test_forward_nets_set_every_parameter_that_changes_a_value():
    layer = message_class("LayerParameter", CAFFE_MASTER).DESCRIPTOR
    trials = sample(FORWARD, CAFFE_MASTER, 1500, most_parts=1)
    computed = Reference().layers.keys() & registry_for(CAFFE_MASTER).keys()
    unset = [
        f"{block}.{field.name}"
        for name in computed
        for block in LAYER_TYPES[name].blocks[:1]
        for field in layer.fields_by_name[block].message_type.fields
        if block != "loss_param"
        and not WITHOUT_EFFECT.fullmatch(field.name)
        and not any(block in t.request.prototxt and field.name in t.features for t in trials)
    ]
    assert unset == []
    assert {*computed, "normalization", "normalize"} <= features_of(trials)


def test_forward_nets_do_not_amplify_rounding():
    """With noise in the last bits of every weighted sum, no blob leaves the tolerance."""
    noise = np.random.default_rng(0)

    def noisy(right):
        return lambda call: [y * (1 + noise.uniform(-3e-7, 3e-7, np.shape(y))) for y in right(call)]

    sums = ("Convolution", "Deconvolution", "InnerProduct", "Softmax", "LRN", "Scale", "Eltwise")
    exact = Reference()
    rough = Reference(layers={**exact.layers, **{name: noisy(exact.layers[name]) for name in sums}})
    compared = 0
    for trial in sample(FORWARD, CAFFE_1_0, 200, most_parts=6):
        expected, actual = (session_of(side).ask(trial.request).answer for side in (exact, rough))
        for name, blob in (expected or {}).items():
            np.testing.assert_allclose(actual[name], blob, rtol=1e-4, atol=1e-4)
            compared += 1
    assert compared > 500
