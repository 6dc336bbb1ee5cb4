"""What counts as proof: outputs that are paired, inputs that exercise the net, and rounding."""

from dataclasses import replace

import numpy as np
import pytest

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.chance import rules_out_chance
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.exercise import Unexercised, Weakness
from caffe_conformance.compare.pairing import Shown
from caffe_conformance.compare.ports import Naming
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.render.wording import conclusion
from caffe_conformance.compare.verdicts import Verdict
from caffe_conformance.spec.blob_names import match_names
from tests.compare.ports import (
    against,
    backend_port,
    cause_of,
    conv,
    edited_blobs,
    layer,
    loaded,
    seeded,
    source,
    verdicts,
)

DENSE = "inner_product_param { num_output: 6 }"
CLASSIFIER = (
    source()
    + conv("conv", "data")
    + layer("relu", "ReLU", "conv", "conv")
    + layer("scores", "InnerProduct", "conv", None, DENSE)
    + layer("prob", "Softmax", "scores")
)


def power(name, bottom, settings):
    return layer(name, "Power", bottom, None, f"power_param {{ {settings} }}")


def only(blobs, *names):
    return {name: blobs[name] for name in names}


@pytest.mark.parametrize(
    ("offered", "found"),
    [
        (["conv/1", "conv/1_Y"], "conv/1"),
        (["conv/1_Y"], "conv/1_Y"),
        (["conv/1:0"], "conv/1:0"),
        (["/Conv_1_output_0"], "/Conv_1_output_0"),
        (["conv/1_Y", "conv/1_out"], None),
        (["conv/10", "conv/1_bn"], None),
    ],
)
def test_a_renamed_blob_is_found_unless_it_has_a_rival(offered, found):
    assert match_names(["conv/1"], offered).get("conv/1") == found


def test_what_a_loss_reads_is_owed_and_the_loss_is_not(tmp_path):
    text = CLASSIFIER.replace(layer("prob", "Softmax", "scores"), source("label", "2, 1"))
    text += layer("flat", "Flatten", "label") + layer("loss", "SoftmaxWithLoss", "scores flat")
    experiment = seeded(tmp_path, text + layer("hits", "Accuracy", "scores flat"))
    blobs = edited_blobs(experiment.request)
    assert against(experiment, only(blobs, "scores")).ok
    assert against(experiment, {"y": blobs["scores"]}).ok
    assert against(experiment, {"y": 1 / (1 + np.exp(-blobs["scores"]))}).ok is None
    assert against(experiment, only(blobs, "conv", "hits")).missing_outputs == ("scores",)
    assert against(experiment, blobs | {"loss": blobs["loss"] * 2}).ok is False


def test_a_dumps_input_does_not_stand_for_an_output_of_its_name(tmp_path):
    text = source() + layer("relu", "ReLU", "data", "data")
    experiment = seeded(tmp_path, text, inputs={"data": np.arange(384).reshape(2, 3, 8, 8)})
    assert against(experiment, experiment.request.inputs).ok is None


@pytest.mark.parametrize(
    ("data", "reason"),
    [(0, "`data` is all zeros"), (1, "`data` is constant"), (np.nan, "`data` is mostly NaN")],
)
def test_an_input_that_shows_nothing_gives_no_verdict(tmp_path, data, reason):
    weights = seeded(tmp_path, CLASSIFIER).model
    inputs = {"data": np.full((2, 3, 8, 8), data, np.float32)}
    comparison = compare(weights, backend_port(edited_blobs), inputs)
    assert (comparison.ok, comparison.agrees_where_tried) == (None, True)
    assert reason in conclusion(comparison)


def test_a_dead_relu_gets_larger_inputs_and_otherwise_no_verdict(tmp_path):
    def tried(shift):
        text = source() + power("low", "data", f"scale: -1 shift: {shift}")
        text += layer("relu", "ReLU", "low") + power("out", "relu", "shift: 1")
        return compare(loaded(tmp_path, text), backend_port(edited_blobs))

    assert (tried(-50).ok, tried(-50).tried[-1]) == (True, "pixels from -128 to 127")
    assert tried(-5000).unexercised == {"out": Unexercised("relu", Weakness.ZEROS)}


def test_a_saturated_softmax_proves_nothing_unless_its_bottom_is_shown(tmp_path):
    text = (
        source(dims="2, 4") + power("big", "data", "scale: 500") + layer("prob", "Softmax", "big")
    )
    experiment = seeded(tmp_path, text, inputs={"data": np.arange(8).reshape(2, 4)})
    wrong = edited_blobs(experiment.request, {"500": "900"})
    assert against(experiment, only(wrong, "prob")).ok is None
    assert against(experiment, wrong).ok is False
    assert against(experiment, edited_blobs(experiment.request)).ok


