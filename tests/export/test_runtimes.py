"""One table serves every ONNX runtime, in this Python or under another."""

import subprocess
import sys

import numpy as np
import pytest

from caffe_conformance import InputError, Unavailable
from caffe_conformance.harness.onnx_runtimes import check_runtime
from caffe_conformance.harness.onnx_runtimes.session import RunFailed, RuntimeSession

onnx = pytest.importorskip("onnx")
pytest.importorskip("onnxruntime")
from onnx import parser  # noqa: E402


@pytest.fixture
def negation(tmp_path):
    text = '<ir_version: 8, opset_import: ["" : 18]> g (float[N] x) => (float[N] y) { y = Neg(x) }'
    onnx.save(parser.parse_model(text), tmp_path / "neg.onnx")
    return tmp_path / "neg.onnx"


def test_one_process_answers_and_refuses_file_after_file(negation, tmp_path):
    runtime = RuntimeSession("onnxruntime")
    model = runtime.model(negation)
    with pytest.raises(RunFailed, match=r"ONNX Runtime refuses the model: .*rank"):
        model({"x": np.ones((2, 2), np.float32)})
    assert model({"x": np.float32([1, 0, -2])[::2]})["y"].tolist() == [-1, 2]
    negation.write_text("junk")
    with pytest.raises(RunFailed, match="ONNX Runtime refuses the model"):
        runtime.model(negation)({"x": np.float32([1])})


def test_opencv_5_runs_under_the_python_that_its_variable_names(negation, opencv5_python):
    runtime = RuntimeSession("opencv5")
    assert runtime.version.startswith("5.")
    assert runtime.model(negation)({"x": np.float32([1, -2])})["y"].tolist() == [-1, 2]


def test_a_missing_runtime_says_what_to_install(tmp_path):
    with pytest.raises(Unavailable, match=r"cannot run OpenCV 5 .*opencv-python-headless>=5"):
        RuntimeSession(f"opencv5@{tmp_path / 'no-python'}").model(tmp_path)({})
    with pytest.raises(InputError, match="opencv5"):
        check_runtime("opencv")


def python_with(folder, module, code):
    """A Python in which this code stands in for a module."""
    (folder / f"{module}.py").write_text(code)
    program = folder / "python"
    program.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"\n')
    program.chmod(0o755)
    return program


@pytest.mark.parametrize("module", ["numpy", "onnxruntime"])
def test_a_runtime_that_cannot_start_gives_its_own_error(tmp_path, module):
    python = python_with(tmp_path, module, "raise OSError('libm is too old')")
    with pytest.raises(Unavailable, match="OSError: libm is too old"):
        RuntimeSession(f"onnxruntime@{python}").model(tmp_path)({})


BROKEN_OPENCV = "__version__ = '5.0'\nerror = KeyError"  # it has no `dnn`


def test_a_broken_runtime_is_not_taken_to_refuse_the_model(negation, tmp_path):
    runtime = RuntimeSession(f"opencv5@{python_with(tmp_path, 'cv2', BROKEN_OPENCV)}")
    with pytest.raises(RunFailed, match=r"AttributeError: .*dnn"):
        runtime.model(negation)({})


FRAGILE_OPENCV = """
import os, time, types
__version__, error = "5.0", KeyError
class Net:
    def getUnconnectedOutLayersNames(self): return ["y"]
    def setInput(self, values, name): self.x = values
    def forward(self, names):
        if self.x[0] == 1: print("last words"); os.kill(os.getpid(), 11)
        if self.x[0] == 2: time.sleep(60)
        return [-self.x]
dnn = types.SimpleNamespace(readNetFromONNX=lambda path: Net())
"""


def test_a_crash_and_a_hang_are_reported_and_the_runtime_starts_again(negation, tmp_path):
    runtime = RuntimeSession(f"opencv5@{python_with(tmp_path, 'cv2', FRAGILE_OPENCV)}", timeout=2)
    model = runtime.model(negation)
    with pytest.raises(RunFailed, match="killed by SIGSEGV") as crash:
        model({"x": np.float32([1])})
    assert (crash.value.reply.status, crash.value.reply.stderr_tail) == ("crash", "last words")
    with pytest.raises(RunFailed, match="no reply in 2 s") as hang:
        model({"x": np.float32([2])})
    assert hang.value.reply.status == "timeout"
    assert model({"x": np.float32([3])})["y"] == -3


def test_a_model_is_loaded_once_and_before_its_first_run(negation, tmp_path):
    loads = tmp_path / "loads"
    load = f"lambda _: open({str(loads)!r}, 'a').write('x') and Net()"
    counting = f"{FRAGILE_OPENCV}dnn.readNetFromONNX = {load}"
    runtime = RuntimeSession(f"opencv5@{python_with(tmp_path, 'cv2', counting)}")
    first, _ = runtime.model(negation, size=1), runtime.model(negation, size=1)
    assert first({"x": np.float32([3])})["y"] == -3
    assert loads.read_text() == "xx"


def test_export_gives_no_verdict_on_a_broken_runtime(cli, tmp_path):
    net, model = tmp_path / "net.prototxt", tmp_path / "m.onnx"
    net.write_text(
        'input: "x" input_shape { dim: 2 } layer { name: "y" type: "TanH" bottom: "x" top: "y" }'
    )
    runtime = f"opencv5@{python_with(tmp_path, 'cv2', BROKEN_OPENCV)}"
    done = cli("export", net, "--runtime", runtime, "-o", model)
    assert (done.returncode, model.exists()) == (2, False)
    assert "could not be checked" in done.stderr
    assert "has no attribute 'dnn'" in " ".join(done.stderr.split())


def test_openvino_is_imported_without_the_part_that_sends_telemetry(negation):
    script = f"""
import importlib.util, sys, numpy
if not importlib.util.find_spec("openvino"):
    sys.exit(3)
from caffe_conformance.harness.onnx_runtimes.drivers import OpenVinoDriver
model = OpenVinoDriver().load({str(negation)!r})
assert model({{"x": numpy.float32([1])}})["y"] == -1
loaded = [name for name, module in sys.modules.items() if module]
assert not [name for name in loaded if "telemetry" in name or ".ovc" in name]
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    if done.returncode == 3:
        pytest.skip("needs the `openvino` extra")
    assert done.returncode == 0, done.stderr
