"""The dialect `auto`, and the `--dialect` that `check` advises."""

import json
import re

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.check.auto import Choice, choose_dialect
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.net import auto
from caffe_conformance.spec.dialects import CAFFE_1_0, SSD
from caffe_conformance.spec.options import NetOptions
from tests.dialects.support import IMAGE, NEAREST, ROIS, checked, found, saved
from tests.shapes.writing import conv, given, layer, pool

PERMUTE = layer("Permute", "x > turned", "permute_param { order: [0, 2, 3, 1] }")
UNPOOL = pool("x > small mask", "kernel_size: 2 stride: 2") + layer("Upsample", "small mask > up")
BN = layer("BN", "x > y")
CHOICES = {
    "stock": (layer("ReLU", "x > y"), "caffe-1.0"),
    "a type of master": (layer("Swish", "x > y"), "caffe-master"),
    "a field of master": (pool("x > y", "kernel_size: 2 round_mode: FLOOR"), "caffe-master"),
    "a rule of master": (
        given("v", 1, 1, 3, 3, 3)
        + conv("v > y", "num_output: 1 kernel_size: 1 weight_filler { type: 'xavier' }"),
        "caffe-master",
    ),
    "SSD": (PERMUTE, "ssd"),
    "a base and an extension": (PERMUTE + NEAREST, "ssd+yolo"),
    "a field alone": (pool("x > y", "kernel_size: 2 ceil_mode: false"), "caffe-1.0+ceil-mode"),
    "a block that Intel has too": (ROIS, "caffe-1.0+fast-rcnn"),
    "rivals that agree": (NEAREST, "caffe-1.0+yolo"),
    "two bottoms": (UNPOOL, "caffe-1.0+segnet"),
    "SegNet's fields with one bottom": (
        layer("Upsample", "x > y", "upsample_param { upsample_h: 12 upsample_w: 12 }"),
        "caffe-1.0+pytorch2caffe",
    ),
    "a rival that only one size fits": (
        layer("Upsample", "x > up") + given("z", 1, 4, 12, 12) + layer("Eltwise", "up z > y"),
        "caffe-1.0+pytorch2caffe",
    ),
    "BN by its field": (
        layer("BN", "x > y", "bn_param { bn_mode: INFERENCE }"),
        "caffe-1.0+segnet",
    ),
    "BN by its `param` entries": (layer("BN", "x > y", "param {} " * 4), "caffe-1.0+pspnet"),
    "BN by its neighbour": (BN + UNPOOL, "caffe-1.0+segnet"),
    "two forks": (
        layer("BN", "x > y", "bn_param { frozen: true }")
        + layer("Interp", "y > z", "interp_param { zoom_factor: 2 }"),
        "caffe-1.0+deeplab+pspnet",
    ),
    "a loss of four bottoms": (layer("SmoothL1Loss", "x x x x > y"), "caffe-1.0+fast-rcnn"),
    "that loss beside SSD": (PERMUTE + layer("SmoothL1Loss", "x x x x > y"), "ssd+fast-rcnn"),
    "a loss that two forks compute alike": (layer("SmoothL1Loss", "x x > y"), "ssd"),
    "a loss of two beside SSD": (PERMUTE + layer("SmoothL1Loss", "x x > y"), "ssd"),
    "a loss of two beside ROIs": (ROIS + layer("SmoothL1Loss", "x x > y"), "caffe-1.0+fast-rcnn"),
    "a type of another phase": (layer("Axpy", "x > y", "include { phase: TRAIN }"), "caffe-1.0"),
}


@pytest.mark.parametrize(("layers", "dialect"), CHOICES.values(), ids=CHOICES)
def test_auto_finds_the_least_dialect_that_loads_the_net(tmp_path, layers, dialect):
    document = checked(tmp_path, IMAGE + layers, dialect="auto")
    assert (document["dialect"], document["ok"]) == (dialect, True)


@pytest.mark.parametrize(("layers", "dialect"), CHOICES.values(), ids=CHOICES)
def test_check_keeps_its_default_and_names_the_whole_dialect(tmp_path, layers, dialect):
    net, _ = saved(tmp_path, IMAGE + layers)
    errors = found(cc.check_net(net).to_dict())
    advised = [re.findall(r"`--dialect (\S+)`", error)[:1] for error in errors]
    assert advised == [[dialect]] * len(errors)
    assert bool(errors) == (dialect != "caffe-1.0")


