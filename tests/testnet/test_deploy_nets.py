"""Deploy nets with pictures: classifiers, detectors, and their ports."""

import shutil
from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.data.voc import VOC_CLASSES
from tests.testnet.detectors import voc_xml, write
from tests.testnet.sets import pixels, png

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
FACES = Path(__file__).parents[2] / "examples/faces"
# The class is the strongest colour: blue, green or red.
CLASSIFIER = """input: "data" input_dim: [10, 3, 2, 2]
layer { name: "pool" type: "Pooling" bottom: "data" top: "pool"
  pooling_param { pool: AVE global_pooling: true } }
layer { name: "prob" type: "Softmax" bottom: "pool" top: "prob" }
"""
COLOURS = {"blue": (9, 0, 0), "green": (0, 9, 0), "red": (0, 0, 9)}
# It has one box, the left half, whose scores for the labels 0, 1 and 2 are the picture's colours.
DETECTOR = """input: "data" input_dim: [1, 3, 2, 2]
layer { name: "pool" type: "Pooling" bottom: "data" top: "pool"
  pooling_param { global_pooling: true } }
layer { name: "conf" type: "Flatten" bottom: "pool" top: "conf" }
layer { name: "more" type: "Concat" bottom: "conf" bottom: "conf" top: "more" }
layer { name: "four" type: "Slice" bottom: "more" top: "four" top: "rest"
  slice_param { slice_point: 4 } }
layer { name: "loc" type: "Power" bottom: "four" top: "loc" power_param { scale: 0 } }
layer { name: "priors" type: "PriorBox" bottom: "pool" top: "priors"
  prior_box_param { min_size: 10 img_h: 10 img_w: 20 step: 10 } }
layer { name: "out" type: "DetectionOutput" bottom: "loc" bottom: "conf" bottom: "priors" top: "out"
  detection_output_param { num_classes: 3 confidence_threshold: 0.01 } }
"""
LEFT, RIGHT = (0, 0, 10, 10), (10, 0, 20, 10)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def plain(colour):
    return png(np.full((10, 20, 3), colour, np.uint8))


def codes(document):
    return [each["code"] for each in document["warnings"]]


@pytest.fixture
def classifier():
    for name, colour in COLOURS.items():
        write(f"set/{name}/1.png", plain(colour))
    write("set/red/more/really blue.PNG", plain(COLOURS["blue"]))
    write("set/red/Thumbs.db", "")
    write("set/.hidden/1.png", "")
    return cc.Model(write("net.prototxt", CLASSIFIER))


def test_a_folder_for_each_class(classifier):
    document = classifier.test(sources="set")
    assert document["outputs"] == {"accuracy": [0.75]}
    assert codes(document) == ["class-order-assumed"]
    assert classifier.test(sources="set", batch_size=3)["exact"][0]["accuracy"] == 0.75


@pytest.mark.parametrize(
    "names",
    [
        "red\ngreen\nblue\n",
        "\ufeffred\r\ngreen\r\nblue\r\n\r\n",
        "item { label: 2 name: 'blue' } item { label: 0 name: 'x' display_name: 'red' }"
        "item { label: 1 name: 'green' }",
    ],
)
def test_the_list_of_classes_and_the_channel_order_decide_together(classifier, names):
    options = {"sources": "set", "labels": write("names.txt", names)}
    document = classifier.test(**options, channel_order="rgb")
    assert (document["outputs"]["accuracy"], codes(document)) == ([0.75], [])
    assert classifier.test(**options)["outputs"]["accuracy"] == [0.5]


def test_folders_may_be_named_by_number_or_by_a_lines_id(classifier):
    shutil.rmtree("set/blue")
    Path("set/red").rename("set/02")
    Path("set/green").rename("set/1")
    assert classifier.test(sources="set")["exact"][0]["hits"] == 2
    Path("set/02").rename("set/n02")
    names = write("synsets.txt", "n00 blue, navy\n1 green\nn02 red\n")
    assert classifier.test(sources="set", labels=names)["exact"][0]["hits"] == 2


def test_a_list_gets_the_scores_that_forward_gives(classifier):
    write("pictures/a b.png", png(pixels(0, 9, 7, 3)))
    write("pictures/list.txt", "a b.png 1\r\n")
    np.save("mean.npy", pixels(1, 3, 5, 4))
    steps = {"mean": "mean.npy", "scale": 1 / 50, "channel_order": "rgb"}
    classifier.test(sources="pictures/list.txt", save_scores="saved.npz", **steps)
    expected = classifier.forward({"data": "pictures/a b.png"}, **steps)["prob"]
    with np.load("saved.npz") as saved:
        np.testing.assert_array_equal(saved["scores"], expected)


