"""`cases export`: what it writes, what it may replace, and that real Caffe agrees with it."""

import json
import random
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest

from caffe_conformance.harness.library.case import Provenance, Rejection, Values
from caffe_conformance.harness.library.case_nets import layer_types
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.errors import InputError
from tests.harness.support import invoke

LRN, TIE = "layers/lrn/only-k", "accuracy/ties/label-is-higher-index"
NAMES = ["conv1/3x3", "../up", "Y", "y", "n" * 300]


def export(folder, *arguments):
    done = invoke("cases", "export", *arguments, "-o", folder)
    assert done.exit_code == 0, done.output
    return done.output


def manifest(folder):
    return json.loads((folder / "case.json").read_text())


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def own_case(folder, case_id="layers/own/names", **more):
    net = 'input: "x" input_shape { dim: 2 }\n' + "".join(
        f'layer {{ name: "l{i}" type: "Power" bottom: "x" top: "{top}"'
        f" power_param {{ shift: {i} }} }}\n"
        for i, top in enumerate(NAMES)
    )
    expect = {"blobs": {top: [1 + i, 2 + i] for i, top in enumerate(NAMES)}}
    case = {"id": case_id, "why": "Names.", "clauses": ["LAY-POWER"], "prototxt": net}
    case |= {"inputs": {"x": [1, 2]}, "expect": expect, **more}
    path = folder / "own.yaml"
    path.write_text(json.dumps({"format": 1, "suite": "layers", "cases": [case]}))
    return path


def test_a_case_becomes_a_folder_of_plain_files(tmp_path):
    printed = export(tmp_path, LRN)
    folder = tmp_path / LRN
    assert contents(folder).keys() == {
        *("net.prototxt", "weights.caffemodel", "case.json", "README.md"),
        *("inputs/x.npy", "inputs/x.bin", "expected/y.npy", "expected/y.bin"),
    }
    (case,) = (case for case in load_cases() if case.id == LRN)
    expected = case.expectations["caffe-1.0"].expected.answer["y"]
    np.testing.assert_array_equal(np.load(folder / "expected/y.npy"), expected, strict=True)
    np.testing.assert_array_equal(np.fromfile(folder / "expected/y.bin", "<f4"), expected.ravel())
    assert (folder / "net.prototxt").read_text() == case.request("caffe-1.0").prototxt
    assert manifest(folder)["tolerance"] == {"absolute": 1e-5, "relative": 1e-5}
    assert (folder / "README.md").read_text() in printed
    assert "recorded from Caffe" in printed


def test_it_takes_the_filters_of_run(tmp_path):
    filters = ("--layer", "Tile", "--profile", "deploy", "--exclude", "layers/tile/baseline")
    export(tmp_path, *filters)
    written = {manifest(path.parent)["id"] for path in tmp_path.rglob("case.json")}
    assert written == set(invoke("cases", "list", *filters, "--format", "ids").output.split())


def test_the_dialect_chooses_the_expectation(tmp_path):
    for dialect, accuracy in (("caffe-1.0", 1), ("caffe-master", 0)):
        export(tmp_path, TIE, "--dialect", dialect)
        assert np.load(tmp_path / TIE / "expected/accuracy.npy").tolist() == accuracy
    with pytest.raises(InputError, match=r"no selected case has an expectation for caffe-1\.0"):
        export(tmp_path, "layers/ssd/permute-shares-memory", "--dialect", "caffe-1.0")


def test_input_layers_are_written_on_request(tmp_path):
    export(tmp_path, LRN, "--input-layers")
    assert 'type: "Input"' in (tmp_path / LRN / "net.prototxt").read_text()


def test_any_blob_name_gets_its_own_file_inside_the_folder(tmp_path):
    export(tmp_path / "out", own_case(tmp_path))
    folder = tmp_path / "out/layers/own/names"
    blobs = manifest(folder)["expected"]
    assert blobs["conv1/3x3"]["npy"] == "expected/conv1%2F3x3.npy"
    assert len({path.name.lower() for path in (folder / "expected").iterdir()}) == 2 * len(NAMES)
    assert [np.load(folder / blobs[name]["npy"])[0] for name in NAMES] == [1, 2, 3, 4, 5]


