"""`BACKEND@PYTHON` runs a backend under another Python, which needs only NumPy."""

import json
import shutil
import venv
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.harness.backends.session import open_backend
from tests.forward.nets import layer, request_for
from tests.harness.support import HERE, miniature, outcomes, own_cases


@pytest.fixture
def bare(tmp_path):
    venv.create(tmp_path / "an @ env", symlinks=True)
    return tmp_path / "an @ env/bin/python"


@pytest.fixture
def python(bare):
    (site,) = bare.parents[1].glob("lib/*/site-packages")
    for part in Path(np.__file__).parents[1].glob("numpy*"):
        (site / part.name).symlink_to(part)
    return bare


def test_a_class_runs_with_only_numpy_and_gets_the_files(python):
    request = request_for(layer("ReLU"), {"x": np.float32([1, 2])})
    with open_backend(f"{miniature('NamesItsPython')}@{python}") as session:
        assert session.info.version == str(python.parents[1])[:100]
        blobs = session.ask(request).answer
    assert blobs["x"].tolist() == [1, 2]
    assert blobs["size"] == Path(request.caffemodel_file).stat().st_size


def test_a_registered_backend_need_not_be_registered_there(cli, python, tmp_path):
    spec = f"numpy-argmax@{python}"
    done = cli("run", "--backend", spec, "--in-process", *own_cases(tmp_path), "--format", "json")
    assert outcomes(done.stdout) == ["pass", "unsupported", "pass"]
    assert json.loads(done.stdout)["backends"][0]["spec"] == spec


def test_the_harnesss_libraries_are_not_seen_there(python):
    with pytest.raises(cc.Unavailable, match="needs torch"), open_backend(f"torch@{python}"):
        pass


def test_a_python_without_numpy_is_named(bare):
    with pytest.raises(cc.Unavailable, match="needs NumPy"), open_backend(f"vectorized@{bare}"):
        pass


@pytest.mark.parametrize(("name", "message"), [("absent", "no such program"), (".", "a folder")])
def test_what_is_no_python_is_refused(name, message):
    with pytest.raises(cc.InputError, match=message), open_backend(f"vectorized@{name}"):
        pass


def test_a_backend_files_path_may_hold_the_sign(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(HERE / "miniatures.py", "port@2.py")
    with open_backend("port@2.py:Sound") as session:
        assert session.info.name == "Sound"


def test_a_backend_with_its_own_interpreter_is_given_the_python(caffe_python, monkeypatch):
    monkeypatch.delenv("CAFFE_PYTHON")
    with open_backend(f"caffe@{caffe_python}") as session:
        assert session.info.dialects == ("caffe-1.0",)