@pytest.mark.parametrize(
    "text",
    ["\ufeffa b1.png 2\r\n\r\n", "a b1.png\t2\n", " a b1.png  2 \n", '"a b1.png",2', "a b1.png;2"],
)
def test_a_deploy_nets_list_need_not_suit_caffes_layer(classifier, text):
    write("a b1.png", png(pixels(0, 9, 7, 3)))
    classifier.test(sources=write("list.txt", text), save_scores="saved.npz")
    with np.load("saved.npz") as saved:
        assert saved["labels"].ravel().tolist() == [2]


def test_a_classifiers_port_is_judged(classifier):
    right = classifier.test(lambda blobs: {"prob": blobs["data"][..., 0, 0]}, sources="set")
    wrong = classifier.test(lambda blobs: {"prob": -blobs["data"][..., 0, 0]}, sources="set")
    assert (right["port"]["ok"], wrong["port"]["ok"]) == (True, False)


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"set/4/1.png": ""}, {}, "has 4 folders, and the net has 3 classes"),
        ({"set/1.png": ""}, {}, "is in no class's folder"),
        ({"n": "blue\ngreen"}, {"labels": "n"}, "names 2 classes, and the net has 3"),
        ({"n": "blue\ngreen\nRed"}, {"labels": "n"}, "`red` has no label"),
        ({"n": "blue\nred\nred"}, {"labels": "n"}, "`green` has no label"),
        ({"l": "set/red/1.png red"}, {"sources": "l"}, "does not end in a whole number"),
        ({"l": "set/red/1.png 3"}, {"sources": "l"}, "do these labels start at 1"),
        ({}, {"sources": ()}, "labelled pictures as sources="),
        ({}, {"ap_version": "11point"}, "needs a net that ends in DetectionEvaluate"),
        ({}, {"annotations": "set"}, "are for a net with a DetectionOutput layer"),
        ({}, {"scores": "data"}, "holds neither a score for each class"),
    ],
)
def test_a_classifiers_mistakes_are_named(classifier, files, options, message):
    for path, text in files.items():
        write(path, text)
    with pytest.raises(cc.InputError, match=message):
        classifier.test(**{"sources": "set", **options})


@pytest.fixture
def detector():
    """Cats: found, a false one, found, and a difficult one that is missed. The dog is found."""
    pictures = {
        "a": ((0, 9, 0), [("cat", *LEFT)]),
        "b": ((0, 8, 5), [("dog", *LEFT)]),
        "c": ((0, 7, 0), [("cat", *LEFT), ("cat", *RIGHT, 1)]),
    }
    for name, (colour, objects) in pictures.items():
        write(f"set/{name}.png", plain(colour))
        write(f"set/{name}.xml", voc_xml(objects))
    write("classes.txt", "cat\ndog\n")
    return cc.Model(write("net.prototxt", DETECTOR))


def per_class(model, **options):
    document = model.test(**{"sources": "set", "labels": "classes.txt", **options})
    return list(document["detection"]["per_class"].values())


EXPECTED = pytest.approx([5 / 6, 1])


def test_pictures_beside_their_xml_files(detector):
    assert per_class(detector) == per_class(detector, batch_size=2) == EXPECTED
    assert per_class(detector, evaluate_difficult=True) == pytest.approx([5 / 9, 1])
    assert per_class(detector, ap_version="11point") == pytest.approx([(6 + 10 / 3) / 11, 1])


def test_boxes_are_measured_in_pixels_with_one_added(detector):
    write("set/b.xml", voc_xml([("dog", 0, 0, 4.6, 10)]))  # 5.6 / 11, where shares give 0.46
    assert per_class(detector) == EXPECTED
    assert per_class(detector, overlap_threshold=0.51)[1] == 0


@pytest.mark.parametrize(
    "names",
    [
        "background\ncat\ndog",
        'item {\n name: "none_of_the_above"\n label: 0\n}\nitem { name: "dog" label: 2 }\n'
        'item { name: "cat" label: 1 display_name: "Katze" }',
    ],
)
def test_the_forms_of_the_class_names(detector, names):
    assert per_class(detector, labels=write("names", names)) == EXPECTED


def test_labelled_pictures_come_before_a_folder_named_images(detector):
    write("set/images/a.png", plain(0))
    assert per_class(detector) == EXPECTED


def test_the_forks_list_may_have_spaces_in_its_paths(detector):
    Path("set").rename("my set")
    write("fork.txt", "".join(f"my set/{n}.png\tmy set/{n}.xml\r\n" for n in "abc"))
    assert per_class(detector, sources="fork.txt") == EXPECTED


