"""Runs under real Caffe's Python, and judges the exported cases whose folders it is given.

It imports nothing of ours. Each case runs in a fork, since Caffe aborts when it refuses a net.
"""

import json
import os
import resource
import signal
import sys
from pathlib import Path

import caffe
import numpy as np

DIFFERS = 3
REFUSALS = (signal.SIGABRT, signal.SIGFPE)  # a failed check, or a stride or group of 0


def run(case):
    phase = getattr(caffe, case["phase"])
    net = caffe.Net("net.prototxt", phase, level=case["level"], stages=case["stages"])
    net.copy_from("weights.caffemodel")
    for name, blob in case["inputs"].items():
        values = np.load(blob["npy"])
        net.blobs[name].reshape(*values.shape)
        if values.size:
            net.blobs[name].data[...] = values
    if case["suite"] != "nets":
        net._forward(0, len(net.layers) - 1)
    return net


def agrees(net, case):
    bounds = {"atol": case["tolerance"]["absolute"], "rtol": case["tolerance"]["relative"]}
    for name, blob in case["expected"].items():
        expected, actual = np.load(blob["npy"]), net.blobs[name]
        if tuple(actual.shape) != expected.shape:
            return False
        if expected.size and not np.allclose(actual.data, expected, equal_nan=True, **bounds):
            return False
    if "layers" not in case:
        return True
    last = {
        top: row["top_shapes"][i] for row in case["layers"] for i, top in enumerate(row["tops"])
    }
    last.pop("(automatic)", None)
    return list(net._layer_names) == [row["name"] for row in case["layers"]] and all(
        list(net.blobs[top].shape) == shape for top, shape in last.items()
    )


def verdict(folder):
    case = json.loads((folder / "case.json").read_text())
    child = os.fork()
    if child == 0:
        status = 1
        try:
            os.chdir(folder)
            status = 0 if agrees(run(case), case) else DIFFERS
        finally:
            os._exit(status)
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status):
        return "rejection" if os.WTERMSIG(status) in REFUSALS else "crash"
    return {0: "values", DIFFERS: "differs"}.get(os.WEXITSTATUS(status), "error")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    print(json.dumps({name: verdict(Path(name)) for name in sys.argv[1:]}))
