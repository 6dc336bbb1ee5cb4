"""The two adapters that people start from: the scaffold, and the one in C."""

import importlib.metadata
import json
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest

from caffe_conformance import InputError
from tests.harness.support import invoke, outcomes


@pytest.fixture
def adapter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "my-port/my_port_backend.py:Backend" in invoke("backends", "new", "my-port").stdout
    return tmp_path / "my-port" / "my_port_backend.py"


def test_the_scaffold_is_short_and_wrong_only_about_ties(adapter):
    assert len(adapter.read_text().splitlines()) < 20
    command = ("run", "--backend", f"{adapter}:Backend", "--format", "json")
    assert set(outcomes(invoke(*command).stdout)) - {"unspecified"} == {"pass", "fail"}
    wrong, right = 'argsort(-rows, kind="stable")', 'argsort(rows, kind="stable")[:, ::-1]'
    adapter.write_text(adapter.read_text().replace(wrong, right))
    done = invoke(*command, "--strict")
    assert [each for each in json.loads(done.stdout)["results"] if each["outcome"] == "fail"] == []
    assert done.exit_code == 0


def test_the_scaffold_registers_the_class_that_it_writes(adapter, monkeypatch):
    project = tomllib.loads(adapter.with_name("pyproject.toml").read_text())
    ((group, points),) = project["project"]["entry-points"].items()
    monkeypatch.syspath_prepend(adapter.parent)
    loaded = importlib.metadata.EntryPoint("my-port", points["my-port"], group).load()
    assert (group, loaded.name) == ("caffe_conformance.backends", "my-port")
    assert project["tool"]["setuptools"]["py-modules"] == [sys.modules[loaded.__module__].__name__]


def test_the_scaffold_overwrites_nothing(adapter):
    adapter.write_text("my work")
    with pytest.raises(InputError, match="already exists"):
        invoke("backends", "new", "my-port")
    assert adapter.read_text() == "my work"


@pytest.mark.parametrize("name", ["", "../up", 'a"b', "two words", "9lives", "a-", "reference"])
def test_a_name_that_could_not_be_installed_is_refused(name, tmp_path):
    with pytest.raises(InputError):
        invoke("backends", "new", name, "-o", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_c_example_passes_every_scored_accuracy_case(checkout, tmp_path):
    if not shutil.which("cc"):
        pytest.skip("needs a C compiler")
    source, built = checkout / "examples/adapters/accuracy.c", tmp_path / "c example"
    flags = ["-std=c99", "-O2", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "-o", built, source], check=True)
    done = invoke("run", "--backend", f"exec:{shlex.quote(str(built))}", "--format", "json")
    assert set(outcomes(done.stdout)) - {"unspecified"} == {"pass"}
