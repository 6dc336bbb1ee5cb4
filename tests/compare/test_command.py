"""`compare` and `forward` as users call them."""

import csv
import json
import shutil

import numpy as np
import pytest

from caffe_conformance.compare.ports import open_port
from caffe_conformance.files.caffemodel import to_caffemodel
from tests.compare.ports import against, conv, layer, seeded, source

NET = "lrn.prototxt"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, checkout, cli):
    folder = tmp_path_factory.mktemp("with spaces")
    shutil.copy(checkout / "examples" / NET, folder)
    done = cli("forward", NET, "-o", "golden.npz", "--save-weights", "w.caffemodel", cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def golden(folder):
    return dict(np.load(folder / "golden.npz"))


@pytest.fixture
def compare(cli, folder):
    def run(port, *arguments, net=NET):
        done = cli("compare", net, "--against", port, "--format", "json", *arguments, cwd=folder)
        return done.returncode, json.loads(done.stdout) if done.stdout else done.stderr

    return run


def dump(folder, blobs):
    np.savez_compressed(folder / "dump.npz", **blobs)
    return "dump.npz"


def test_golden_data_holds_the_input_and_every_blob_and_passes(compare, golden):
    assert list(golden) == ["data", "conv1", "norm1", "pool1", "scores", "prob"]
    for weights in ((), ("--weights", "w.caffemodel")):
        status, document = compare("golden.npz", *weights)
        assert (status, document["ok"], document["not_in_port"]) == (0, True, [])


def test_golden_data_keeps_an_input_that_is_overwritten(cli, compare, folder):
    (folder / "own.prototxt").write_text(source("file") + layer("relu", "ReLU", "file", "file"))
    cli("forward", "own.prototxt", "-o", "own.npz", cwd=folder)
    saved = np.load(folder / "own.npz")
    assert saved["file"].min() < 0 == saved["relu"].min()
    assert compare("own.npz", net="own.prototxt")[0] == 0


def test_a_quantised_port_needs_a_looser_tolerance(compare, folder, golden):
    halves = {name: blob.astype(">f2") * 1.01 for name, blob in golden.items()}
    port = dump(folder, halves | {"data": golden["data"]})
    assert (compare(port)[0], compare(port, "--rtol", "0.05")[0]) == (1, 0)


def test_a_channels_last_dump_with_its_own_names(compare, folder, golden):
    blobs = {"in": golden["data"], "t7": golden["pool1"]}
    port = dump(folder, {name: blob.transpose(0, 2, 3, 1) for name, blob in blobs.items()})
    arguments = (port, "--map", "data=in", "--map", "pool1=t7", "--channels-last")
    status, document = compare(*arguments)
    assert (status, document["missing_outputs"]) == (2, ["prob"])
    status, document = compare(*arguments, "--outputs", "pool1")
    assert (status, document["not_in_port"]) == (0, ["conv1", "norm1"])


def test_comparing_nothing_is_no_pass(compare, folder, golden):
    status, document = compare(dump(folder, {"data": golden["data"], "t1": golden["pool1"]}))
    assert (status, document["ok"], document["not_in_net"]) == (2, None, ["t1"])


def test_a_crash_is_reported_as_a_crash(compare, folder):
    (folder / "dies.py").write_text(
        "import os\nclass Dies:\n  name = 'dies'\n  def forward(self, request): os.abort()\n"
    )
    status, document = compare("dies.py:Dies")
    assert (status, document["failure"]["status"]) == (2, "crash")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["outputs.npz"], "input `data` is missing from the dump"),
        (["broken.npz"], "not a readable .npz file"),
        (["pickled.npz"], "input `data` is missing from the dump"),
        (["reference", "--runtime", "openvino"], "--runtime runs an .onnx file"),
        (["reference", "--outputs", "pol1"], "did you mean `pool1`?"),
        (["vectorized"], "no `forward` method"),
        (["golden.npz", "--map", "norm=x"], "did you mean `norm1`?"),
        (["golden.npz", "--map", "norm1=pool"], "did you mean `pool1`?"),
        (["reference", "--input", "date=small.npy"], "did you mean `data`?"),
        (["reference", "--input", "small.npy"], "input `data` is 1x3x8x8"),
        (["reference", "--weights", "misfit.caffemodel"], "error[W"),
        (["reference", "--input-shape", "data=900000,3,16,16"], "over the limit of 8 GiB"),
        (["reference", "--rtol", "nan"], "finite"),
    ],
)
def test_bad_input_gets_its_cause(compare, folder, golden, arguments, message):
    np.savez(folder / "outputs.npz", prob=golden["prob"])
    np.savez(folder / "pickled.npz", data=np.array([{}]))
    np.save(folder / "small.npy", np.ones((1, 3, 8, 8)))
    (folder / "broken.npz").write_bytes((folder / "golden.npz").read_bytes()[:999])
    (folder / "misfit.caffemodel").write_bytes(to_caffemodel({"conv1": [np.ones(3), np.ones(8)]}))
    status, said = compare(*arguments)
    assert status == 2
    assert message in said


