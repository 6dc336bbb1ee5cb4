"""The `transform_param` inside a caffemodel."""

import pytest
from google.protobuf import text_format

from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.dialects import CAFFE_1_0

SETTINGS = "scale: 0.5 mirror: true crop_size: 4 mean_value: 104.5"
DATA = 'name: "in" top: "data" data_param { source: "gone" batch_size: 1'


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f'layer {{ type: "Data" {DATA} }} transform_param {{ {SETTINGS} }} }}', SETTINGS),
        (f"layers {{ type: DATA {DATA} }} transform_param {{ {SETTINGS} }} }}", SETTINGS),
        (f"layers {{ type: DATA {DATA} scale: 0.5 }} }}", "scale: 0.5"),
        (f'layer {{ type: "Data" {DATA} }} }}', None),
    ],
)
def test_it_is_shown_without_asking_for_notes(cli, tmp_path, text, shown):
    net = text_format.Parse(text, message_class("NetParameter", CAFFE_1_0)())
    (path := tmp_path / "net.caffemodel").write_bytes(net.SerializeToString())
    said = " ".join(cli("check", path).stdout.split())
    assert ("W126" in said) == bool(shown)
    if shown:
        assert f"trained on data that `in` prepared with `transform_param {{ {shown} }}`" in said
        assert "multiply by 0.5" in said


@pytest.mark.parametrize(
    ("first", "is_shown"),
    [
        ('type: "Input" input_param { shape { dim: [1, 1, 4, 4] } }', True),
        (
            'type: "MemoryData" top: "label" transform_param { scale: 0.5 } '
            "memory_data_param { batch_size: 1 channels: 1 height: 4 width: 4 }",
            False,
        ),
    ],
)
def test_it_is_shown_for_the_weights_of_a_deploy_net(cli, tmp_path, first, is_shown):
    bias = 'layer { name: "bias" type: "Bias" bottom: "data" top: "out" %s }'
    text = f'layer {{ type: "Data" {DATA} }} transform_param {{ {SETTINGS} }} }}'
    text += bias % "blobs { shape { dim: 1 } data: 0.3 }"
    net = text_format.Parse(text, message_class("NetParameter", CAFFE_1_0)())
    (tmp_path / "w.caffemodel").write_bytes(net.SerializeToString())
    (tmp_path / "net.prototxt").write_text(f'layer {{ name: "in" top: "data" {first} }}{bias % ""}')
    done = cli("check", "net.prototxt", "--weights", "w.caffemodel", cwd=tmp_path)
    assert done.returncode == 0
    assert (SETTINGS in " ".join(done.stdout.split())) == is_shown
    assert ("--> w.caffemodel" in done.stdout) == is_shown