def test_the_layouts_of_voc_and_of_the_fork(detector):
    for path in list(Path("set").iterdir()):
        kind = "Annotations" if path.suffix == ".xml" else "JPEGImages"
        write(f"kit/VOC2007/{kind}/{path.name}", path.read_bytes())
    write("kit/VOC2007/ImageSets/Main/test.txt", "a\r\nb\r\n\r\nc\r\n")
    write(
        "fork.txt",
        "".join(f"VOC2007/JPEGImages/{n}.png VOC2007/Annotations/{n}.xml\n" for n in "abc"),
    )
    for source in ("", "/JPEGImages", "/ImageSets/Main/test.txt"):
        assert per_class(detector, sources=f"kit/VOC2007{source}") == EXPECTED
    assert per_class(detector, sources="fork.txt", root_folders="kit") == EXPECTED
    Path("kit/VOC2007/Annotations").rename("elsewhere")
    assert per_class(detector, sources="kit/VOC2007", annotations="elsewhere") == EXPECTED
    write("kit/VOC2007/ImageSets/Main/trainval.txt", "a\n")
    whole = detector.test(sources="kit/VOC2007", annotations="elsewhere", labels="classes.txt")
    assert codes(whole) == ["training-pictures"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.encode("utf-16"),
        lambda text: '<?xml version="1.0" encoding="utf-8"?>\n' + text,
        lambda text: text.replace("<annotation>", '<annotation verified="yes">'),
        lambda text: text.replace(">10<", ">\n 10.0 <").replace(">cat<", "> cat\n<"),
        lambda text: text.replace("<width>20", "<width>0").replace("<height>10", "<height>0"),
        lambda text: text.replace("<difficult>0</difficult>", ""),
        lambda text: text.replace("<difficult>1</difficult>", "<Difficult>True</Difficult>"),
        lambda text: text.replace(">20<", ">40<").replace(">10<", ">20<"),  # labelled when larger
        lambda text: text.replace(
            "<name>", "<part><name>head</name><bndbox><xmin>1</xmin></bndbox></part><name>"
        ),
    ],
)
def test_an_xml_file_as_tools_write_it(detector, change):
    write("set/c.xml", change(Path("set/c.xml").read_text()))
    assert per_class(detector) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "c.xml:1: not well-formed XML"),
        (b"<annotation><path>\xd6\xd0</path></annotation>", "in UTF-8"),
        ('<?xml version="1.0" encoding="gbk"?><annotation/>', "its encoding cannot be read"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><annotation>&b;</annotation>', "it has a DOCTYPE"),
        ("<annotations/>", "where Pascal VOC has <annotation>"),
        ("<annotation>" + " " * 2**22 + "</annotation>", "larger than the limit of 4 MiB"),
        ("<a>" * 50_000 + "</a>" * 50_000, "starts with <a>"),
        (voc_xml([("cat", 0, 0, "1,5", 9)]), "object 1: <xmax> is `1,5`"),
        (voc_xml([("cat", 0, 0, "nan", 9)]), "<xmax> is `nan`"),
        (voc_xml([("cat", 0, 0, 9)]), "no <ymax> in a <bndbox>"),
        (voc_xml([("cat", 0, 0, 0.5, 1)]), "in shares of the picture"),
        (voc_xml([("cat", *LEFT, 2)]), "<difficult> is `2`"),
        (voc_xml([("Cat", *LEFT)]), "`Cat` has no label in classes.txt"),
        (voc_xml([("cat", *LEFT)], 10, 20), "the picture is turned"),
    ],
    ids=range(14),
)
def test_a_bad_xml_file_is_named(detector, text, message):
    write("set/c.xml", text)
    with pytest.raises(cc.InputError, match=message):
        per_class(detector)


def test_doubts_about_a_set_are_warnings(detector):
    Path("set/b.xml").rename("set/z.xml")
    write("set/a.xml", voc_xml([("cat", 10, 0, 0, 10)]))
    write("net.prototxt", DETECTOR.replace("0.01", "0.25"))
    document = cc.Model("net.prototxt").test(sources="set", labels="classes.txt")
    assert codes(document) == [
        *("no-annotation", "no-picture", "empty-box"),
        *("classes-without-objects", "high-confidence-threshold"),
    ]
    assert document["detection"]["counts"]["1"] == {"objects": 1, "found": 1, "detections": 3}


def test_class_names_are_never_guessed(detector):
    with pytest.raises(cc.InputError, match="the net numbers 2 classes"):
        per_class(detector, labels=None)
    with pytest.raises(cc.InputError, match="`cat` has the label 0, which is the net's background"):
        per_class(detector, labels=write("names", "cat\ndog\nbird"))


def test_a_net_of_twenty_classes_has_those_of_voc(detector):
    more = 'layer { name: "all" type: "Tile" bottom: "conf" top: "all" tile_param { tiles: 7 } }\n'
    start, end = DETECTOR.split('layer { name: "out"')
    end = end.replace('"conf"', '"all"').replace("num_classes: 3", "num_classes: 21")
    model = cc.Model(write("net.prototxt", f'{start}{more}layer {{ name: "out"{end}'))
    detection = model.test(sources="set")["detection"]
    assert list(detection["class_names"].values()) == list(VOC_CLASSES)
    assert [detection["counts"][label]["objects"] for label in ("8", "12")] == [2, 1]


