"""The text reader takes what Caffe's parser takes, and says where and why for the rest."""

import math

import pytest
from google.protobuf import text_format

from caffe_conformance.files.prototxt import (
    MOST_BLOCKS,
    MOST_VALUES,
    format_net,
    parse_net,
    read_prototxt,
)
from caffe_conformance.files.prototxt.parser import MOST_FAULTS, parse_text
from caffe_conformance.files.schema import message_class
from caffe_conformance.spec.contract import Rejected, ShapesRequest
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, DIALECTS
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import Span
from tests.files.support import checked, codes, input_layer, layer, serious, words

# Fields of a layer, each with the same thing written plainly.
TAKEN = {
    "relu_param: { negative_slope: .5 }": "relu_param { negative_slope: 0.5 }",
    "relu_param < negative_slope: 1.f >": "relu_param { negative_slope: 1 }",
    "relu_param { negative_slope: - 2E-1F };": "relu_param { negative_slope: -0.2 }",
    "relu_param { negative_slope: -Infinity, }": "relu_param { negative_slope: -inf }",
    "relu_param { negative_slope: 1e400 }": "relu_param { negative_slope: inf }",
    "relu_param { engine: 1 }": "relu_param { engine: CAFFE }",
    "tile_param { tiles: 0x1F axis: -010 }": "tile_param { tiles: 31 axis: -8 }",
    "argmax_param { top_k: 0xffffffff }": "argmax_param { top_k: 4294967295 }",
    "crop_param { offset: [1, 2] offset: [] offset: 3 }": "crop_param { offset: [1, 2, 3] }",
    "exclude [{ stage: 'a' }, < stage: 'b' >]": 'exclude { stage: "a" } exclude { stage: "b" }',
    "exclude { stage: 'a' \"b\" # c\n 'd' }": 'exclude { stage: "abd" }',
    r'exclude { stage: "\x41\101\u00e9\?\"#" }': 'exclude { stage: "AAé?\\"#" }',
    r'exclude { stage: "\ud83d\ude00" }': 'exclude { stage: "😀" }',
    "propagate_down: t\r\n\v\f": "propagate_down: true",
    "propagate_down: False": "propagate_down: false",
    "propagate_down: 01": "propagate_down: true",
}
REFUSED = {
    "relu_param { negative_slope: +1 }": "F101",
    "relu_param { negative_slope 1 }": "F101",
    "relu_param { negative_slope = 1 }": "F101",
    "relu_param { negative_slope: }": "F101",
    "relu_param { >": "F101",
    "relu_param {};;": "F101",
    "crop_param { offset: [1, 2,] }": "F101",
    "crop_param { offset: [1 2] }": "F101",
    'exclude { stage: "a\nb" }': "F101",
    "// why\n": "F101",
    "/* why */": "F101",
    "relu_param {": "F102",
    "}": "F102",
    "ReLU_param {}": "F103",
    "swish_param {}": "F104",
    "relu_param { engine: MKLDNN }": "F104",
    "relu_param { engine: 7 }": "F105",
    'relu_param { engine: "CAFFE" }': "F105",
    "relu_param { negative_slope: 0x1 }": "F105",
    "relu_param { negative_slope: 01 }": "F105",
    "relu_param { negative_slope: 1_0 }": "F105",
    "relu_param { negative_slope: inff }": "F105",
    "relu_param { negative_slope: [1] }": "F105",
    "relu_param: [{}]": "F105",
    "tile_param { tiles: 2.0 }": "F105",
    "tile_param { tiles: 1e3 }": "F105",
    "tile_param { tiles: 08 }": "F105",
    "argmax_param { top_k: -0 }": "F105",
    "argmax_param { top_k: 4294967296 }": "F105",
    "tile_param { axis: 2147483648 }": "F105",
    "propagate_down: TRUE": "F105",
    "propagate_down: 2": "F105",
    "exclude { stage: a }": "F105",
    "relu_param {} relu_param {}": "F106",
    "phase: TEST phase: TEST": "F106",
    r'exclude { stage: "C:\data" }': "F108",
    "\ufeff": "F109",
    "exclude { stage: \u201ca\u201d }": "F110",
    "\xa0\xa0": "F111",
}


