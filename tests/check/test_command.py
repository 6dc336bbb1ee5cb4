"""`check` and `explain`, as a user calls them."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from caffe_conformance.cli import check, explain
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes import all_codes
from tests.files.support import input_layer, layer

FINE = input_layer(1, 2, 4, 4) + layer("act", "ReLU")
FOR_SSD = FINE + layer("turn", "Permute", "permute_param { order: 1 }", "act")
OLD_INPUT = 'input: "x" input_dim: [1, 2, 4, 4]\n' + layer("act", "ReLU")
HDF5 = """layer { name: "h" type: "HDF5Data" top: "a" top: "b"
  hdf5_data_param { batch_size: 2 source: "s" } }"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Checks the texts as 0.prototxt, 1.prototxt and so on."""
    monkeypatch.chdir(tmp_path)

    def run(*texts, flags=""):
        names = [f"{index}.prototxt" for index in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_text(text)
        result = CliRunner().invoke(check.command, [*names, *flags.split()], catch_exceptions=False)
        return result.exit_code, result.stdout

    return run


def test_lenet(cli, checkout):
    folder = checkout / "examples/lenet"
    flags = ["--data-shape", "mnist=1,28,28", "--weights", "lenet.caffemodel"]
    done = cli("check", "lenet.prototxt", *flags, cwd=folder)
    rows = [re.split(r"\s{2,}", line.strip()) for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert ["1", "mnist", "Data", "data", "100 1 28 28 (78400)"] in rows
    assert ["8", "relu1", "ReLU", "ip1", "ip1 (in place)", "100 500 (50000)"] in rows
    assert ["11", "accuracy", "Accuracy", "ip2_ip2_0_split_0", "accuracy", "(1)"] in rows
    assert "8,086,808 bytes" in done.stdout
    assert "431,080" in done.stdout


def test_a_missing_data_shape_is_asked_for_by_name(run, checkout):
    lenet = (checkout / "examples/lenet/lenet.prototxt").read_text()
    status, text = run(lenet)
    assert (status, run(lenet, flags="--ignore U101")[0]) == (2, 0)
    assert "`--data-shape mnist=C,H,W`" in text
    assert "100 20 ? ?" in text


def test_the_document(run):
    status, text = run(FOR_SSD, flags="--format json")
    document = json.loads(text)
    assert (status, document["ok"], document["memory_bytes"]) == (1, False, None)
    assert document["layers"][1] == {
        "name": "act",
        "type": "ReLU",
        "bottoms": ["x"],
        "tops": ["act"],
        "top_shapes": [[1, 2, 4, 4]],
        "param_shapes": [],
    }
    expected = {"code": "F104", "severity": "error", "layer": "turn", "line": 3, "column": 64}
    assert expected.items() <= document["findings"][0].items()


def test_a_finding_shows_its_line_and_repeats_are_folded(run):
    _, text = run(FINE + "\textra: 1\nextra: 2\n")
    assert (
        " --> 0.prototxt:3:2\n  |\n3 |     extra: 1\n  |     ^^^^^\n"
        "  = also: 1 more place: line 4\n"
    ) in text


def test_layers_with_the_same_fault_are_folded_by_name(run):
    _, text = run(FINE + layer("a", "Zoom") + layer("b", "Zoom"))
    assert text.count("error[") == 1
    assert "1 more place: `b` (line 4)" in text


def test_the_mark_stays_under_its_field_on_a_long_line(run):
    _, text = run('name: "' + "網" * 300 + '" extra: 1 # ' + "x" * 300)
    line, mark = (row for row in text.splitlines() if re.match(r"1 \| |  \| ", row))
    assert len(line) < 120
    assert mark.index("^") == line.index("extra") + line.count("網")


def test_every_dialect(run):
    status, text = run(FOR_SSD, flags="--dialect all --format concise")
    verdicts = [line.split()[1:3] for line in text.splitlines()]
    assert verdicts == [["caffe-1.0", "refuses"], ["caffe-master", "refuses"], ["ssd", "loads"]]
    assert status == 0
    assert run(FOR_SSD, flags="--dialect all")[1].count("error[F104]") == 2
    documents = json.loads(run(FOR_SSD, flags="--dialect all --format json")[1])
    assert [document["ok"] for document in documents] == [False, False, True]


def test_several_files_share_the_shape_flags(run):
    flags = "--input-shape x=5x2x3x3 --data-shape h:a=3 --data-shape h:b="
    status, text = run(FINE, HDF5, "}", flags=flags)
    assert status == 1
    assert "5 2 3 3 (90)" in text
    assert "2 3 (6)" in text
    assert "3 files: 2 loaded, 1 refused." in text


def test_notes_are_shown_on_request_and_never_fail(run):
    assert "F117" not in run(OLD_INPUT)[1]
    assert "with --notes" in run(OLD_INPUT)[1]
    status, text = run(OLD_INPUT, flags="--notes")
    assert (status, "note[F117]" in text) == (0, True)


@pytest.mark.parametrize("pattern", ["F103", "f1", "unknown-field", "W,F103"])
def test_ignoring_changes_the_status_and_not_the_verdict(run, pattern):
    status, text = run(FINE + "extra: 1", flags=f"--ignore {pattern} --format json")
    assert (status, json.loads(text)["ok"], json.loads(text)["findings"]) == (0, False, [])


def test_github_annotations(run):
    _, text = run(FINE + layer("a%\\n::error", "Relu"), flags="--format github")
    (line,) = text.splitlines()
    assert line.startswith("::error file=0.prototxt,line=3,col=")
    assert "`a%25\\n::error`" in line


@pytest.mark.parametrize("format_name", ["table", "concise", "markdown", "github", "html"])
def test_names_stay_text(run, format_name):
    name = "\x1b[2J<img src=x>|"
    _, text = run(FINE + layer(name, name), flags=f"--format {format_name}")
    assert "\x1b" not in text
    if format_name == "html":
        assert "<img" not in text
    if format_name == "markdown":
        (row,) = (line for line in text.splitlines() if line.startswith("| 3 "))
        assert "<img" not in row
        assert len(re.findall(r"(?<!\\)\|", row)) == 8


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--dialect sdd", "did you mean `ssd`"),
        ("--ignore Z9", "unknown finding code"),
        ("--input-shape y=1", "no input `y`"),
        ("--input-shape x=1.5", "whole numbers"),
        ("--input-shape x=1 --input-shape x=2", "two different shapes"),
        ("--data-shape 3,2,2", "cannot read"),
        ("--test-samples 5", "needs a solver"),
        ("--weights gone", "cannot read"),
        ("gone.prototxt", "cannot read"),
        (". --format html", "one file"),
        ("0.prototxt --format html", "one file"),
        ("-o ./0.prototxt", "would replace it"),
    ],
)
def test_bad_usage(run, flags, expected):
    with pytest.raises(InputError, match=expected):
        run(FINE, flags=flags)