def test_an_id_cannot_lead_out_of_the_folder(tmp_path):
    with pytest.raises(InputError, match="only dots"):
        export(tmp_path / "out", own_case(tmp_path, "layers/../../away"))
    assert contents(tmp_path).keys() == {"own.yaml"}


def test_exporting_again_leaves_no_values_in_a_case_that_must_be_refused(tmp_path):
    export(tmp_path, own_case(tmp_path))
    folder = tmp_path / "layers/own/names"
    (folder / "expected/mine.txt").write_text("notes")
    printed = export(tmp_path, own_case(tmp_path, expect={"rejected": "It is too odd."}))
    assert [path.name for path in (folder / "expected").iterdir()] == ["mine.txt"]
    assert (manifest(folder)["expect"], manifest(folder)["expected"]) == ("rejection", {})
    assert "refuses this: It is too odd. This is derived" in printed


@pytest.mark.parametrize(
    "name", ["net.prototxt", "weights.caffemodel", "inputs/x.npy", "case.json"]
)
def test_an_edited_file_is_never_replaced(tmp_path, name):
    export(tmp_path, LRN)
    (tmp_path / LRN / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="as `cases export` left it"):
        export(tmp_path, TIE, LRN)
    assert contents(tmp_path) == before


def test_the_command_that_a_failure_names_exports_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = own_case(tmp_path, inputs={"x": [1, 3]})
    printed = invoke("run", "--backend", "reference", "--cases", path).output
    command = printed.partition("files: ")[2].splitlines()[0]
    assert invoke(*shlex.split(command)[1:]).exit_code == 0
    assert np.load("exported/layers/own/names/inputs/x.npy").tolist() == [1, 3]


def test_the_command_that_fuzz_names_exports_its_findings(cli, tmp_path):
    pytest.importorskip("hypothesis")
    options = ("--backend", "numpy-argmax", "--examples", 60, "--seconds", 60)
    printed = cli("fuzz", *options, cwd=tmp_path).stdout
    command = printed.partition("and arrays: ")[2].splitlines()[0]
    assert cli(*shlex.split(command)[1:], cwd=tmp_path).returncode == 0
    findings = list(tmp_path.glob("fuzz-cases/*.yaml"))
    assert len(list(tmp_path.glob("exported/accuracy/fuzz/*/net.prototxt"))) == len(findings) > 0


def recorded_sample():
    """From each suite, cases with values and cases to refuse; and nets with data layers."""
    recorded = {
        case: expectation.expected
        for case in load_cases()
        if (expectation := case.expectations.get("caffe-1.0")) and "slow" not in case.tags
        if expectation.source is Provenance.RECORDED
    }
    sample, draw = {}, random.Random(0).sample
    for suite in Suite:
        for kind, name, count in ((Values, "values", 12), (Rejection, "rejection", 3)):
            pool = [c for c, e in recorded.items() if c.suite is suite and isinstance(e, kind)]
            if suite is Suite.NETS:  # a data layer there needs its database
                pool = [case for case in pool if not case.request("caffe-1.0").data_shapes]
            sample |= {case.id: name for case in draw(pool, min(count, len(pool)))}
    inputs = (c for c, e in recorded.items() if "LAY-INPUTS" in c.clauses and isinstance(e, Values))
    with_data = [case.id for case in inputs if "Data" in layer_types(case)]
    assert with_data
    return sample | dict.fromkeys(with_data, "values")


def test_real_caffe_confirms_exported_cases_from_their_files_alone(caffe_python, tmp_path):
    wanted = recorded_sample()
    export(tmp_path, *wanted)
    export(tmp_path / "spoilt", LRN)
    spoilt = tmp_path / "spoilt" / LRN / "expected/y.npy"
    np.save(spoilt, np.load(spoilt) * np.float32(1.001))
    wanted[f"spoilt/{LRN}"] = "differs"
    script = Path(__file__).with_name("confirm_exported.py")
    done = subprocess.run(
        [caffe_python, "-I", script, *wanted], cwd=tmp_path, capture_output=True, check=True
    )
    assert json.loads(done.stdout.splitlines()[-1]) == wanted
