"""Mean average precision of nets that end in DetectionEvaluate, against the fork's solver."""

import json
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from tests.testnet.detectors import DETECTION_CASES
from tests.testnet.sets import write_hdf5

CASES = DETECTION_CASES["means"]
LINES = Path(__file__).with_name("recorded_means.jsonl").read_text().splitlines()
RECORDED = list(map(json.loads, LINES))
VERSIONS = ("11point", "Integral", "MaxIntegral")
NET = """layer {{ name: "set" type: "HDF5Data" top: "found" top: "truth"
  hdf5_data_param {{ source: "list.txt" batch_size: 1 }} }}
layer {{ name: "eval" type: "DetectionEvaluate" bottom: "found" bottom: "truth" top: "eval" {} }}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_run(batches, params, sizes=()):
    """HDF5 files need one shape, so rows of -1 fill them up. DetectionEvaluate skips those."""

    def filled(batch, key):
        rest = max(len(each[key]) for each in batches) - len(batch[key])
        return np.pad(np.float32(batch[key]), [(0, rest), (0, 0)], constant_values=-1)[None, None]

    for index, batch in enumerate(batches):
        found, truth = filled(batch, "detections"), filled(batch, "truth")
        write_hdf5(f"{index}.h5", found=found, truth=truth)
    Path("list.txt").write_text("".join(f"{index}.h5\n" for index in range(len(batches))))
    Path("sizes.txt").write_text("".join(f"name {height} {width}\n" for height, width in sizes))
    Path("net.prototxt").write_text(NET.format(params))
    return "net.prototxt"


def write_case(name):
    case = CASES[name]
    params = f"detection_evaluate_param {{ {case.get('settings', 'num_classes: 2')} }}"
    return write_run(case["batches"], params, case.get("sizes", ()))


def as_logged(detection):
    per_class = {label: float(f"{value:g}") for label, value in detection["per_class"].items()}
    return {"map": detection["map"] and float(f"{detection['map']:g}"), "per_class": per_class}


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda each: each["id"])
def test_the_recorded_means_match_to_six_digits(run, recorded):
    net = write_run(recorded["batches"], recorded["params"], recorded["sizes"])
    for version in VERSIONS:
        detection = run(net, "--ap-version", version)["detection"]
        assert as_logged(detection) == recorded["results"][version]


@pytest.mark.parametrize("name", CASES)
def test_the_cases(run, name):
    means = run(write_case(name))["detection"]["map_by_version"]
    expected = CASES[name]["map"]
    assert means == pytest.approx(dict(zip(VERSIONS, expected, strict=True)), abs=1e-6)


def test_the_version_is_the_options_or_the_solvers_or_integral(run):
    net, expected = write_case("three-versions"), CASES["three-versions"]["map"]
    solver = Path("solver.prototxt")
    solver.write_text(f'net: "{net}" test_iter: 1 test_interval: 1 ap_version: "11point"')
    means = [
        run(*arguments)["detection"]["map"]
        for arguments in ([solver], [net], [solver, "--ap-version", "maxintegral"])
    ]
    assert means == pytest.approx(expected, abs=1e-6)
    assert cc.Model(net).test(ap_version="11point")["detection"]["map"] == means[0]
    assert run(net, as_json=False).splitlines()[1] == "eval = 0.7"
    solver.write_text(solver.read_text().replace("11point", "VOC"))
    with pytest.raises(cc.InputError, match="knows no `ap_version` `VOC`"):
        run(solver)


def test_classes_without_objects_and_nets_without_detections_are_named(run):
    (warning,) = run(write_case("a-class-without-objects-counts-as-0"))["warnings"]
    assert warning["message"].endswith("over the other 1, the mean is 1")
    (warning,) = run(write_case("no-detection-gives-no-mean"))["warnings"]
    assert warning["code"] == "no-detections"


def test_each_output_has_its_own_mean(run):
    net = Path(write_case("three-versions"))
    strict = NET.format("detection_evaluate_param { num_classes: 3 }").splitlines()[-1]
    net.write_text(net.read_text() + strict.replace('"eval"', '"other"'))
    first, second = run(net)["detections"]
    assert (first["output"], second["output"]) == ("eval", "other")
    assert second["map"] == first["map"] / 2


@pytest.mark.parametrize(
    ("row", "settings", "message"),
    [
        ([0, 0, 0.5, 0, 0, 1, 1], "", "background's label"),
        ([0, 1, np.nan, 0, 0, 1, 1], "", "a score is NaN"),
        ([0, 1, 0.5, 0, 0, 1, 1], 'name_size_file: "gone"', "cannot read its `name_size_file`"),
    ],
)
def test_what_caffe_aborts_on_is_an_error(run, row, settings, message):
    batch = {"detections": [row], "truth": [[0, 1, 0, 0, 0, 1, 1, 0]]}
    with pytest.raises(cc.InputError, match=message):
        run(write_run([batch], f"detection_evaluate_param {{ num_classes: 2 {settings} }}"))
