import json
import runpy
from pathlib import Path

import pytest
from click.testing import CliRunner

from caffe_conformance.cli.test import command
from tests.testnet.sets import write_sets


@pytest.fixture(scope="session")
def sets(tmp_path_factory):
    write_sets(folder := tmp_path_factory.mktemp("sets"))
    return folder


@pytest.fixture
def run():
    """Runs `test` in this process. Errors propagate."""

    def invoke(*arguments, as_json=True, status=0):
        arguments = [*map(str, arguments), *(["--format", "json"] if as_json else [])]
        done = CliRunner().invoke(command, arguments, catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout) if as_json else done.output

    return invoke


@pytest.fixture(scope="session")
def face_set(tmp_path_factory):
    """Twenty pictures for the example detector, each with its XML file."""
    pytest.importorskip("cv2")
    script = Path(__file__).parents[2] / "examples/faces/make_pictures.py"
    runpy.run_path(str(script))["main"](folder := tmp_path_factory.mktemp("faces"), 20, 2)
    return folder
