"""`check` on a folder of models."""

import json
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from tests.shapes.writing import dense, given, layer


@pytest.fixture
def write(tmp_path):
    def write(files):
        """By file name, the name of the one layer that the file defines or fills."""
        for name, top in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if name.endswith("caffemodel"):
                path.write_bytes(cc.to_caffemodel({top: [np.ones((1, 3)), np.ones(1)]}))
            else:
                path.write_text(given("x", 1, 3) + dense(f"x > {top}", 1))

    return write


def pairs(cli, folder, *flags):
    documents = json.loads(cli("check", folder, "--format", "json", *flags).stdout)
    return {
        Path(each["file"]).name: each["weights"] and Path(each["weights"]).name
        for each in documents
        if each["file"].endswith("prototxt")
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a/deploy.prototxt": "y", "a/any.caffemodel": "z"}, ["any.caffemodel"]),
        (
            {f"det{n}.{kind}": "y" for n in (1, 2) for kind in ("prototxt", "caffemodel")},
            ["det1.caffemodel", "det2.caffemodel"],
        ),
        (
            {"age_deploy.prototxt": "y", "age_iter_9.caffemodel": "y", "sex_net.caffemodel": "y"},
            ["age_iter_9.caffemodel"],
        ),
        (
            {"a.prototxt": "y", "b.prototxt": "z", "c.caffemodel": "z", "d.caffemodel": "w"},
            [None, "c.caffemodel"],
        ),
        ({"m.prototxt": "y", "m.json.caffemodel": "y", "n.caffemodel": "y"}, ["m.json.caffemodel"]),
        ({"m.prototxt": "y", "m_iter_1.caffemodel": "y", "m_iter_2.caffemodel": "y"}, [None]),
        ({"a/m.prototxt": "y", "b/m.caffemodel": "y", ".git/n.prototxt": "y"}, [None]),
    ],
    ids=["alone", "same name", "role words", "layers inside", "suffix", "snapshots", "elsewhere"],
)
def test_a_net_gets_weights_only_where_they_are_unambiguous(cli, tmp_path, write, files, expected):
    write(files)
    assert list(pairs(cli, tmp_path).values()) == expected


def test_given_weights_go_to_every_net(cli, tmp_path, write):
    write({"a.prototxt": "y", "a.caffemodel": "y", "b.prototxt": "y", "w.caffemodel": "y"})
    found = pairs(cli, tmp_path, "--weights", tmp_path / "w.caffemodel")
    assert found == {"a.prototxt": "w.caffemodel", "b.prototxt": "w.caffemodel"}


def test_the_output_ends_with_a_table_of_verdicts(cli, tmp_path, write):
    write({"good.prototxt": "y", "good.caffemodel": "y"})
    (tmp_path / "labelmap.prototxt").write_text('item { name: "cat" label: 1 }')
    (tmp_path / "mish.prototxt").write_text(given("x", 1, 3) + layer("Mish", "x > y"))
    done = cli("check", ".", cwd=tmp_path)
    *_, good, mish, _, total = done.stdout.splitlines()
    assert good.split() == ["good.prototxt", "good.caffemodel", "caffe-1.0", "loads", "0", "0"]
    assert mish.split()[:6] == ["mish.prototxt", "caffe-1.0", "refused", "1", "0", "N105"]
    assert total.startswith("2 files: 1 loaded, 1 refused.")
    assert done.returncode == 1
    done = cli("check", ".", "--dialect", "auto", "--format", "markdown", cwd=tmp_path)
    assert "yolo" in done.stdout.splitlines()[-1]
    assert done.returncode == 0


def test_a_folder_without_nets_gives_no_verdict(cli, tmp_path):
    done = cli("check", tmp_path)
    assert done.returncode == 2
    assert "holds no nets" in done.stderr