def net_with(fields):
    return input_layer(1, 2) + layer("act", "ReLU", fields)


def by_protobuf(text, name="NetParameter", dialect=CAFFE_1_0):
    return text_format.Parse(text, message_class(name, dialect)())


@pytest.mark.parametrize(("odd", "plain"), TAKEN.items())
def test_odd_forms_mean_the_same_as_plain_ones(odd, plain):
    parsed = parse_text(net_with(odd), "NetParameter", CAFFE_1_0)
    assert parsed.findings == ()
    assert parsed.message == by_protobuf(net_with(plain))


@pytest.mark.parametrize(("fields", "code"), REFUSED.items())
def test_each_refusal_is_one_finding(tmp_path, fields, code):
    check = checked(tmp_path, net_with(fields))
    assert (check.ok, codes(check)) == (False, [code])
    assert serious(check)[0].span.line == 2


def test_real_caffe_takes_and_refuses_the_same_forms(caffe):
    for fields in TAKEN:
        assert len(caffe.shapes(ShapesRequest(prototxt=net_with(fields)))) == 2, fields
    for fields in REFUSED:
        with pytest.raises(Rejected, match="Failed to parse"):
            caffe.shapes(ShapesRequest(prototxt=net_with(fields)))


@pytest.mark.filterwarnings("ignore:invalid escape sequence")
def test_the_corpus_reads_as_protobuf_reads_it(recordings):
    paths = sorted(recordings.rglob("*.prototxt"))
    assert len(paths) > 300
    for path in paths:
        text = read_prototxt(path)
        name = "SolverParameter" if path.parent.name == "solvers" else "NetParameter"
        for dialect in DIALECTS.values():
            ours = parse_text(text, name, dialect)
            try:
                theirs = by_protobuf(text, name, dialect)
            except text_format.ParseError:
                assert ours.findings, path
                continue
            # Python's parser keeps an unknown escape, which C++'s refuses.
            if [found.code.id for found in ours.findings] != ["F108"]:
                assert (ours.findings, ours.message) == ((), theirs), path
            break


def test_positions():
    text = 'name: "é"\r\nlayer {\r\n\tbottom: "a" bottom: ["b"]\r\n  crop_param { axis: -1 }\r\n}'
    (found,) = parse_net(text, CAFFE_1_0).layers
    assert found.span == Span(2, 1, len("layer {"))
    assert dict(found.field_spans) == {
        "bottom[0]": Span(3, 2, len('bottom: "a"')),
        "bottom[1]": Span(3, 23, len('"b"')),
        "crop_param": Span(4, 3, len("crop_param {")),
        "crop_param.axis": Span(4, 16, len("axis: -1")),
    }
    assert found.span_of("crop_param.offset") == found.span_of("crop_param")


def test_reading_goes_on_past_unknown_fields():
    text = 'layer { zoom_param { a { b: [1, "}"] } } name: "up" lrn_param { alfa: -1 beta: 2 } }'
    source = parse_net(text + 'layer { name: "next" }', CAFFE_1_0)
    assert [found.layer for found in source.findings] == ["up", "up"]
    assert source.layers[0].unparsed_fields == ("zoom_param", "lrn_param.alfa")
    assert source.layers[0].message.lrn_param.beta == 2
    assert source.layers[1].message.name == "next"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("permute_param {}", "`--dialect ssd`"),
        ("batch_norm_param { scale_bias: true }", "nvcaffe"),
        ("pooling_param { ceil_mode: false }", "`round_mode: FLOOR`"),
        ("pooling_param { kernal_size: 2 }", "did you mean `kernel_size`?"),
        ("conv_param {}", "did you mean `convolution_param`?"),
        ("gn_norm_param {}", "no known fork has it"),
        ("pooling_param { pool: AVERAGE }", "did you mean `AVE`?"),
        ("lr_mult: 1", "inside `param { ... }`"),
        ("relu_param { loss_weight: 1 }", "outside `relu_param`"),
        ("blobs_lr: 1", "`param { lr_mult: 1 }`"),
        ('tile_param { tiles: "2" }', "remove the quotes"),
        ("input_param { shape: [1, 2] }", "one `dim` for each axis"),
        ('name: "b" type: "TanH" bottom: "act"', "two layers were run together"),
    ],
)
def test_one_hint_names_the_likely_cause(tmp_path, fields, expected):
    (finding,) = serious(checked(tmp_path, net_with(fields)))
    assert expected in words(finding)