@pytest.mark.parametrize(
    ("layers", "rivals"),
    [
        (BN, {"caffe-1.0+pspnet", "caffe-1.0+segnet"}),
        (layer("Upsample", "x > y"), {"caffe-1.0+yolo", "caffe-1.0+pytorch2caffe"}),
    ],
)
def test_rivals_that_would_differ_are_named(tmp_path, layers, rivals):
    with pytest.raises(cc.InputError, match="different results at `y`") as raised:
        checked(tmp_path, IMAGE + layers, dialect="auto")
    assert set(re.findall(r'`dialect="(\S+)"`', raised.value.hint)) == rivals


@pytest.mark.parametrize(("blobs", "dialect"), [(2, "caffe-1.0+segnet"), (4, "caffe-1.0+pspnet")])
def test_the_weights_settle_between_rivals(tmp_path, blobs, dialect):
    weights = {"y": [np.ones((1, 4, 1, 1))] * blobs}
    assert checked(tmp_path, IMAGE + BN, weights, "auto")["dialect"] == dialect
    (error,) = found(checked(tmp_path, IMAGE + BN, weights))
    assert re.findall(r"`--dialect (\S+)`", error) == [dialect]


def test_a_named_extension_is_kept(tmp_path):
    document = checked(tmp_path, IMAGE + BN + PERMUTE, dialect="auto+segnet")
    assert document["dialect"] == "ssd+segnet"


def test_a_net_that_nothing_loads_shows_its_own_fault(tmp_path):
    document = checked(tmp_path, IMAGE + NEAREST + layer("Eltwise", "x up > y"), dialect="auto")
    assert [error[:4] for error in found(document)] == ["S106"]
    assert document["dialect"] == "caffe-1.0+yolo"


def test_a_solver_takes_the_dialect_of_its_net(tmp_path):
    net, _ = saved(tmp_path, IMAGE + NEAREST)
    solver, _ = saved(tmp_path, f'net: "{net}" base_lr: 1 lr_policy: "fixed"', name="solver")
    assert cc.check_net(solver, dialect="auto").to_dict()["dialect"] == "caffe-1.0+yolo"


def test_a_caffemodel_alone_gets_the_base_that_has_its_types(tmp_path):
    stored = parse_net(IMAGE + PERMUTE, SSD).message.SerializeToString()
    document = cc.check_net(saved(tmp_path, "", stored)[1], dialect="auto").to_dict()
    assert (document["dialect"], document["ok"]) == ("ssd", True)


def test_forward_says_what_it_chose_and_why(tmp_path, cli):
    output = tmp_path / "blobs.npz"
    done = cli("forward", saved(tmp_path, IMAGE + PERMUTE + NEAREST)[0], "-o", output)
    assert done.returncode == 0, done.stderr
    assert "ssd+yolo: the net takes `Permute` from ssd; `Upsample` from yolo" in done.stderr
    assert "dialect" not in cli("forward", saved(tmp_path, IMAGE)[0], "-o", output).stderr
    asked = cli("forward", saved(tmp_path, IMAGE + BN)[0], "-o", output)
    assert (asked.returncode, "--dialect caffe-1.0+segnet" in asked.stderr) == (2, True)


def test_a_second_batch_does_not_search_again(tmp_path, monkeypatch):
    net, _ = saved(tmp_path, IMAGE + NEAREST)
    cc.forward(net, None, {"x": np.ones((1, 4, 6, 6))}, dialect="auto")
    monkeypatch.delattr(auto, "parse_net")
    assert cc.forward(net, None, {"x": np.zeros((1, 4, 6, 6))}, dialect="auto")["up"].max() == 0


def test_public_nets_that_caffe_1_0_loads_get_that_dialect(recordings):
    loaded = 0
    for expected in sorted((recordings / "public-nets/expected").glob("*.TEST.json"))[::4]:
        net = recordings / "public-nets/nets" / expected.name.replace("TEST.json", "prototxt")
        if net.exists() and json.loads(expected.read_text())["ok"]:
            assert choose_dialect("auto", net, None, NetOptions(CAFFE_1_0)) == Choice(CAFFE_1_0)
            loaded += 1
    assert loaded > 10
