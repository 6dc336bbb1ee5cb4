"""Pictures as --input, and what `forward` prints and draws."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from caffe_conformance import InputError, to_caffemodel
from caffe_conformance.cli.forward import command
from caffe_conformance.files.overwriting import one_job
from tests.testnet.sets import pixels, png, write_mean

PHOTO = pixels(0, 6, 8, 3)
PLANES = PHOTO.transpose(2, 0, 1).astype(np.float32)
INPUT = "input: 'data' input_dim: [10, 3, 6, 8]\n"
COLOURS = """layer { name: 'mean' type: 'Pooling' bottom: 'data' top: 'mean'
  pooling_param { pool: AVE global_pooling: true } }
layer { name: 'twice' type: 'Power' bottom: 'mean' top: 'twice' power_param { scale: 2 } }"""
# One prior of 4 x 4 pixels at the picture's centre, in which class 1 has a score of 0.9.
DETECTOR = """
layer { name: 'priors' type: 'PriorBox' bottom: 'mean' bottom: 'data' top: 'priors'
  prior_box_param { min_size: 4 } }
layer { name: 'guesses' type: 'DummyData' top: 'moves' top: 'scores' dummy_data_param {
  shape { dim: [1, 4] } shape { dim: [1, 2] }
  data_filler { value: 0 } data_filler { value: 0.9 } } }
