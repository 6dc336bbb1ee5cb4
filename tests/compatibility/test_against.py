"""`check --against`, on a saved run of a runtime whose faults are known."""

import json
import re

import pytest

from caffe_conformance.harness.document.combine import filter_document
from caffe_conformance.harness.render.formats import render
from caffe_conformance.harness.saved_runs import load_runtime
from tests.report.samples import layers_document

INPUT = 'input: "x" input_shape { dim: 1 dim: 6 dim: 4 dim: 4 }\n'
LRN = "lrn_param { local_size: 5 alpha: 0.0001 beta: 0.75 %s }"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "run.json"
    path.write_text(render(filter_document(layers_document(), ["careless"], []), "json"))
    return path


@pytest.fixture
def net(tmp_path):
    def saved(kind, settings=""):
        path = tmp_path / "net.prototxt"
        path.write_text(
            f'{INPUT}layer {{ name: "one" type: "{kind}" bottom: "x" top: "y" {settings} }}'
        )
        return path

    return saved


@pytest.mark.parametrize(
    ("kind", "settings", "status", "says"),
    [
        ("LRN", LRN % "k: 2", 1, "silently gets this net wrong"),
        ("LRN", LRN % "k: 1", 0, "No case shows careless 1.2 failing on this net's layers."),
        ("LRN", LRN % "k: 2 norm_region: WITHIN_CHANNEL", 0, "No case shows"),
        ("Tile", "tile_param { tiles: 3 }", 1, "no Tile here"),
        ("Flatten", "flatten_param { end_axis: 2 }", 1, "another number of axes"),
        ("Scale", "scale_param { num_axes: 3 }", 2, "(`num_axes` 3), which no case covers"),
        ("TanH", "", 2, "no case of the run covers TanH"),
        ("Pooling", "", 1, "caffe-1.0 refuses this net"),
    ],
)
def test_the_verdict_and_the_status(cli, run, net, kind, settings, status, says):
    done = cli("check", net(kind, settings), "--against", run)
    assert done.returncode == status
    assert says in " ".join(done.stdout.split())


def test_a_finding_has_its_line_its_case_and_a_rewrite(cli, run, net):
    done = cli("check", net("LRN", LRN % "\nk: 2"), "--against", run, "--format", "json")
    document = json.loads(done.stdout)
    (finding,) = (each for each in document["findings"] if each["code"] == "R101")
    assert (finding["layer"], finding["line"]) == ("one", 3)
    assert "alpha: 5e-05" in finding["help"]
    assert "scale: 0.5946036" in finding["help"]
    (affected,) = document["against"]["affected"]
    assert "layers/lrn/only-k" in affected["cases"]
    assert (document["ok"], document["against"]["ok"]) == (True, False)


def test_a_rewrite_is_withheld_if_the_run_never_tested_its_layers(cli, run, net):
    done = cli("check", net("Flatten", "flatten_param { end_axis: 2 }"), "--against", run)
    assert "Reshape" not in done.stdout


def test_a_published_runtime_needs_no_file(cli, net):
    assert cli("check", net("LRN", LRN % "k: 2"), "--against", "opencv").returncode == 1
    assert cli("check", net("LRN", LRN % ""), "--against", "opencv").returncode == 0


def test_a_form_of_net_that_no_case_covers_has_no_verdict(cli, run, net):
    path = net("LRN", LRN % "")
    path.write_text(f'input: "unread" input_shape {{ dim: 1 }} {path.read_text()}')
    done = cli("check", path, "--against", run, "--format", "json")
    (gap,) = json.loads(done.stdout)["against"]["uncovered"]
    assert (done.returncode, gap["layer"]) == (2, None)
    assert "input that no layer reads: yes" in gap["settings"]


@pytest.mark.parametrize(
    ("first", "then", "runtime", "status"),
    [
        ("y", "ReLU", "opencv", 1),
        ("y", "Dropout", "opencv", 0),
        ("other", "ReLU", "opencv", 0),
        ("y", "ReLU", "export-opencv5", 0),
    ],
)
def test_an_output_that_opencv_returns_from_before_it_is_overwritten(
    cli, tmp_path, first, then, runtime, status
):
    path = tmp_path / "net.prototxt"
    path.write_text(
        f'{INPUT}layer {{ name: "{first}" type: "TanH" bottom: "x" top: "y" }}'
        f'layer {{ name: "last" type: "{then}" bottom: "y" top: "y" }}'
    )
    done = cli("check", path, "--against", runtime)
    assert (done.returncode, "ask OpenCV for `last`" in done.stdout) == (status, bool(status))


