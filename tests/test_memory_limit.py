"""A job that cannot fit in memory is refused from its shapes, before any large array is made."""

import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from caffe_conformance.cli.main import root
from tests.testnet.sets import png

NET = """
layer { name: "data" type: "Input" top: "data" input_param { shape { dim: [1, 3, 8, 8] } } }
layer { name: "pool" type: "Pooling" bottom: "data" top: "pool"
        pooling_param { global_pooling: true } }
"""
LARGE_PICTURE = "--input-shape data=1,3,15000,15000"


@pytest.mark.parametrize(
    "command",
    [
        f"forward {LARGE_PICTURE}",
        f"forward --input set/a/0.png {LARGE_PICTURE}",
        f"compare --against reference {LARGE_PICTURE}",
        f"compare --against reference --input set/a/0.png {LARGE_PICTURE}",
        f"rewrite -o new.prototxt {LARGE_PICTURE}",
        f"export -o net.onnx --precision int8 --input set/a {LARGE_PICTURE}",
        "export -o net.onnx --precision int8 --input set/a --input-shape data=10000000,3,8,8",
        f"test --source set {LARGE_PICTURE}",
        "test --source set --batch-size 1000000 --input-shape data=1,3,32,32",
    ],
)
def test_it_is_refused_at_once(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("net.prototxt").write_text(NET)
    for name in "abc":
        Path("set", name).mkdir(parents=True)
        Path("set", name, "0.png").write_bytes(png(np.zeros((8, 8, 3), np.uint8)))
    tracemalloc.start()
    try:
        result = CliRunner().invoke(root, [*command.split(), "net.prototxt"])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "of memory, over the limit of 8 GiB" in str(result.exception)
    assert peak < 2**27
