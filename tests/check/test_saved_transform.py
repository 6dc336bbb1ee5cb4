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
