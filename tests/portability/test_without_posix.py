"""The commands work without the facilities that only POSIX has. Windows itself is not run."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from caffe_conformance.harness.backends import process
from caffe_conformance.harness.backends.session import open_backend
from tests.harness.support import FAULTY, miniature, outcomes, own_cases, program, request
from tests.testnet.sets import datum, write_database

EXAMPLES = Path(__file__).parents[2] / "examples"
LRN = EXAMPLES / "lrn.prototxt"
LENET = [EXAMPLES / "lenet/lenet.prototxt", "--weights", EXAMPLES / "lenet/lenet.caffemodel"]
WINDOWS = {
    "PYTHONPATH": str(Path(__file__).with_name("no_posix")),
    "PYTHONIOENCODING": "cp1252",
    "PYTHONWARNDEFAULTENCODING": "1",
}


@pytest.fixture
def run(cli, tmp_path):
    def run(*arguments, status=0):
        done = cli(*arguments, cwd=tmp_path, env=WINDOWS)
        assert (done.returncode, "sitecustomize" in done.stderr) == (status, False), done.stderr
        return done

    return run


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("import os; file = open('a', 'wb'); os.remove('a')", "the file is in use"),
        ("__name__ = 'caffe_conformance'; open('a', 'w')", "EncodingWarning"),
    ],
)
def test_the_simulation_forbids_what_fails_on_windows(tmp_path, code, error):
    command, environment = [sys.executable, "-c", code], os.environ | WINDOWS
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=False)
    assert (done.returncode, error in done.stderr.decode()) == (1, True)


def test_names_outside_the_code_page(run, tmp_path):
    (tmp_path / "网.prototxt").write_bytes(LRN.read_bytes().replace(b"norm1", "层".encode()))
    assert "层" in run("check", "网.prototxt").stdout
    assert "cannot read" in run("check", "无.prototxt", status=2).stderr


def test_check_and_accuracy(run):
    run("check", *LENET, "--data-shape", "mnist=1,28,28")
    assert (
        "0.9668"
        in run("accuracy", *(EXAMPLES / f"lenet/{n}.npy" for n in ("scores", "labels"))).stdout
    )


def test_forward_and_compare_with_its_dump(run):
    run("forward", LRN, "-o", "dump.npz", "--save-weights", "w.caffemodel")
    run("compare", LRN, "--weights", "w.caffemodel", "--against", "dump.npz")


def test_test(run, tmp_path):
    write_database(tmp_path / "set", [datum(np.zeros((1, 28, 28), np.uint8), 1)], "LEVELDB")
    done = run("test", *LENET, "--source", "set", "--against", "reference", "--max-drop", "0")
    assert "Passed" in done.stdout


def test_compare_with_opencv(run):
    pytest.importorskip("cv2")
    done = run("compare", LRN, "--against", "opencv", "--format", "json", status=1)
    assert json.loads(done.stdout)["first_divergence"]["layer"] == "norm1"


def test_export_with_its_proof(run, tmp_path):
    pytest.importorskip("onnxruntime")
    (tmp_path / "模型.onnx").write_bytes(b"\x08\x08\x12\x11caffe-conformance")  # an earlier export
    run("export", LRN, "--seeded-weights", "-o", "模型.onnx")
    assert [path.name for path in tmp_path.iterdir()] == ["模型.onnx"]
    assert b"norm1" in (tmp_path / "模型.onnx").read_bytes()


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
def test_run(run, tmp_path, flags):
    arguments = ("--backend", miniature("Miscounts"), *own_cases(tmp_path), "--format", "json")
    arguments += ("--report-dir", "out")
    assert outcomes(run("run", *arguments, *flags, status=1).stdout) == ["pass", "fail", "pass"]


def test_real_caffe_says_what_it_needs(run):
    assert "needs a POSIX system" in run("run", "--backend", "caffe@sh", status=2).stderr


@pytest.mark.parametrize(
    ("spec", "status", "printed"),
    [
        (miniature("Segfaults"), "crash", "last words"),
        (miniature("Hangs"), "timeout", "last words"),
        (miniature("Raises"), "error", "last words"),
        (program("endless-lines"), "error", "y"),
        (program("garbage"), "error", "it went fine"),
        (program("prints-then-thinks"), "answered", ""),
    ],
    ids=range(6),
)
def test_a_fault_still_costs_one_request(monkeypatch, spec, status, printed):
    monkeypatch.setattr(process, "_supervised", lambda *_: None)
    with open_backend(spec, timeout=1 if status == "timeout" else 30) as session:
        faulty, after = session.ask(request(FAULTY)), session.ask(request(samples=100_000))
    assert (faulty.status, printed in faulty.stderr_tail) == (status, True)
    assert after.answer.accuracy == np.float32(1)
