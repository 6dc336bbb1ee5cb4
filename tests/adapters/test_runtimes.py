"""The adapters show a runtime's blobs, and add no faults of their own."""

import os
from importlib.util import find_spec

import pytest

from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.spec.contract import Unavailable
from tests.forward.nets import layer

INPUT = 'input: "x" input_shape { dim: 1 dim: 2 dim: 2 dim: 2 }\n'
DENSE = layer("InnerProduct", "x", "fc", "inner_product_param { num_output: 3 }", name="fc")


@pytest.mark.parametrize(
    ("backend", "text"),
    [
        ("mnn", DENSE + layer("ReLU", "fc", "fc", name="relu") + layer("Softmax", "fc")),
        ("opencv", layer("TanH", "x", "y", name="input")),
    ],
    ids=["scratch tensor named after a blob", "layer named input"],
)
def test_a_net_that_the_runtime_gets_right_agrees(cli, tmp_path, backend, text):
    try:
        load_backend(backend)
    except Unavailable as error:
        pytest.skip(str(error))
    (tmp_path / "net.prototxt").write_text(INPUT + text)
    done = cli("compare", tmp_path / "net.prototxt", "--against", backend)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("module", ["MNN", "caffe2onnx"])
def test_a_converter_writes_nothing_in_the_working_folder(cli, tmp_path, module):
    if not find_spec(module):
        pytest.skip(f"needs {module}")
    (tmp_path / "net.prototxt").write_text(INPUT + layer("ReLU", "x"))
    os.utime(tmp_path, (0, 0))  # a file that is made and deleted again still changes this time
    done = cli("compare", "net.prototxt", "--against", module.lower(), cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert tmp_path.stat().st_mtime == 0
