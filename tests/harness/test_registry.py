"""Every form of `--backend`, and what is said of one that names nothing."""

import json
import sys

import pytest

from caffe_conformance import InputError
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import LocalSession, open_backend
from tests.harness.support import miniature, request

ADAPTER = """\
from dataclasses import dataclass
import caffe_conformance as cc
from {neighbour} import ANSWER

@dataclass
class Mine:
    name: "str" = "mine"

    def accuracy(self, request):
        return cc.AccuracyResult(ANSWER)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("file", "spec"), [("a b:c/random.py", "a b:c/random.py:Mine"), ("port.py", "port:Mine")]
)
def test_a_file_or_a_module_can_import_its_neighbours(folder, file, spec):
    path = folder / file
    path.parent.mkdir(exist_ok=True)
    path.write_text(ADAPTER.format(neighbour="kernel"), encoding="utf-8-sig", newline="\r\n")
    path.with_name("kernel.py").write_text("ANSWER = 0.25")
    with open_backend(spec) as session:
        assert (session.info.name, session.ask(request()).answer.accuracy) == ("mine", 0.25)


def test_only_built_in_backends_run_in_this_process():
    for name, local in (("reference", True), ("numpy-argmax", False)):
        with open_backend(name) as session:
            assert isinstance(session, LocalSession) == local
            assert session.info.version


def test_a_backend_describes_itself():
    with open_backend(miniature("ClaimsTwoDialects"), in_process=True) as session:
        assert (session.info.version, session.info.suites) == ("2.5", ("accuracy",))
        assert session.info.dialects == ("caffe-master", "caffe-1.0")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("refrence", "unknown backend `refrence` .did you mean `reference`"),
        ("broken.py", "names no class .write broken.py:Class"),
        ("absent.py:Mine", "absent.py: no such backend file"),
        ("broken.py:Mine", r"SyntaxError: .* \(broken.py, line 2\)"),
        ("absent:Mine", "No module named 'absent'"),
        (miniature("Segfault"), "no class `Segfault` .did you mean `Segfaults`"),
        (miniature("HasNoMethod"), "none of the methods"),
        (miniature("ClaimsAnUnknownDialect"), "`caffe-mastr`: did you mean `caffe-master`"),
        ("exec:", "names no command"),
        ("exec:'open", "No closing quotation"),
        ("exec:./absent", "no such program `./absent`"),
        ("exec:./broken.py", "it is not executable"),
    ],
    ids=range(12),
)
def test_a_spec_that_names_no_backend(folder, spec, message):
    (folder / "broken.py").write_text("\nclass Mine(\n")
    with pytest.raises(InputError, match=message), open_backend(spec, in_process=True):
        pass


def test_a_program_cannot_be_loaded():
    with pytest.raises(InputError, match="is a program"):
        load_backend("exec:true")


def test_list_finds_entry_points_and_says_how_to_install_what_is_missing(cli, tmp_path):
    metadata = tmp_path / "port-3.1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: port\nVersion: 3.1\n")
    (metadata / "entry_points.txt").write_text("[caffe_conformance.backends]\nmine = port:Mine\n")
    (tmp_path / "port.py").write_text(ADAPTER.format(neighbour="kernel"))
    (tmp_path / "kernel.py").write_text("ANSWER = 1")
    for library in ("torch", "sklearn", "onnx", "cv2"):
        (tmp_path / f"{library}.py").write_text("raise ImportError('absent')")
    done = cli("backends", "list", "--format", "json", env={"PYTHONPATH": str(tmp_path)})
    listed = {record["name"]: record for record in json.loads(done.stdout)}
    assert done.returncode == 0
    assert listed["mine"] == {
        "name": "mine",
        "available": True,
        "version": "3.1",
        "suites": ["accuracy"],
        "dialects": [],
        "problem": None,
    }
    for name in ("torch", "sklearn", "onnxruntime", "opencv"):
        assert not listed[name]["available"]
        assert "pip install" in listed[name]["problem"]
