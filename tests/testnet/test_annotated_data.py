"""The SSD fork's data layer, and a test net that ends in DetectionEvaluate."""

from pathlib import Path

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.files.data.voc_set import VocSet, find_voc_files
from tests.testnet.detectors import DETECTION_CASES, AnnotatedDatum, annotated, write
from tests.testnet.sets import Datum, datum, pixels, write_database

CASES = DETECTION_CASES["tops"]
FACES = Path(__file__).parents[2] / "examples/faces"
LAYER = """layer {{ name: "set" type: "AnnotatedData" top: "data" top: "label"
  data_param {{ source: "set" backend: LMDB batch_size: {} }} transform_param {{ {} }} {} }}
"""
EVALUATE = """layer { name: "eval" type: "DetectionEvaluate" top: "eval"
  bottom: "detection_out" bottom: "label"
  detection_evaluate_param { num_classes: 2 name_size_file: "sizes.txt" } }"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def net(records, transform="", more=""):
    write_database("set", records)
    return write("net.prototxt", LAYER.format(len(records), transform, more))


@pytest.mark.parametrize("name", CASES)
def test_the_cases(run, name):
    case = CASES[name]
    records = [annotated(np.uint8(each["picture"]), each["objects"]) for each in case["records"]]
    outputs = run(net(records, case.get("transform", ""), case.get("settings", "")))["outputs"]
    assert outputs == {"data": case["data"], "label": np.ravel(case["label"]).tolist()}


def test_records_without_a_type_give_their_labels(run):
    stored = datum(np.uint8([[[5]]]), 3).SerializeToString()
    record = AnnotatedDatum()
    record.datum.ParseFromString(stored)
    assert run(net([record]))["outputs"] == {"data": [5], "label": [3]}


def test_the_empty_sampler_of_the_forks_scripts_stores_each_picture_as_a_jpeg_again(run):
    cv2, picture = pytest.importorskip("cv2"), pixels(0, 8, 8, 3)
    printed = run(net([annotated(picture, [])], more="annotated_data_param { batch_sampler {} }"))
    again = cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1], -1)
    assert printed["outputs"]["data"] == again.transpose(2, 0, 1).ravel().tolist()
    assert (again != picture).any()


def test_check_reads_the_shape_of_a_record():
    path = net([annotated(pixels(0, 8, 12, 3), [])])
    assert cc.check_net(path, dialect="ssd").to_dict()["layers"][0]["top_shapes"][0] == [
        1,
        3,
        8,
        12,
    ]
    assert cc.check_net(path, dialect="caffe-1.0").ok is False


def test_one_pad_value_fills_every_channel(run):
    resize = "height: 2 width: 1 resize_mode: FIT_LARGE_SIZE_AND_PAD pad_value: 9"
    printed = run(net([annotated(np.uint8([[[1, 2, 3]]]), [])], f"resize_param {{ {resize} }}"))
    assert printed["outputs"]["data"] == [1, 9, 2, 9, 3, 9]


def test_several_interpolations_are_random_in_caffe(run):
    resize = "resize_param { height: 1 width: 4 interp_mode: NEAREST interp_mode: CUBIC }"
    document = run(net([annotated(np.uint8([[0, 100]]), [])], resize))
    assert document["outputs"]["data"] == [0, 0, 100, 100]
    assert [each["code"] for each in document["warnings"]] == ["random-interpolation"]


def test_what_cannot_be_read_is_named(run):
    raw = AnnotatedDatum(type="BBOX", datum={"channels": 1, "height": 1, "width": 1, "data": b"a"})
    with pytest.raises(cc.InputError, match=r"record 0 .*resizes only encoded records"):
        run(net([raw], "resize_param { height: 2 width: 2 }"))
    with pytest.raises(cc.InputError, match="it is no AnnotatedDatum"):
        run(net([Datum(channels=1, height=1, width=1, data=b"a")]))
    with pytest.raises(cc.Unsupported, match="batch_sampler` that crops is not applied"):
        run(
            net([raw], more="annotated_data_param { batch_sampler { sampler { min_scale: 0.3 } } }")
        )


def test_forward_resizes_a_picture_as_the_layer_does_whatever_size_is_stored():
    picture = pixels(0, 8, 12, 3)
    record = annotated(picture, [])
    model = cc.Model(net([record], "resize_param { height: 4 width: 4 }"))
    given = {"data": write("one.png", record.datum.data), "label": np.zeros((1, 1, 1, 8))}
    assert model.forward(given)["data"].ravel().tolist() == model.test()["outputs"]["data"]


def test_a_test_net_and_its_deploy_net_give_one_figure(run, face_set):
    """Five pictures in batches of 2, so that the solver counts the first picture twice."""
    pairs = find_voc_files(face_set, None, None).pairs[:5]
    samples = list(VocSet(pairs, {"face": 1}, colour=True).samples())
    images = (sample.values[0].transpose(1, 2, 0) for sample in samples)
    objects = (np.delete(sample.objects, 1, axis=1).tolist() for sample in samples)
    boxes = ([(int(label), *box) for label, *box in own] for own in objects)
    write_database("set", map(annotated, images, boxes))
    body = (FACES / "deploy.prototxt").read_text().split("}\n}\n", 1)[1]
    transform = "mean_value: 128 resize_param { height: 96 width: 96 }"
    names = "annotated_data_param { label_map_file: 'map.prototxt' }"
    write("net.prototxt", LAYER.format(2, transform, names) + body + EVALUATE)
    write("map.prototxt", 'item { name: "/m/1" label: 1 display_name: "face" }')
    write("sizes.txt", "name 96 96\n" * 5)
    write("list.txt", "".join(f"{Path(pair.picture).stem}\n" for pair in pairs))
    weights = "--weights", FACES / "faces.caffemodel"
    tested = run("net.prototxt", *weights, "--against", "reference")
    pictures = "--source", "list.txt", "--root-folder", face_set, "--mean", 128
    deployed = run(FACES / "deploy.prototxt", *weights, *pictures)["detection"]
    assert deployed["map"] > 0.9
    assert tested["detection"]["exact"] == deployed["exact"] == tested["port"]["detection"]
    assert tested["detection"]["class_names"] == {"1": "face"}
    twice = len(samples[0].objects) + deployed["counts"]["1"]["objects"]
    assert (
        tested["detection"]["counts"]["1"]["objects"] == twice > deployed["counts"]["1"]["objects"]
    )