def test_a_missing_brace_is_blamed_on_its_block(tmp_path):
    text = input_layer(1, 2) + 'layer { name: "a" type: "ReLU"\n\n' + layer("b", "ReLU")
    (finding,) = checked(tmp_path, text).findings
    assert (finding.code.id, finding.span.line, finding.layer) == ("F102", 2, "a")
    assert "on line 4" in finding.message


def test_required_fields():
    (finding,) = parse_net("layer { clip_param { min: 0 } }", CAFFE_MASTER).findings
    assert (finding.code.id, finding.message) == (
        "F107",
        "`clip_param` lacks `max`, which it requires",
    )


def test_stray_characters_are_reported_once_and_the_net_is_still_shown(tmp_path):
    text = "\ufeff" + net_with("").replace(" ", "\xa0").replace('"x"', "\u201cx\u201d")
    check = checked(tmp_path, text)
    assert codes(check) == ["F109", "F111", "F110"]
    assert check.net.layers[1].top_shapes == ((1, 2),)


def test_bytes_that_are_not_utf8_are_fine_in_comments_and_names(tmp_path):
    text = b"# caf\xe9\n" + net_with("").encode().replace(b"act", b"\xe9")
    check = checked(tmp_path, text)
    assert check.ok
    assert check.net.outputs == ("\\xe9",)


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (b"\n\n<!DOCTYPE html>\n<html>", "web page"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"404: Not Found", "error message"),
        (b'{"payload": {}}', "JSON"),
        (b"{\\rtf1\\ansi", "rich text"),
        (net_with("").encode("utf-16"), "UTF-16"),
        (net_with("").encode("utf-16-le"), "UTF-16"),
        (b"\x1f\x8b\x08\x00", "archive"),
        (b"\n\x05LeNet\xa2\x06\x12\n\x01a\x12\x04", "binary"),
    ],
)
def test_other_kinds_of_file_are_named(tmp_path, data, what):
    check = checked(tmp_path, data)
    assert (check.ok, codes(check)) == (False, ["F112"])
    assert what in check.findings[0].message


@pytest.mark.parametrize(("depth", "expected"), [(100, ["F103"]), (101, ["F103", "F101"])])
def test_the_limit_of_nesting(depth, expected):
    assert codes(parse_net("a {" * depth + "}" * depth + input_layer(1), CAFFE_1_0)) == expected


@pytest.mark.parametrize(("piece", "times"), [("layer{}", MOST_BLOCKS), ("input:''", MOST_VALUES)])
def test_the_limits_of_size(tmp_path, piece, times):
    with pytest.raises(InputError, match=f"limit of {times:,}"):
        checked(tmp_path, piece * (times + 1))


def test_reading_stops_at_the_limit_of_faults():
    source = parse_net("extra: 1\n" * (MOST_FAULTS + 5), CAFFE_1_0)
    assert len(source.findings) == MOST_FAULTS


def test_a_formatted_net_reads_back():
    message = parse_net(net_with("loss_weight: nan exclude { stage: 'é\\n' }"), CAFFE_1_0).message
    again = parse_net(format_net(message), CAFFE_1_0).layers[1].message
    assert math.isnan(again.loss_weight[0])
    assert again.exclude[0].stage == ["é\n"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ["F118"]),
        (net_with(r'transform_param { mean_file: "a\train" }'), ["F120"]),
        ('# nothing yet\nname: "n"', ["F118"]),
        ((input_layer(1) + "# act\n" + layer("act", "ReLU")).replace("\n", "\r"), ["F119"]),
        (('name: "#"\n' + net_with("")).replace("\n", "\r"), []),
        (("# net\n" + net_with("")).replace("\n", "\r\r\n"), []),
    ],
)
def test_files_that_load_with_less_than_they_seem_to_hold(tmp_path, text, expected):
    check = checked(tmp_path, text)
    assert (check.ok, [code for code in codes(check) if code[0] == "F"]) == (True, expected)