layer { name: 'found' type: 'DetectionOutput' bottom: 'moves' bottom: 'scores' bottom: 'priors'
  top: 'found' detection_output_param { num_classes: 2 nms_param { nms_threshold: 0.5 } } }"""


@pytest.fixture
def forward(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("photo.png").write_bytes(png(PHOTO))

    def run(net, *arguments, status=0):
        Path("net.prototxt").write_text(net)
        with one_job():
            done = CliRunner().invoke(command, ["net.prototxt", *arguments], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run


def saved(name="data"):
    with np.load("out.npz") as archive:
        return archive[name] if name else list(archive)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], PLANES),
        (["--mean", "(1, 2, 3)", "--scale", "1/4"], (PLANES - [[[1]], [[2]], [[3]]]) / 4),
        (["--mean", "9,0,0", "--channel-order", "RGB"], PLANES[::-1] - [[[9]], [[0]], [[0]]]),
        (["--mean", "mean.binaryproto"], PLANES / 2),
        (["--mean", "mean.npy", "--input-shape", "data=1,3,2,4"], PLANES[:, 2:4, 2:6] / 2),
    ],
    ids=range(5),
)
def test_preprocessing(forward, options, expected):
    write_mean("mean.binaryproto", PLANES[None] / 2)
    np.save("mean.npy", PLANES / 2)
    forward(INPUT + COLOURS, "--input", "photo.png", "-o", "out.npz", *options)
    np.testing.assert_array_equal(saved(), expected[None])


def test_a_data_layer_supplies_its_own_transform(forward):
    layer = """layer { name: 'set' type: 'ImageData' top: 'data' top: 'label'
      image_data_param { source: 'absent' new_height: 6 new_width: 8 }
      transform_param { crop_size: 2 mean_value: 5 scale: 3 } }"""
    forward(layer + COLOURS, "--input", "photo.png", "-o", "out.npz")
    np.testing.assert_array_equal(saved(), (PLANES[None, :, 2:4, 3:5] - 5) * 3)


def test_a_folder_with_named_classes(forward):
    Path("photos").mkdir()
    for name, colour in {"10.png": (1, 0, 7), "9.PNG": (4, 5, 0)}.items():
        Path("photos", name).write_bytes(png(np.full((30, 20, 3), colour, np.uint8)))
    Path("photos/notes.txt").touch()
    Path("names.txt").write_bytes(b"\xef\xbb\xbfblue\r\ngreen\r\nred\r\n\r\n")
    arguments = "--input", "photos", "--labels", "names.txt", "--top", "1"
    lines = forward(INPUT + COLOURS, *arguments, "-o", "out.npz").stdout.splitlines()
    assert [" ".join(lines[at].split()) for at in (0, 2, 3, 5)] == [
        *("photos/9.PNG", "10.0000 green (class 1)", "photos/10.png", "14.0000 red (class 2)")
    ]
    assert saved().shape == (2, 3, 6, 8)
    Path("names.txt").write_text("background\nblue\ngreen\nred\n")
    with pytest.raises(InputError, match="names 4 classes, and `twice` has 3"):
        forward(INPUT + COLOURS, *arguments)


def test_detections_are_in_the_pictures_own_pixels_and_can_be_drawn(forward):
    cv2 = pytest.importorskip("cv2")
    Path("large.png").write_bytes(png(np.zeros((120, 80, 3), np.uint8)))
    Path("map.prototxt").write_text("item { name: 'x' label: 1 display_name: \"face\" }")
    net = INPUT.replace("10", "1") + COLOURS + DETECTOR
    arguments = net, "--input", "large.png", "--outputs", "found", "--labels", "map.prototxt"
    printed = forward(*arguments, "--draw", "boxes.png", "--format", "json").stdout
    assert json.loads(printed)["outputs"][0]["detections"] == [
        {"label": 1, "name": "face", "score": pytest.approx(0.9), "box": [20, 20, 60, 100]}
    ]
    drawn = cv2.imread("boxes.png")
    assert (drawn[100, 40].tolist(), drawn[60, 40].tolist()) == ([0, 255, 0], [0, 0, 0])
    assert "0 detections" in forward(*arguments, "--threshold", "0.95").stdout
    with pytest.raises(InputError, match="would replace it"):
        forward(*arguments, "--draw", ".")


def test_a_detectors_names_may_leave_the_background_out(forward):
    net = INPUT.replace("10", "1") + COLOURS + DETECTOR
    arguments = net, "--input", "photo.png", "--outputs", "found", "--labels", "names.txt"
    for names in ("face\n", "background\nface\n"):
        Path("names.txt").write_text(names)
        assert "face (class 1)" in forward(*arguments).stdout
    Path("names.txt").write_text("cat\ndog\nface\n")
    with pytest.raises(InputError, match="names 3 classes, and the net has 2 with its background"):
        forward(*arguments)


def test_outputs_and_an_inner_input_cut_the_net(forward):
    unknown = "layer { name: 'odd' type: 'Unheard' bottom: 'twice' top: 'odd' }"
    np.save("mean.npy", np.float32([[[[1]], [[2]], [[6]]]]))
    arguments = INPUT + COLOURS + unknown, "--input", "mean=mean.npy", "--outputs", "twice"
    assert forward(*arguments).stdout == "twice: 1x3x1x1, from 2 to 12, mean 6\n"
    forward(*arguments, "-o", "out.npz")
    assert sorted(saved(None)) == ["mean", "twice"]


def test_the_first_nan_is_located(forward):
    log = "layer { name: 'log' type: 'Log' bottom: 'mean' top: 'log' log_param { shift: -999 } }"
    for inputs in ([], ["--input", "photo.png"]):
        assert "the first NaN arises in `log`" in forward(INPUT + COLOURS + log, *inputs).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--input", "photo.png", "--mean", "1,2"], "there are 2 mean values"),
        (["--input", "broken.jpg"], "broken.jpg: is damaged"),
        (["--input", "data=~no-such-user/a.png"], "cannot read"),
        (["--input", "empty"], "holds no pictures"),
        (["--input", "dta=photo.png"], "did you mean `data`"),
        (["--mean", "5"], "apply to pictures"),
        (["--input", "photo.png", "--draw", "out.png"], "DetectionOutput"),
        (["--input", "photo.png", "--draw", "out.png", "--outputs", "mean"], "among --outputs"),
        (["--input", "photo.png", "-o", "photo.png"], "would replace it"),
    ],
)
def test_bad_input(forward, arguments, message):
    Path("broken.jpg").write_text("<html>")
    Path("empty").mkdir()
    with pytest.raises(InputError, match=message):
        forward(INPUT + COLOURS, *arguments)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--input", "photos"], "cannot read"),
        (["--input", "photo.heic"], "a picture's name ends in"),
        (["--input", "photo.png", "-o", "boxes.png"], "--draw saves a picture"),
    ],
)
def test_a_likely_slip_is_named(forward, arguments, says):
    Path("photo.heic").write_bytes(b"not an array")
    with pytest.raises(InputError) as raised:
        forward(INPUT + COLOURS, "--mean", "128", *arguments)
    assert says in f"{raised.value} {raised.value.hint}"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems store only Unicode names")
def test_json_escapes_a_name_that_is_not_utf_8(forward):
    Path("photo.png").rename("\udce9.png")
    done = forward(INPUT + COLOURS, "--input", "\udce9.png", "--format", "json")
    assert json.loads(done.stdout)["outputs"][0]["picture"] == r"\udce9.png"


CLASSIFIER = """layer { name: 'fc' type: 'InnerProduct' bottom: 'data' top: 'fc'
  inner_product_param { num_output: 2 } }"""


def test_a_picture_is_classified_with_random_weights_only_on_request(forward):
    pytest.importorskip("cv2")
    with pytest.raises(InputError, match="give --weights"):
        forward(INPUT + CLASSIFIER, "--input", "photo.png")
    assert "class" in forward(INPUT + CLASSIFIER, "--input", "photo.png", "--seed", "0").stdout


@pytest.mark.parametrize(
    "stored", [b"<!DOCTYPE html>", to_caffemodel({"fc_old": [np.ones((2, 144)), np.ones(2)]})]
)
def test_a_layer_that_the_weights_leave_at_zero_is_not_run(forward, stored):
    Path("w.caffemodel").write_bytes(stored)
    with pytest.raises(InputError, match="has no weights for `fc`"):
        forward(INPUT + CLASSIFIER, "--weights", "w.caffemodel")


def test_a_mean_for_pixels_up_to_1_is_refused_with_the_right_one(forward):
    with pytest.raises(ValueError, match=r"write --mean 102,127\.5,51"):
        forward(INPUT + COLOURS, "--input", "photo.png", "--mean", "0.4,0.5,0.2")
    forward(INPUT + COLOURS, "--input", "photo.png", "--mean", "0.4,0,104")