def test_the_small_probabilities_of_a_confident_softmax_count(tmp_path):
    text = source(dims="2, 4") + power("big", "data", "scale: 20") + layer("prob", "Softmax", "big")
    experiment = seeded(tmp_path, text, inputs={"data": np.arange(8).reshape(2, 4)})
    assert (
        against(experiment, only(edited_blobs(experiment.request, {"20": "21"}), "prob")).ok
        is False
    )


def test_seeded_weights_show_a_wrong_eps(tmp_path):
    text = source() + layer("norm", "BatchNorm", "data", None, "batch_norm_param { eps: 1e-5 }")
    port = backend_port(lambda request: edited_blobs(request, {"1e-5": "1e-3"}))
    comparison = compare(loaded(tmp_path, text), port)
    assert cause_of(comparison) == "the port's values match if eps is 0.001"


def test_cancellation_is_rounding_until_it_drowns_the_values(tmp_path):
    def fused(shift):
        text = source() + power("up", "data", f"shift: {shift}")
        experiment = seeded(tmp_path, text + power("out", "up", f"shift: -{shift}"))
        return against(experiment, {"out": experiment.request.inputs["data"]})

    assert (fused("1e5").ok, fused("1e5").rows[-1].verdict) == (True, Verdict.ROUNDING)
    assert fused("1e8").ok is None


@pytest.mark.parametrize("shown", [("best",), ("conv", "best")])
def test_a_near_tie_may_fall_either_way_and_a_clear_lead_may_not(tmp_path, shown):
    text = source() + power("conv", "data", "scale: 3")
    text += layer("best", "ArgMax", "conv", None, "argmax_param { axis: 1 }")
    data = np.random.default_rng(0).standard_normal((2, 3, 8, 8), np.float32)
    data[0, :, 0, 0], data[0, :, 0, 1] = (5, 5.000001, 0), (5, 5.01, 0)
    experiment = seeded(tmp_path, text, inputs={"data": data})
    for column, ok in ((0, True), (1, False)):
        blobs = edited_blobs(experiment.request)
        blobs["best"][0, 0, 0, column] = 0
        assert against(experiment, only(blobs, *shown)).ok is ok


def test_an_exact_tie_must_be_broken_as_caffe_breaks_it(tmp_path):
    text = source() + layer("relu", "ReLU", "data")
    experiment = seeded(
        tmp_path, text + layer("best", "ArgMax", "relu", None, "argmax_param { axis: 1 }")
    )
    first_wins = edited_blobs(experiment.request)["relu"].argmax(1)[:, None]
    assert against(experiment, {"best": first_wins}).ok is False


@pytest.mark.parametrize(("factor", "ok"), [(1.004, True), (1.5, False)])
def test_one_stray_inner_value_is_reported_and_is_no_failure(tmp_path, factor, ok):
    text = source(dims="1, 3, 64, 64") + conv("conv", "data") + conv("out", "conv")
    experiment = seeded(tmp_path, text)
    blobs = edited_blobs(experiment.request)
    blobs["conv"].flat[blobs["conv"].argmax()] *= factor
    comparison = against(experiment, blobs)
    assert comparison.ok is ok
    assert comparison.rows[1].verdict is (Verdict.ROUNDING if ok else Verdict.WRONG_VALUES)


def test_a_tight_tolerance_is_not_widened_by_rounding(tmp_path):
    experiment = seeded(tmp_path, CLASSIFIER)
    dump = {"prob": edited_blobs(experiment.request)["prob"] * np.float32(1.00001)}
    assert (against(experiment, dump).ok, against(experiment, dump, relative=1e-7).ok) == (
        True,
        False,
    )


def test_a_renamed_tensor_that_is_another_value_is_set_aside(tmp_path):
    experiment = seeded(tmp_path, CLASSIFIER)
    blobs = edited_blobs(experiment.request)
    comparison = against(experiment, {"conv_Y": blobs["conv"] - 1, "prob": blobs["prob"]})
    assert (comparison.ok, comparison.disproved) == (True, ("conv_Y",))


def in_precision(experiment, precision, edits=()):
    """Every layer's tops and all weights, rounded as a port of that precision would round them."""

    def rounded(values):
        if precision is Precision.FLOAT16:
            return values.astype(np.float16).astype(np.float32)
        step = np.abs(values).max() / 127
        return np.rint(values / step) * step

    text = experiment.request.prototxt
    for old, new in dict(edits).items():
        text = text.replace(old, new)
    weights = {
        name: list(map(rounded, arrays)) for name, arrays in experiment.model.weights.items()
    }
    folder = experiment.model.check.path.parent
    model, blobs = loaded(folder, text).with_weights(weights), {}
    for index, (top,) in model.trace(experiment.request.inputs):
        top[...] = rounded(top)
        blobs[model.net.layers[index].tops[0]] = top.copy()
    return {name: blob for name, blob in blobs.items() if name != "data"}


