import json

import numpy as np
import pytest
from click.testing import CliRunner

from caffe_backends.vectorized import Vectorized
from caffe_conformance.cli.accuracy import command
from caffe_conformance.scoring.accuracy.evaluate import evaluate
from caffe_conformance.scoring.accuracy.model import Settings
from caffe_conformance.scoring.predictions.opening import Saved


@pytest.fixture
def score(tmp_path):
    """Runs the command in this process, saving any array that it is given. Errors propagate."""

    def run(scores, labels, *options, as_json=True, status=0):
        files = []
        for name, value in (("scores.npy", scores), ("labels.npy", labels)):
            if isinstance(value, np.ndarray | list):
                np.save(tmp_path / name, value)
            files.append(tmp_path / name if isinstance(value, np.ndarray | list) else value)
        arguments = [*files, *options, *(["--format", "json"] if as_json else [])]
        done = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if as_json else done.stdout

    return run


@pytest.fixture
def evaluated(tmp_path):
    def run(scores, labels, **settings):
        saved = Saved(tmp_path, scores), Saved(tmp_path, labels)
        return evaluate(*saved, Settings(**settings), Vectorized())

    return run


@pytest.fixture(scope="session")
def lenet(checkout):
    return checkout / "examples/lenet/scores.npy", checkout / "examples/lenet/labels.npy"
