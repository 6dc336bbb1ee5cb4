import subprocess
from pathlib import Path

import pytest

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.prototxt.parser import parse_text
from caffe_conformance.files.schema import schema_of
from caffe_conformance.spec.dialects import CAFFE_1_0, SSD
from tests.files.support import checked, codes, layer, serious

V0 = """input: "x" input_dim: [1, 3, 8, 8]
layers { bottom: "x" top: "p" layer { name: "pad" type: "padding" pad: 2 } }
layers { bottom: "p" top: "c" layer { name: "c" type: "conv" num_output: 4
  kernelsize: 5 biasterm: false blobs_lr: 2 } }
layers { bottom: "c" top: "m" layer { name: "m" type: "pool" kernelsize: 2 stride: 2 pool: AVE } }
layers { top: "d" top: "l" layer { name: "d" type: "window_data" batchsize: 2 cropsize: 3
  det_context_pad: 4 meanfile: "mean" } }
"""
V1 = """layers { name: "d" type: IMAGE_DATA top: "x" top: "l" include { phase: TEST }
  image_data_param { batch_size: 2 crop_size: 3 } }
layers { name: "ip" type: INNER_PRODUCT bottom: "x" top: "ip" param: "w" blobs_lr: 1
  blobs_lr: 2 weight_decay: 0 blob_share_mode: PERMISSIVE inner_product_param { num_output: 3 } }
"""
BATCH_NORM = layer("bn", "BatchNorm", 'param { name: "mean" lr_mult: 1 } param {} param {}')
TWO_INPUTS = 'input: "a" input: "b" input_shape { dim: 1 } input_shape { dim: [2, 3] }'


def as_layer(text):
    return parse_text(text, "LayerParameter", CAFFE_1_0).message


def test_v0_folds_padding_and_keeps_positions():
    _, convolution, pooling, _ = parse_net(V0, CAFFE_1_0).layers
    assert convolution.message == as_layer(
        'name: "c" type: "Convolution" bottom: "x" top: "c" param { lr_mult: 2 } '
        "convolution_param { num_output: 4 bias_term: false pad: 2 kernel_size: 5 }"
    )
    assert convolution.span_of("convolution_param.pad").line == 2
    assert convolution.span_of("convolution_param.kernel_size").line == 4
    assert pooling.message.pooling_param.pool == pooling.message.pooling_param.AVE


def test_v1_merges_lists_and_moves_transforms():
    data, dense = parse_net(V1, CAFFE_1_0).layers
    assert data.message.transform_param.crop_size == 3
    assert not data.message.image_data_param.HasField("crop_size")
    assert data.span_of("transform_param.crop_size").line == 2
    assert (
        dense.message.param
        == as_layer(
            'param { name: "w" share_mode: PERMISSIVE lr_mult: 1 decay_mult: 0 } '
            "param { lr_mult: 2 }"
        ).param
    )
    assert dense.span_of("param[1].lr_mult").line == 4


def test_batch_norm_params_are_frozen_or_dropped():
    params = parse_net(BATCH_NORM, CAFFE_1_0).layers[0].message.param
    assert [(param.name, param.lr_mult) for param in params] == [("mean", 0), ("", 0), ("", 0)]
    assert not parse_net(BATCH_NORM, SSD).layers[0].message.param


def test_inputs_become_the_first_layer(tmp_path):
    check = checked(tmp_path, layer("act", "ReLU", bottom="a") + TWO_INPUTS)
    first = check.net.layers[0]
    assert (first.name, first.tops, first.top_shapes) == ("input", ("a", "b"), ((1,), (2, 3)))
    assert "F117" in [found.code.id for found in check.findings]
    assert check.ok


@pytest.mark.parametrize(
    ("text", "code", "ok"),
    [
        ('input: "x" input_dim: [1, 2, 3]' + layer("act", "ReLU"), "F116", False),
        ('input: "x" input: "y" input_shape { dim: 1 }', "F116", False),
        ('input: "x" input_dim: [1, 2, 3, 4, 5]', "F115", True),
        ('input: "x" input_dim: [1, 2, 3, 4] input_shape { dim: 1 }', "F115", True),
        (V1 + layer("act", "ReLU", bottom="ip"), "F113", False),
        (V1.replace("INNER_PRODUCT", '"InnerProduct"'), "F105", False),
        (
            V0.replace('"conv"', '"convolution"').replace('bottom: "p"', 'bottom: "x"'),
            "F114",
            False,
        ),
        (V0.replace('bottom: "c"', 'bottom: "p"').replace('"pool"', '"relu"'), "F114", False),
        (V0.replace("stride: 2", "stride: 2 group: 2"), "F115", None),
    ],
)
def test_faults_in_old_forms(tmp_path, text, code, ok):
    check = checked(tmp_path, text)
    assert (codes(check)[0], check.ok) == (code, ok)
    assert serious(check)[0].span


def test_caffes_own_upgrade_tool_agrees(tmp_path, caffe_python):
    types = schema_of(CAFFE_1_0).enums["V1LayerParameter.LayerType"]
    every_type = "".join(f"layers {{ type: {name} }}" for name in types)
    tool = Path(caffe_python).with_name("upgrade_net_proto_text")
    for text in (V0, V1, BATCH_NORM + TWO_INPUTS, every_type):
        (tmp_path / "old").write_text(text)
        subprocess.run([tool, "old", "new"], cwd=tmp_path, check=True, capture_output=True)
        theirs = parse_text((tmp_path / "new").read_text(), "NetParameter", CAFFE_1_0).message
        assert [one.message for one in parse_net(text, CAFFE_1_0).layers] == list(theirs.layer)