@pytest.mark.parametrize("precision", [Precision.FLOAT16, Precision.INT8])
@pytest.mark.parametrize("seed", range(3))
def test_reduced_precision_passes_a_right_port_and_fails_a_wrong_one(tmp_path, precision, seed):
    experiment = seeded(tmp_path, CLASSIFIER, seed)
    right = in_precision(experiment, precision)
    assert against(experiment, right, precision=precision).ok
    assert against(experiment, only(right, "prob"), precision=precision).ok
    wrong = in_precision(experiment, precision, {'"ReLU"': '"TanH"'})
    assert verdicts(against(experiment, wrong, precision=precision))["relu"] == "wrong-values"
    assert against(experiment, only(wrong, "prob"), precision=precision).ok is False


def test_a_cause_that_does_not_reproduce_the_values_is_not_given(tmp_path):
    text = source() + layer("norm", "LRN", "data", None, "lrn_param { k: 2 }")
    experiment = seeded(tmp_path, text)
    blob = edited_blobs(experiment.request, {"k: 2": "k: 1"})["norm"]
    assert "`k` is ignored" in cause_of(against(experiment, {"norm": blob}))
    blob[0, 0, 0] += 0.1
    assert against(experiment, {"norm": blob}).cause is None


def test_a_port_is_run_for_caffes_names(tmp_path):
    experiment = seeded(tmp_path, CLASSIFIER)
    port = backend_port(lambda r: {"scores:0": edited_blobs(replace(r, outputs=None))["scores"]})
    blobs = port.forward(experiment.model, experiment.request.inputs, ["scores"])
    assert np.array_equal(blobs["scores"], edited_blobs(experiment.request)["scores"])


def test_an_output_that_only_fusion_spoils_is_blamed_on_fusion(tmp_path):
    experiment = seeded(tmp_path, CLASSIFIER)
    blobs = edited_blobs(experiment.request)
    shown = Shown(
        blobs | {"prob": blobs["prob"][::-1]},
        ("prob",),
        rerun_cause=Cause(CauseKind.FUSED_OPERATORS),
        rerun=only(blobs, "prob"),
    )
    port = DumpPort("port", Naming(), {})
    port.show = lambda _: [shown]
    comparison = against(experiment, port)
    assert (comparison.ok, comparison.cause) == (False, Cause(CauseKind.FUSED_OPERATORS))


@pytest.mark.parametrize(
    ("change", "ok"), [(lambda x: x.clip(-1.6, 1.6), None), (np.negative, False)]
)
def test_an_int8_port_that_may_only_be_clipping_noise_gets_no_verdict(tmp_path, change, ok):
    port = backend_port(lambda request: {"out": change(edited_blobs(request)["out"])})
    port.runs_any_net = False
    model = seeded(tmp_path, source() + conv("out", "data")).model
    comparison = compare(model, port, criteria=Criteria(precision=Precision.INT8))
    assert (comparison.ok, comparison.agrees_where_tried) == (ok, False)


def test_a_close_fit_of_two_scores_is_chance_and_an_exact_fit_is_not():
    right, actual = np.float32([0.146318, 0.853682]), np.float32([0.170013, 0.829987])
    tried = {"guesses": 40, "fitted": 0}
    assert not rules_out_chance(right, actual, actual + np.float32([1e-4, -1e-4]), **tried)
    assert rules_out_chance(right, actual, actual, **tried)
    assert not rules_out_chance(right, actual, actual, guesses=40, fitted=1)
    repeated = (np.tile(each, 500) for each in (right, actual, actual + 1e-4))
    assert not rules_out_chance(*repeated, **tried)


@pytest.mark.parametrize(("right", "actual"), [([3], [7]), ([1, 1e-9], [1e-12, 1])])
def test_an_index_or_a_saturated_score_is_too_little_for_a_cause(right, actual):
    right, actual = np.float32(right), np.float32(actual)
    assert not rules_out_chance(right, actual, actual, guesses=1, fitted=0)


def test_scores_that_only_come_near_a_mistake_get_no_cause(tmp_path):
    pool = layer("pool", "Pooling", "conv", None, "pooling_param { kernel_size: 2 stride: 2 }")
    scores = layer("fc", "InnerProduct", "pool", None, "inner_product_param { num_output: 2 }")
    text = source(dims="1, 3, 8, 8") + conv("conv", "data") + pool + scores
    experiment = seeded(tmp_path, text + layer("prob", "Softmax", "fc"))
    mistaken = edited_blobs(experiment.request, {"stride: 2": "stride: 2 pool: AVE"})["prob"]
    assert "pool is" in cause_of(against(experiment, {"prob": mistaken}))
    near = mistaken + np.float32([1e-4, -1e-4])
    assert against(experiment, {"prob": near}).cause is None


def test_a_transposed_picture_is_named(recordings, cli):
    files = ("net.prototxt", "--weights", "net.caffemodel", "--against", "port.npz")
    done = cli("compare", *files, cwd=recordings / "jobs/kernels-transposed")
    assert done.returncode == 1
    assert "the height and width of `conv1`'s input are swapped" in done.stdout