def test_a_prototxt_needs_no_numpy_and_imports_no_python_layer(tmp_path):
    (tmp_path / "trap.py").write_text("")
    (tmp_path / "n").write_text(FINE + layer("p", "Python", 'python_param { module: "trap" }'))
    command = [sys.executable, "-X", "importtime", "-m", "caffe_conformance", "check", "n"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    imported = {line.split()[-1] for line in done.stderr.splitlines()}
    assert "caffe_conformance.net.build" in imported
    assert not imported & {"numpy", "trap", "jinja2"}


def test_explain():
    def explained(*arguments):
        return CliRunner().invoke(explain.command, arguments, catch_exceptions=False).stdout

    assert explained("f109") == explained("byte-order-mark")
    assert "codepoint 239" in " ".join(explained("F109").split())
    assert all(code.id in explained() for code in all_codes())
    with pytest.raises(InputError, match="did you mean `smart-quotes`"):
        explained("smartquotes")


def test_codes_are_unique():
    codes = all_codes()
    assert len({code.id for code in codes}) == len({code.name for code in codes}) == len(codes)


def test_a_caffemodel_beside_a_net_is_loaded_into_it(run, checkout):
    folder = checkout / "examples/lenet"
    lenet, weights = (folder / "lenet.prototxt").read_text(), folder / "lenet.caffemodel"
    flags = f"{weights} --data-shape mnist=1,28,28"
    status, text = run(lenet.replace("num_output: 500", "num_output: 400"), flags=flags)
    assert (status, "W101" in text) == (1, True)
    assert (run(lenet, flags=flags)[0], run(flags=str(weights))[0]) == (0, 0)


def test_explain_quotes_a_clause_beside_a_finding():
    printed = CliRunner().invoke(explain.command, ["acc-ties", "W110"]).output
    assert re.findall(r"^(W110|ACC-TIES) ", printed, re.MULTILINE) == ["W110", "ACC-TIES"]
    assert "higher" in printed
