"""What an output may replace: the rule itself, and each command under it."""

import io
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.access import atomic_write, read_bytes, save_edited, write_text
from caffe_conformance.files.output_kinds import (
    ARCHIVE,
    EXPORTED_MODEL,
    PICTURE,
    REPORT,
    drawn_weights_mark,
    external_data_of,
    weights_like,
)
from caffe_conformance.files.overwriting import one_job, reserve_output
from caffe_conformance.spec.errors import InputError

NET = """
layer { name: "x" type: "Input" top: "x" input_param { shape { dim: 2 dim: 3 } } }
layer { name: "y" type: "InnerProduct" bottom: "x" top: "y" inner_product_param { num_output: 2 } }
"""
TRAINED = b"\xa2\x06\x03\x0a\x01y"
np.savez(_archive := io.BytesIO(), x=np.ones(2))
EXAMPLES = {
    "report": (REPORT, f"# Report\n\nIt differs at:\n{NET}".encode()),
    "archive": (ARCHIVE, _archive.getvalue()),
    "picture": (PICTURE, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "model": (EXPORTED_MODEL, b"\x08\x08\x12\x11caffe-conformance"),
    "drawn weights": (weights_like(b"new"), drawn_weights_mark(TRAINED) + TRAINED),
}
NEVER_REPLACED = {
    "prototxt": NET.encode(),
    "solver": b'# for LeNet\nnet: "lenet.prototxt"',
    "trained weights": TRAINED,
    "weights edited after they were drawn": drawn_weights_mark(TRAINED) + TRAINED + TRAINED,
    "another program's model": b"\x08\x08\x12\x07pytorch",
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "net.prototxt").write_text(NET)
    return tmp_path


@pytest.fixture
def command(preloaded_command, folder):
    def run(*arguments, stdout=subprocess.PIPE):
        line = [preloaded_command, *arguments]
        return subprocess.run(
            line, cwd=folder, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False
        )

    return run


@pytest.fixture
def assert_refused(command, folder):
    def contents():
        return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    def check(*arguments, cause="would replace it"):
        before, done = contents(), command(*arguments)
        assert (done.returncode, done.stdout, contents()) == (2, "", before)
        assert done.stderr.startswith(f"error: {arguments[-1]}: ")
        assert cause in done.stderr

    return check


@pytest.mark.parametrize("written", EXAMPLES)
def test_each_kind_replaces_its_own_kind_or_an_empty_file_and_nothing_else(tmp_path, written):
    path, replaced = tmp_path / "out", []
    olds = {"empty": b"", **NEVER_REPLACED, **{name: old for name, (_, old) in EXAMPLES.items()}}
    for name, old in olds.items():
        path.write_bytes(old)
        try:
            with atomic_write(path, EXAMPLES[written][0]) as file:
                file.write(b"new")
            replaced.append(name)
        except InputError:
            assert path.read_bytes() == old
    assert replaced == ["empty", written]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_file_that_the_job_has_read_is_safe_under_any_name(tmp_path, link):
    (path := tmp_path / "list.txt").write_text("a.jpg 0")
    link(path, other := tmp_path / "other.txt")
    with one_job():
        read_bytes(path, 99)
        with pytest.raises(InputError, match="also uses this file"):
            write_text(other, "report")
    write_text(other, "a later job's report")


def test_a_reserved_output_is_neither_read_nor_reserved_again(tmp_path):
    (path := tmp_path / "list.txt").write_text("a.jpg 0")
    with one_job():
        reserve_output(path, REPORT)
        for clash in (lambda: read_bytes(path, 99), lambda: reserve_output(path, REPORT)):
            with pytest.raises(InputError, match="also uses this file"):
                clash()


@pytest.mark.parametrize("write", [write_text, save_edited])
def test_the_mode_protects_a_file_and_a_folder_even_from_root(tmp_path, write):
    (path := tmp_path / "report").write_text("old")
    for protected, what in ((path, "the file"), (tmp_path, "its folder")):
        protected.chmod(0o555)
        with pytest.raises(InputError, match=f"{what} is read-only"):
            write(path, "new")
        protected.chmod(0o755)
    assert path.read_text() == "old"


@pytest.mark.parametrize("name", ["layers.py", "case.yaml", "labels.csv", "CURRENT", "000003.log"])
def test_a_report_never_takes_the_name_of_text_of_another_kind(tmp_path, name):
    (tmp_path / "CURRENT").write_text("MANIFEST-000002\n")
    with pytest.raises(InputError, match=r"file holds|part of a database"):
        write_text(tmp_path / name, "report")


def test_external_data_is_replaced_only_beside_an_exported_model(tmp_path):
    (data := tmp_path / "m.onnx.data").write_bytes(b"\0")
    kind = external_data_of(model := tmp_path / "m.onnx")
    assert not kind.may_replace(data)
    model.write_bytes(EXAMPLES["model"][1])
    assert kind.may_replace(data)


def test_only_drawn_weights_and_exact_copies_are_replaced(command, assert_refused):
    for seed in "01":
        arguments = ("--seed", seed, "-o", "a.npz", "--save-weights", "drawn.caffemodel")
        assert command("forward", "net.prototxt", *arguments).returncode == 0
    for _ in range(2):
        arguments = ("--weights", "drawn.caffemodel", "--save-weights", "trained.caffemodel")
        assert command("forward", "net.prototxt", *arguments).returncode == 0
    assert_refused("forward", "net.prototxt", "--save-weights", "trained.caffemodel")
    assert_refused("forward", "net.prototxt", "-o", "b.npz", "--save-weights", "b.npz")


def test_export_replaces_only_its_own_models_also_from_python(folder, assert_refused):
    pytest.importorskip("onnxruntime")
    (folder / "db").mkdir()
    for name in ("other.caffemodel", "db/data.mdb"):
        (folder / name).write_bytes(TRAINED)
        assert_refused("export", "net.prototxt", "--seeded-weights", "-o", name)
        with pytest.raises(InputError, match="would replace it"):
            cc.export_onnx(folder / "net.prototxt", None, folder / name, seeded_weights=True)
    for _ in range(2):
        cc.export_onnx(folder / "net.prototxt", None, folder / "m.onnx", seeded_weights=True)
    (folder / "m.onnx").chmod(0o444)
    arguments = ("export", "net.prototxt", "--seeded-weights", "-o", "m.onnx")
    assert_refused(*arguments, cause="read-only")


def test_compare_spares_external_data_that_passes_for_text(folder, assert_refused):
    onnx = pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")
    cc.export_onnx(folder / "net.prototxt", None, path := folder / "m.onnx", seeded_weights=True)
    data = folder / "m.onnx.data"
    onnx.save(
        onnx.load(path), path, save_as_external_data=True, location=data.name, size_threshold=0
    )
    data.write_bytes(b"A" * data.stat().st_size)
    arguments = ("compare", "net.prototxt", "--against", "m.onnx", "-o", data.name)
    assert_refused(*arguments, cause="also uses this file")


def test_a_report_spares_another_net_and_is_written_twice(folder, command, assert_refused):
    shutil.copy(folder / "net.prototxt", folder / "deploy.txt")
    assert_refused("check", "net.prototxt", "-o", "deploy.txt")
    assert_refused("check", "net.prototxt", "-o", "deploy.txt/a", cause="not a folder")
    for _ in range(2):
        assert command("check", ".", "-o", "new/report.txt").returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named(command, assert_refused):
    assert_refused("check", "net.prototxt", "-o", "/dev/full", cause="No space left")
    with Path("/dev/full").open("w") as full:
        done = command("check", "net.prototxt", stdout=full)
    assert done.returncode == 2
    assert done.stderr == "error: standard output: cannot write: No space left on device\n"


def test_a_closed_pipe_is_named():
    reading, writing = os.pipe()
    with pytest.raises(InputError, match=f"/dev/fd/{writing}: cannot write: its reader closed"):  # noqa: PT012, SIM117
        with atomic_write(Path(f"/dev/fd/{writing}"), REPORT) as file:
            os.close(reading)
            file.write(b"report")
    os.close(writing)


def test_standard_output_by_name_adds_to_the_log_that_it_stands_for(folder, command):
    (log := folder / "log").write_text("earlier\n")
    with log.open("a") as file:
        command("check", "net.prototxt", "-o", "/dev/stdout", stdout=file)
    assert log.read_text().startswith("earlier\n")
    assert "net.prototxt" in log.read_text()
