"""A runtime's form of a net, its names and its precision are not counted as its faults."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_backends.reference import Reference
from caffe_conformance.check.against import traits
from caffe_conformance.check.against.findings import findings_of, verdict_sentence
from caffe_conformance.check.against.prediction import predict
from caffe_conformance.check.against.records import WHOLE_NET, Fault, Runtime, Support
from caffe_conformance.compare.cases import with_allowances
from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.document.build import build_document
from caffe_conformance.harness.document.by_layer import runtimes_of
from caffe_conformance.harness.library.case_nets import case_net
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.runner import run, run_case
from tests.forward.nets import layer

CHAIN = "layers/sharing/in-place-chain"
INPUT = 'input: "x" input_shape { dim: 2 dim: 3 }\n'
X = np.arange(6, dtype=np.float32).reshape(2, 3)


@cache
def library():
    return {case.id: case for case in load_cases()}


def every_blob(request):
    return Reference().forward(replace(request, outputs=None))


def backend(forward, **claims):
    members = {"name": "mine", "forward": staticmethod(forward), **claims}
    return session_of(type("Mine", (), members)())


def changing(change):
    return backend(lambda request: {k: change(v) for k, v in every_blob(request).items()})


def judged(session, case_id):
    return run_case(session, library()[case_id], "caffe-1.0")


def runtime_of(session, *ids, dialects=()):
    cases = [library()[f"layers/{name}"] for name in ids]
    return runtimes_of(build_document(run([session], cases, dialects)))[0]


def ignoring_input_fields(request):
    if '"Input"' not in request.prototxt:
        raise cc.Unsupported("no Input layer")
    return every_blob(request)


def test_only_a_backend_that_asks_gets_input_layers():
    assert judged(backend(ignoring_input_fields), CHAIN).outcome == "unsupported"
    assert judged(backend(ignoring_input_fields, input_layers=True), CHAIN).outcome == "pass"


def test_the_cases_on_inputs_still_show_that_the_old_form_fails():
    session = backend(ignoring_input_fields, input_layers=True)
    (fault,) = runtime_of(session, "sharing/in-place-on-the-input", "inputs/three-axes").faults
    assert (fault.type, fault.when) == (WHOLE_NET, ("inputs declared by: `input`",))


def test_samples_are_run_one_by_one_and_joined():
    request = cc.ForwardRequest(prototxt=INPUT + layer("ReLU", "x", "y"), inputs={"x": X})
    blobs = cc.forward_by_sample(request, lambda inputs: {"y": inputs["x"][::-1]})
    np.testing.assert_array_equal(blobs["y"], X[:, ::-1])


def test_a_net_that_joins_its_samples_is_unsupported():
    net = INPUT + layer("Flatten", "x", "y", "flatten_param { axis: 0 }")
    with pytest.raises(cc.Unsupported, match="keep its samples apart"):
        cc.forward_by_sample(cc.ForwardRequest(prototxt=net, inputs={"x": X}), dict)


def test_detections_get_their_sample_s_number_and_priors_serve_the_batch():
    request = library()["layers/ssd/detection-baseline"].request("ssd")
    twice = {name: np.concatenate([request.inputs[name]] * 2) for name in ("loc", "conf")}
    request = replace(request, inputs={**request.inputs, **twice})
    expected = every_blob(request)["y"]
    blobs = cc.forward_by_sample(request, lambda inputs: {**inputs, "y": expected[0, 0, :2, 1:]})
    np.testing.assert_array_equal(blobs["y"], expected)
    np.testing.assert_array_equal(blobs["priors"], request.inputs["priors"])


def named(form):
    """Keeps the value from before the in-place layers under the blob's name, as ncnn does."""

    def forward(request):
        layers, blobs = Reference().shapes(request), {}
        for index, tops in Reference().trace(request):
            row = layers[index]
            name = form.format(row.tops[0], row.name) if row.tops == row.bottoms else row.tops[0]
            blobs[name] = tops[0].copy()
        return blobs

    return backend(forward)


def test_an_in_place_top_is_found_under_its_top_and_layer():
    assert judged(named("{}_{}"), CHAIN).outcome == "pass"


def test_a_failure_names_the_blob_that_holds_the_expected_values():
    result = judged(named("{1}@{0}"), CHAIN)
    assert result.outcome == "fail"
    assert "@" in result.message
    assert "holds the values expected of" in result.message


def to_bfloat16(blob):
    return (np.array(blob).view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32)


@pytest.mark.parametrize(
    ("change", "criteria", "outcome"),
    [
        (to_bfloat16, Criteria(), "fail"),
        (lambda blob: blob * 1.01, Criteria(precision=Precision.FLOAT16), "fail"),
        (to_bfloat16, Criteria(precision=Precision.BFLOAT16), "pass"),
        (lambda blob: blob * 1.1, Criteria(precision=Precision.BFLOAT16), "fail"),
        (np.squeeze, Criteria(precision=Precision.BFLOAT16), "fail"),
        (np.squeeze, Criteria(squeeze=True), "pass"),
        (np.ravel, Criteria(squeeze=True), "fail"),
        (lambda blob: blob.squeeze() + 1, Criteria(squeeze=True), "fail"),
    ],
)
def test_an_allowance_overlooks_only_what_it_names(change, criteria, outcome):
    result = judged(changing(change), "layers/inputs/two-readers")
    assert with_allowances(criteria, result).outcome == outcome


