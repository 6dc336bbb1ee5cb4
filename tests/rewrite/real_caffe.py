"""Loading files from the disk in real Caffe, as a user's program would."""

import os
import subprocess

import numpy as np

_PROGRAM = """
import sys, caffe, numpy as np
for prototxt, weights, arrays in zip(*[iter(sys.argv[1:])] * 3):
    net = caffe.Net(prototxt, caffe.TEST, weights=weights)
    np.savez(arrays, **net.forward(**np.load(arrays)))
"""


def run_in_caffe(python, jobs, folder):
    """The outputs of each job, which is a prototxt, a caffemodel and the inputs."""
    arguments = []
    for index, (prototxt, weights, inputs) in enumerate(jobs):
        np.savez(arrays := folder / f"blobs{index}.npz", **inputs)
        arguments += [prototxt, weights, arrays]
    environment = {**os.environ, "GLOG_minloglevel": "2"}
    subprocess.run([python, "-c", _PROGRAM, *arguments], env=environment, check=True, timeout=120)
    return [dict(np.load(arrays)) for arrays in arguments[2::3]]
