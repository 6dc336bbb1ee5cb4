"""A large ONNX file is read without its weights' values, and with all else."""

import numpy as np
import pytest
from google.protobuf.message import DecodeError

from caffe_conformance.compare.ports.onnx_outline import read_outline

onnx = pytest.importorskip("onnx")


def test_only_large_values_are_left_out_and_a_cut_file_is_refused(tmp_path):
    sizes = {"first": 2**19, "scale": 2**16, "last": 2**19}
    stored = [onnx.numpy_helper.from_array(np.ones(n, np.float32), x) for x, n in sizes.items()]
    node = onnx.helper.make_node("Add", ["first", "last"], ["y"])
    model = onnx.helper.make_model(onnx.helper.make_graph([node], "g", [], [], stored))
    onnx.save(model, path := tmp_path / "m.onnx")
    for index in (0, 2):
        model.graph.initializer[index].ClearField("raw_data")
    assert read_outline(onnx, path) == model
    path.write_bytes(path.read_bytes()[:-1000])
    with pytest.raises(DecodeError):
        read_outline(onnx, path)