def test_a_case_that_rounding_can_change_whole_is_no_pass():
    result = judged(changing(np.zeros_like), "layers/mvn/large-mean")
    assert with_allowances(Criteria(precision=Precision.FLOAT16), result).outcome == "unspecified"


def test_the_report_names_the_allowances(cli):
    options = ["--backend=reference", f"--case={CHAIN}", "--precision=bfloat16", "--squeeze"]
    document = json.loads(cli("run", *options, "--format=json").stdout)
    assert "judged with --precision bfloat16" in document["partial_because"]
    assert document["backends"][0]["allowances"] == ["--precision", "bfloat16", "--squeeze"]


@pytest.mark.parametrize(
    ("blobs", "blamed"),
    [(["crop3"], "Crop"), (["convolution1", "deconvolution2", "crop3"], "Convolution")],
)
def test_a_wrong_value_is_blamed_on_the_first_layer_that_differs(blobs, blamed):
    def forward(request):
        found = every_blob(request)
        is_wrong = "crop3" in found
        return {name: blob + (is_wrong and name in blobs) for name, blob in found.items()}

    passing = "usual/input-layer", "crop/only-offset", "crop/only-other-channels"
    (fault,) = runtime_of(backend(forward), "usual/upsample", *passing).faults
    assert fault.type == blamed


def test_wiring_is_blamed_if_it_breaks_layers_of_several_types():
    def forward(request):
        return {k: blob + (len(request.inputs) > 1) for k, blob in every_blob(request).items()}

    ids = "eltwise/sum", "concat/channels", "eltwise/baseline", "concat/baseline"
    (fault,) = runtime_of(backend(forward), *ids).faults
    assert (fault.type, traits.setting_of(fault.when[0])) == (WHOLE_NET, traits.SEVERAL_INPUTS)


def test_a_fork_s_extra_window_does_not_condemn_stock_pooling():
    stock = backend(lambda request: every_blob(replace(request, dialect="caffe-1.0")))
    ids = "darknet-pooling/max", "fusion/small-classifier"
    (fault,) = runtime_of(stock, *ids, dialects=["caffe-1.0+darknet-pooling"]).faults
    assert fault.when == ("last window: one more than stock Caffe has",)


def test_a_small_error_in_an_inner_blob_does_not_clear_its_layer():
    def forward(request):
        return {name: blob * 1.0005 for name, blob in every_blob(request).items()}

    case = library()["layers/convolution/only-large-5x5"]
    document = build_document(run([backend(forward)], [case]))
    suspects = [document.cases[0].uses[at].type for at in document.results[0].suspects]
    assert "Convolution" in suspects


def test_padded_detections_meet_every_user_and_are_no_failure():
    def padded(request):
        rows = every_blob(request)["y"]
        spare = 98 * ("keep_top_k: 100" in request.prototxt)
        return {"y": np.pad(rows, [(0, 0), (0, 0), (0, spare), (0, 0)])}

    ids = "ssd/detection-baseline", "ssd/detection-as-in-ssd"
    runtime = runtime_of(backend(padded), *ids, dialects=["ssd"])
    assert [fault.when for fault in runtime.faults] == [(traits.PADDED_ROWS,)]
    _, source, net = case_net(library()["layers/ssd/detection-baseline"])
    prediction = predict(net, source, runtime)
    assert prediction.ok
    assert [each.code.id for each in findings_of(prediction, net, source)] == ["R106"]
    assert "padded with rows of zeros" in verdict_sentence(prediction)


def test_a_net_that_may_not_load_is_not_plainly_called_wrong():
    _, source, net = case_net(library()[CHAIN])
    runtime = Runtime("mine", None, (Fault("Power", (), Support.WRONG, (), ""),), {})
    assert verdict_sentence(predict(net, source, runtime)).endswith(
        "wrong, if it loads it: no case of the run covers ReLU."
    )


def test_a_fault_that_is_silent_or_a_refusal_is_called_both():
    def forward(request):
        if "negative_slope" not in request.prototxt:
            return every_blob(request)
        if 'top: "z"' in request.prototxt:
            raise cc.Unsupported("no slope")
        return {name: blob + 1 for name, blob in every_blob(request).items()}

    ids = (
        "relu/baseline",
        "relu/only-slope",
        "inputs/two-readers",
        "sharing/dropout-copies",
    )
    runtime = runtime_of(backend(forward), *ids, "fusion/concat-then-relu")
    _, source, net = case_net(library()["layers/inputs/two-readers"])
    assert verdict_sentence(predict(net, source, runtime)).endswith(", or refuses it.")


@pytest.mark.parametrize(("error", "status"), [(0, 0), (1, 1)])
def test_compare_judges_an_output_by_its_in_place_name(cli, tmp_path, error, status):
    """With the error, the stale blob is right and the real output is not."""
    net = INPUT + layer("Power", "x", "y", "power_param { shift: 1 }", name="p")
    (tmp_path / "net.prototxt").write_text(net + layer("ReLU", "y", "y", name="relu"))
    x = X + 1 if error else X - 3
    np.savez(tmp_path / "dump.npz", x=x, y=x + 1, y_relu=np.maximum(x + 1, 0) + error)
    done = cli("compare", "net.prototxt", "--against", "dump.npz", cwd=tmp_path)
    assert done.returncode == status, done.stdout + done.stderr