def port_of(model, change):
    return lambda blobs: {"out": change(model.forward(blobs)["out"][0, 0].copy())}


@pytest.mark.parametrize(
    ("change", "options", "ok", "drop"),
    [
        (lambda rows: np.vstack([rows[::-1], np.zeros((3, 7))]), {"batch_size": 2}, True, 0),
        (lambda rows: rows[:0], {}, False, 11 / 12),
        (lambda rows: rows * np.nan, {}, False, 11 / 12),
        (lambda rows: rows - np.eye(7)[1], {}, False, 11 / 12),
        (lambda rows: rows + np.array([0, 0, 0, 0.4, 0, 0.4, 0]), {}, False, 11 / 12),
        (lambda rows: rows[rows[:, 2] != 7], {}, None, 1 / 6),
        (lambda rows: rows[rows[:, 2] != 7], {"max_drop": 0.1}, False, 1 / 6),
        (lambda rows: rows[rows[:, 2] != 5], {"max_drop": 0.5}, True, 0.5),
        (lambda rows: rows, {"scale": 0}, None, 0),
    ],
)
def test_a_detectors_port_is_judged(detector, change, options, ok, drop):
    options = {"sources": "set", "labels": "classes.txt", **options}
    port = detector.test(port_of(detector, change), **options)["port"]
    assert (port["ok"], port["drop"]) == (ok, pytest.approx(drop, abs=1e-6))


def test_classes_without_objects_do_not_hide_a_ports_loss(detector):
    write("set/b.xml", voc_xml([]))
    port = port_of(detector, lambda rows: rows[rows[:, 2] != 7])
    verdict = detector.test(port, sources="set", labels="classes.txt", max_drop=0.2)["port"]
    assert (verdict["ok"], verdict["drop"]) == (False, pytest.approx(1 / 3, abs=1e-6))


@pytest.mark.parametrize("static", [False, True])
def test_an_exported_detector_keeps_its_mean(run, face_set, static):
    pytest.importorskip("onnxruntime")
    files = FACES / "deploy.prototxt", FACES / "faces.caffemodel"
    cc.Model(*files).export("faces.onnx", static=static)
    pictures = "--source", face_set, "--mean", 128, "--batch-size", 3
    printed = run(files[0], "--weights", files[1], *pictures, "--against", "faces.onnx")
    assert printed["port"]["detection"] == printed["detection"]["exact"]
    assert (printed["port"]["ok"], printed["port"]["ends_before_detections"]) == (True, static)


def test_a_port_that_ends_early_is_judged_by_its_own_offsets(detector):
    def port(shift):
        return lambda blobs: {
            "loc": np.float32([[shift, 0, shift, 0]]),
            "conf": blobs["data"][..., 0, 0],
        }

    options = {"sources": "set", "labels": "classes.txt"}
    assert [detector.test(port(n), **options)["port"]["ok"] for n in (0, 4)] == [True, False]
    with pytest.raises(cc.InputError, match="does not give `out`, and"):
        detector.test(lambda blobs: {"a": np.ones(1), "b": np.ones(2)}, **options)


@pytest.mark.parametrize("name", ["set/red/2.gif", "set/red/more/IMG_1.HEIC"])
def test_a_picture_that_is_not_read_is_not_left_out(classifier, name):
    write(name, "")
    with pytest.raises(cc.InputError, match="format that is not read"):
        classifier.test(sources="set")


def test_a_list_of_classes_is_not_ignored_beside_an_image_list(classifier):
    listing, names = write("list.txt", "set/red/1.png 2\n"), write("names.txt", "a\nb\nc\n")
    with pytest.raises(cc.InputError, match="gives each picture's class as a number"):
        classifier.test(sources=listing, labels=names)


def test_labels_in_another_order_are_shown_renumbered(classifier):
    lines = "set/blue/1.png 2\nset/green/1.png 1\nset/red/1.png 0\n"
    document = classifier.test(sources=write("list.txt", lines * 30), batch_size=10)
    assert codes(document) == ["label-order-differs"]
    assert document["renumberings"]["prob"]["classes"] == {"0": 2, "2": 0}
    assert "0 to 2, 2 to 0 would raise top-1 accuracy from 0.333333 to 1" in str(document)


def test_labels_from_1_stop_the_run_with_the_figure_so_far(classifier):
    lines = "set/blue/1.png 1\nset/green/1.png 2\n" * 20 + "set/red/1.png 3\n"
    with pytest.raises(cc.InputError, match=r"its label is 3.*start at 1.*from 0 to 1"):
        classifier.test(sources=write("list.txt", lines))