def test_a_layer_of_another_phase_is_not_covered_on_a_runtime_that_runs_it(cli, net):
    path = net("TanH")
    extra = 'layer { name: "z" type: "TanH" bottom: "x" top: "z" include { phase: TRAIN } }'
    path.write_text(path.read_text() + extra)
    assert cli("check", path, "--against", "opencv").returncode == 2
    assert cli("check", path, "--against", "export-opencv5").returncode == 0


def test_opencv_fails_on_what_the_cases_single_out(cli, tmp_path):
    pytest.importorskip("cv2")
    faults = {
        "convolution/only-four-spatial-axes": ("Convolution", "bottom axes: 6 or more"),
        "convolution/only-one-size-for-three-axes": (
            "Convolution",
            "kernel_size: given once for more than two axes",
        ),
        "ssd/detection-only-eta": ("DetectionOutput", "nms_param.eta: not 1"),
        "ssd/prior-box-only-fractional-min": ("PriorBox", "min_size: not a whole number"),
    }
    sound = (
        *("convolution/baseline", "convolution/three-spatial-axes", "power/only-six-axes"),
        *("ssd/detection-baseline", "ssd/prior-box-as-in-ssd"),
    )
    chosen = [f"--case=layers/{name}" for name in (*faults, *sound)]
    saved = tmp_path / "run.json"
    cli("run", "--backend=opencv", "--dialect=ssd", *chosen, "--format=json", "-o", saved)
    found = {each.cases[0]: (each.type, *each.when) for each in load_runtime(str(saved)).faults}
    assert found == {f"layers/{name}": cause for name, cause in faults.items()}


def test_one_backend_of_several_must_be_named(cli, net, tmp_path):
    path = tmp_path / "both.json"
    path.write_text(render(layers_document(), "json"))
    tile = net("Tile", "tile_param { tiles: 3 }")
    done = cli("check", tile, "--against", path)
    assert (done.returncode, "careless, reference" in done.stderr) == (2, True)
    assert cli("check", tile, "--against", f"{path}:reference").returncode == 0


@pytest.mark.parametrize(
    ("spec", "says"), [("opncv", "choose from "), ("absent.json", "absent.json")]
)
def test_an_unknown_runtime_is_a_plain_error(cli, net, spec, says):
    done = cli("check", net("ReLU"), "--against", spec)
    assert (done.returncode, says in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("against", "hint"),
    [
        ("port.onnx", "`compare --against` judges a port"),
        ("reports", "give the report.json in it"),
        ("opencv5", "choose from "),
    ],
)
def test_a_likely_slip_is_named(cli, net, tmp_path, against, hint):
    (tmp_path / "reports").mkdir()
    (tmp_path / "reports/report.json").touch()
    done = cli("check", net("TanH"), "--against", against, cwd=tmp_path)
    assert (done.returncode, hint in done.stderr) == (2, True)


def test_a_net_with_no_layers_has_no_verdict(cli, run, tmp_path):
    (tmp_path / "empty.prototxt").touch()
    assert cli("check", tmp_path / "empty.prototxt", "--against", run).returncode == 2


def test_a_folders_table_says_how_each_net_fails_and_promises_nothing(cli, run, net, tmp_path):
    nets = {
        "silently wrong": ("LRN", LRN % "k: 2"),
        "no known fault": ("LRN", LRN % ""),
        "refused": ("Tile", "tile_param { tiles: 3 }"),
        "no verdict": ("TanH", ""),
    }
    for number, layer in enumerate(nets.values()):
        net(*layer).rename(tmp_path / f"{number}.prototxt")
    table = cli("check", tmp_path, "--against", run).stdout
    assert re.findall(r" loads +([a-z ]+?) +0 ", table) == list(nets)
