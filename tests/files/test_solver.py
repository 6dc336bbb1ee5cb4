import subprocess

import pytest

from caffe_conformance.check import check_net
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from tests.files.support import checked, codes, input_layer, layer, serious, words

NET = input_layer(64, 2) + layer("act", "ReLU")
NET += layer("late", "TanH", 'include { phase: TEST stage: "late" }', "act")
INLINE = f"net_param {{ {NET} }}\n"
TESTED = INLINE + "test_interval: 5\n"
SOLVERS = {
    INLINE: [],
    TESTED + "test_iter: [1, 2]": [],
    f"train_net_param {{ {NET} }} test_net_param {{ {NET} }} test_iter: 1 test_interval: 1": [],
    "base_lr: 1": ["V101"],
    INLINE + "train_net_param {}": ["V101"],
    "train_net_param {} test_iter: 1 test_interval: 1": ["V103"],
    TESTED + "test_net_param {}": ["V103"],
    TESTED + "test_iter: [1, 2] test_state {}": ["V103"],
    INLINE + "test_iter: 1": ["V103"],
    INLINE + 'type: "adam"': ["V104"],
    INLINE + 'type: "Adam" solver_type: ADAM': ["V104"],
    INLINE + "solver_type: ADAGRAD momentum: 0.9": ["V104"],
    INLINE + 'type: "RMSProp" rms_decay: 1': ["V104"],
    INLINE + "average_loss: 0": ["V104"],
    INLINE + "snapshot: 10": ["V104"],
    INLINE + "max_iter: 10": ["V105"],
    INLINE + 'max_iter: 10 lr_policy: "step"': ["V105"],
    INLINE + 'max_iter: 10 lr_policy: "Fixed"': ["V105"],
    INLINE + "max_iter: 1e4": ["F105"],
    'net_param { layers { name: "a" type: RELU bottom: "nowhere" } }': ["V108"],
}
LOAD_EACH = """
import os, sys, caffe
for path in sys.argv[1:]:
    if not os.fork():
        caffe.get_solver(path)
        os._exit(0)
    print(os.wait()[1] == 0, flush=True)
"""


@pytest.mark.parametrize(("text", "expected"), SOLVERS.items(), ids=range(len(SOLVERS)))
def test_settings(tmp_path, text, expected):
    assert [code for code in codes(checked(tmp_path, text)) if code[0] in "FV"] == expected


def test_real_caffe_loads_the_same_solvers(tmp_path, caffe_python):
    paths = [tmp_path / str(index) for index in range(len(SOLVERS))]
    for path, text in zip(paths, SOLVERS, strict=True):
        path.write_text(text)
    command = [caffe_python, "-c", LOAD_EACH, *paths]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.split() == [str(checked(tmp_path, text).ok) for text in SOLVERS]


def test_master_has_a_default_snapshot_prefix(tmp_path):
    assert checked(tmp_path, INLINE + "snapshot: 10", dialect=CAFFE_MASTER).ok


def test_each_test_net_has_its_own_state(tmp_path):
    text = TESTED + 'test_iter: [1, 1] test_state {} test_state { stage: "late" }'
    document = checked(tmp_path, text).to_dict()
    assert [(net["phase"], net["outputs"]) for net in document["nets"]] == [
        ("TRAIN", ["act"]),
        ("TEST", ["act"]),
        ("TEST", ["late"]),
    ]
    assert document["layers"] == document["nets"][1]["layers"]


@pytest.mark.parametrize("written", ["models/a/n.prototxt", "n.prototxt", "/gone/n.prototxt"])
def test_nets_are_found_from_the_solver_and_blamed_in_their_own_file(tmp_path, written):
    folder = tmp_path / "models/a"
    folder.mkdir(parents=True)
    (folder / "n.prototxt").write_text(NET + "extra: 1")
    check = checked(folder, f'net: "{written}" test_iter: 1 test_interval: 1')
    (finding,) = serious(check)
    assert (check.ok, finding.path, finding.span.line) == (False, str(folder / "n.prototxt"), 4)


@pytest.mark.parametrize("written", ["gone.prototxt", "a\\0b", "a" * 5000, ".", ""])
def test_a_missing_net_leaves_the_verdict_open(tmp_path, written):
    check = checked(tmp_path, f'net: "{written}"', data_shapes={"data": (1, 2, 3)})
    assert (check.ok, codes(check)[-1]) == (None, "V102")


@pytest.mark.parametrize(
    ("iterations", "samples", "code", "expected"),
    [
        (100, 10_000, "V106", "misses 3,600 of the 10,000"),
        (157, 10_000, "V107", "repeats 48"),
        (157, 10_000, "V107", "`test_iter: 200` and the test net's `batch_size: 50`"),
        (1, 128, "V106", "set `test_iter: 2`"),
    ],
)
def test_samples_missed_or_repeated(tmp_path, iterations, samples, code, expected):
    (finding,) = serious(checked(tmp_path, f"{TESTED}test_iter: {iterations}", samples=[samples]))
    assert finding.code.id == code
    assert expected in words(finding)


def test_samples_for_each_test_net(tmp_path):
    text = TESTED + "test_iter: [1, 2]"
    assert codes(checked(tmp_path, text, samples=[64, 128])) == []
    for text_, samples in ((text, [1, 2, 3]), (INLINE, [1]), (NET, [1])):
        with pytest.raises(InputError):
            checked(tmp_path, text_, samples=samples)


def test_the_batch_size_is_known_without_the_data(tmp_path):
    net = 'layer { type: "HDF5Data" top: "x" hdf5_data_param { source: "s" batch_size: 7 } }'
    text = f"net_param {{ {net} }} test_iter: 1 test_interval: 1"
    assert codes(checked(tmp_path, text, samples=[14])) == ["V106"]
    scripted = text.replace(net, 'layer { type: "Python" top: "x" }')
    assert "V109" in codes(checked(tmp_path, scripted, samples=[14]))


def test_recorded_solvers_are_not_refused(recordings):
    paths = sorted(recordings.glob("public-nets/solvers/*"))
    assert paths
    for path in paths:
        check = check_net(path, NetOptions(CAFFE_1_0))
        assert check.nets is not None
        assert check.ok is not False, path
