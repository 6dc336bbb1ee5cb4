"""What the harness's tests share: specs of the faulty backends, and three small cases."""

import json
import shlex
import sys
from pathlib import Path

import numpy as np
from click.testing import CliRunner

import caffe_conformance as cc
from caffe_conformance.cli.main import root

HERE = Path(__file__).parent
FAULTY = 2  # the `top_k` at which a faulty backend shows its fault
CASES = "format: 1\nsuite: accuracy\ncases:\n" + "".join(
    f"""\
  - id: accuracy/own/{name}
    why: The label has the best score.
    clauses: [ACC-TIES]
    scores: [[0.9, 0.1]]
    labels: [0]
    top_k: {top_k}
    expect: {{caffe-1.0: {{accuracy: 1}}, caffe-master: {{accuracy: 1}}}}
"""
    for name, top_k in (("before", 1), ("faulty", FAULTY), ("after", 1))
)


def miniature(name):
    return f"{HERE / 'miniatures.py'}:{name}"


def program(*arguments):
    return "exec:" + shlex.join(map(str, [sys.executable, "-S", HERE / "program.py", *arguments]))


def request(top_k=1, samples=1):
    scores = np.tile(np.float32([0.9, 0.1]), (samples, 1))
    return cc.AccuracyRequest(scores, np.zeros(samples, np.float32), top_k)


def own_cases(folder):
    """Writes the three cases, and gives the arguments that run them."""
    (folder / "cases.yaml").write_text(CASES)
    return ["--cases", folder / "cases.yaml"]


def invoke(*arguments):
    """A command in this process, which is quicker than `cli`. InputError is left to propagate."""
    return CliRunner().invoke(root, list(map(str, arguments)), catch_exceptions=False)


def outcomes(printed):
    return [result["outcome"] for result in json.loads(printed)["results"]]
