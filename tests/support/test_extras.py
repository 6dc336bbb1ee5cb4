"""A missing or broken library gets one line that says what to install."""

import re
import sys
import tomllib

import pytest

from caffe_conformance.spec import extras


def test_the_advice_has_the_lower_bounds_of_the_extras(checkout):
    project = tomllib.loads((checkout / "pyproject.toml").read_text())["project"]
    declared = {each for extra in project["optional-dependencies"].values() for each in extra}
    advised = set(extras.REQUIREMENTS.values()) - {extras.REQUIREMENTS["caffe2onnx"]}
    assert {re.split("[,;]", each)[0] for each in declared if ">=" in each} == advised


def test_a_missing_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "lmdb", None)
    with pytest.raises(extras.MissingExtra) as raised:
        extras.import_extra("lmdb", "reading a database")
    assert str(raised.value) == 'reading a database needs lmdb: pip install "lmdb>=1.4"'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise AttributeError('_ARRAY_API\\nnot found')", "AttributeError: _ARRAY_API not found"),
        ("import its_dependency", "ModuleNotFoundError: No module named 'its_dependency'"),
    ],
)
def test_a_broken_library_shows_its_own_error(monkeypatch, tmp_path, source, cause):
    (tmp_path / "lmdb.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "lmdb", raising=False)
    with pytest.raises(extras.MissingExtra) as raised:
        extras.import_extra("lmdb", "reading a database")
    assert f"is installed but cannot be imported ({cause})" in str(raised.value)


def test_opencv_advice_names_the_distribution_that_is_installed(monkeypatch, tmp_path):
    (tmp_path / "opencv_python-5.0.dist-info").mkdir()
    (tmp_path / "opencv_python-5.0.dist-info/METADATA").write_text("Name: opencv-python\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert 'pip install "opencv-python>=4.10.0.84,<5"' in extras.opencv_4_advice()
