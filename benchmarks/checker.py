"""What `check` costs as a whole process, on deep nets and on a large caffemodel."""

import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.tables import print_table
from benchmarks.timing import Settings, Target, process_cost
from caffe_conformance.cli.output import print_notice
from caffe_conformance.files.caffemodel import to_caffemodel

_DEEP_NET = "**/*deploy_inception-resnet-v2.prototxt"
_DEPTHS = (1_000, 10_000)
_MATRIX_SIDE = 11_181  # 500 MB of float32, all in one blob, which is the worst case
_CHECK = (sys.executable, "-m", "caffe_conformance", "check")
_LOAD_IN_CAFFE = "import sys, caffe; caffe.Net(sys.argv[1], caffe.TEST)"
_INPUT = 'layer {{ name: "in" type: "Input" top: "b0" input_param {{ shape {{ dim: {} }} }} }}\n'
_RESIDUAL_BLOCK = """
layer {{ name: "c{0}" type: "Convolution" bottom: "b{0}" top: "c{0}"
  convolution_param {{ num_output: 8 kernel_size: 3 pad: 1 weight_filler {{ type: "msra" }} }} }}
layer {{ name: "n{0}" type: "BatchNorm" bottom: "c{0}" top: "c{0}" }}
layer {{ name: "s{0}" type: "Scale" bottom: "c{0}" top: "c{0}" scale_param {{ bias_term: true }} }}
layer {{ name: "r{0}" type: "ReLU" bottom: "c{0}" top: "c{0}" }}
layer {{ name: "e{0}" type: "Eltwise" bottom: "b{0}" bottom: "c{0}" top: "b{1}" }}
"""
_DENSE = """layer {{ name: "ip" type: "InnerProduct" bottom: "b0" top: "ip"
  inner_product_param {{ num_output: {} bias_term: false }} }}"""


def measure(settings: Settings) -> list[Target]:
    print_notice("timing check")
    recorded = settings.recordings and next(settings.recordings.glob(_DEEP_NET), None)
    print_table(("job", "CPU s", "peak MB"), _rows(settings.net or recorded))
    return []


def _rows(net: Path | None) -> list[tuple[str, ...]]:
    """`net` is also loaded in real Caffe, if CAFFE_PYTHON is set."""
    rows = []
    if net:
        rows.append(_measured(f"check {net.name}", [*_CHECK, net]))
        if caffe := os.environ.get("CAFFE_PYTHON"):
            rows.append(_measured("start Caffe and load it", [caffe, "-c", _LOAD_IN_CAFFE, net]))
    with tempfile.TemporaryDirectory() as folder:
        prototxt, caffemodel = Path(folder, "net.prototxt"), Path(folder, "net.caffemodel")
        for depth in _DEPTHS:
            blocks = range(depth // _RESIDUAL_BLOCK.count("layer {"))
            body = "".join(_RESIDUAL_BLOCK.format(index, index + 1) for index in blocks)
            prototxt.write_text(_INPUT.format([1, 8, 16, 16]) + body)
            rows.append(_measured(f"check {depth:,} layers", [*_CHECK, prototxt]))
        prototxt.write_text(_INPUT.format([1, _MATRIX_SIDE]) + _DENSE.format(_MATRIX_SIDE))
        matrix = np.broadcast_to(np.float32(1), (_MATRIX_SIDE, _MATRIX_SIDE))
        size = caffemodel.write_bytes(to_caffemodel({"ip": [matrix]}))
        command = [*_CHECK, prototxt, "--weights", caffemodel]
        rows.append(_measured(f"check {size / 1e6:.0f} MB of weights", command))
    return rows


def _measured(job: str, command: Sequence[object]) -> tuple[str, ...]:
    cost = process_cost(command, statuses=(0, 1))
    return job, f"{cost.cpu_seconds:.2f}", f"{cost.peak_bytes / 1e6:,.0f}"