def test_a_data_layer_is_asked_for_its_shape(compare, checkout):
    lenet = checkout / "examples/lenet/lenet.prototxt"
    status, said = compare("reference", net=lenet)
    assert status == 2
    assert "--data-shape mnist=" in said
    assert compare("reference", "--data-shape", "mnist=1,28,28", net=lenet)[0] == 0


@pytest.mark.parametrize("command", [["forward"], ["compare", "--against", "reference"]])
def test_the_output_never_replaces_what_is_read(cli, folder, command):
    done = cli(*command, NET, "--weights", "w.caffemodel", "-o", "w.caffemodel", cwd=folder)
    assert (done.returncode, "would replace it" in done.stderr) == (2, True)


@pytest.mark.parametrize("format_name", ["table", "html"])
def test_names_stay_text(cli, folder, format_name):
    (folder / "odd.prototxt").write_text(source() + conv(r"<img src=x>\033[2J", "data"))
    cli("forward", "odd.prototxt", "-o", "odd.npz", "--seed", 1, cwd=folder)
    done = cli(
        "compare", "odd.prototxt", "--against", "odd.npz", "--format", format_name, cwd=folder
    )
    assert done.returncode == 1
    assert "img src=x" in done.stdout
    assert "\033" not in done.stdout
    assert format_name == "table" or "<img" not in done.stdout


def test_opencv_goes_wrong_at_lrn_and_nowhere_else(compare):
    pytest.importorskip("cv2")
    status, document = compare("opencv")
    wrong = [row["layer"] for row in document["layers"] if row["verdict"].startswith("wrong")]
    assert (status, wrong) == (1, ["norm1"])
    first = document["first_divergence"]
    assert (first["line"], first["suspects"]) == (14, [])
    assert "k: 2" in first["parameters"]


def test_real_caffe_agrees_on_every_blob(compare, caffe_python):
    status, document = compare("caffe")
    assert (status, document["not_in_port"]) == (0, [])


def test_seeds_and_default_tolerances_find_just_what_opencv_gets_wrong(recordings, tmp_path):
    pytest.importorskip("cv2")
    with (recordings / "layers/runtimes.csv").open() as table:
        known = {row["case"]: row["opencv-4.14"] for row in csv.DictReader(table)}
    answered = {case: result == "equal" for case, result in known.items() if "refus" not in result}
    found = {}
    with open_port("opencv") as port:
        for case in answered:
            text = (recordings / "layers" / case / "net.prototxt").read_text()
            found[case] = against(seeded(tmp_path, text), port).ok
    assert found == answered
    assert list(found.values()).count(False) == 11


def test_a_dump_with_channels_last_is_pointed_to_the_flag(compare, folder, golden):
    turned = {name: np.moveaxis(b, 1, -1) if b.ndim == 4 else b for name, b in golden.items()}
    status, printed = compare(dump(folder, turned))
    assert (status, "--channels-last" in printed) == (2, True)
    assert compare(dump(folder, turned), "--channels-last")[0] == 0
    status, printed = compare("golden.npz", "--channels-last")
    assert (status, "--channels-last" in printed) == (2, True)


def test_a_dump_that_fails_on_seeded_weights_asks_for_its_own(cli, folder):
    arguments = ("compare", NET, "--against", "golden.npz", "--seed", "1")
    done = cli(*arguments, cwd=folder)
    assert (done.returncode, "give --weights" in done.stderr) == (1, True)
    assert cli(*arguments, "--weights", "w.caffemodel", cwd=folder).stderr == ""


@pytest.mark.parametrize("name", ["blob.npy", "model"])
def test_a_file_of_another_kind_is_no_port(compare, folder, name):
    (folder / name).touch()
    status, printed = compare(name)
    assert (status, "must be an .onnx or an .npz" in printed) == (2, True)


def test_the_page_explains_its_figures_and_verdicts(cli, folder):
    page = cli("compare", NET, "--against", "golden.npz", "--seed=1", "--format=html", cwd=folder)
    assert "largest relative error" in page.stdout
    assert "differs because an earlier blob does" in page.stdout


def test_a_layer_that_is_not_known_leaves_no_pass_and_hides_no_fault(compare, folder, golden):
    text = (folder / NET).read_text().replace('"Softmax"', '"Mystery"')
    (folder / "unknown.prototxt").write_text(text)
    arguments = ("--weights", "w.caffemodel")
    status, document = compare("golden.npz", *arguments, net="unknown.prototxt")
    assert (status, "Mystery" in document["conclusion"]) == (2, True)
    assert [row["verdict"] for row in document["layers"][-3:]] == ["equal"] * 3
    assert compare("golden.npz", *arguments, "--outputs=scores", net="unknown.prototxt")[0] == 0
    wrong = dump(folder, golden | {"scores": -golden["scores"]})
    assert compare(wrong, *arguments, net="unknown.prototxt")[0] == 1
