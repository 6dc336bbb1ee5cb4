"""Knowing less must never produce a wrong size, a false refusal or a crash."""

import random

import pytest

from caffe_conformance.check.lint import lint
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import LAYER_TYPES
from caffe_conformance.net.layers.shape_rule import Shapes
from caffe_conformance.net.layers.sizes import shapes_differ
from caffe_conformance.spec.dialects import CAFFE_1_0, DIALECTS
from caffe_conformance.spec.options import NetOptions
from tests.generated import SEEDS, shapes_request


def forgetful_rules(rng):
    def forget(shape):
        return None if rng.random() < 0.2 else tuple(rng.choice([size, None]) for size in shape)

    def vague_input(layer):
        return Shapes(tuple(map(forget, LAYER_TYPES["Input"].rule(layer).tops)))

    return {"Input": vague_input}


@pytest.fixture(scope="module")
def nets():
    requests = map(shapes_request, range(SEEDS * 6))
    return [request.prototxt for request in requests if not request.data_shapes]


def test_partly_known_inputs_give_only_true_sizes(nets):
    rng, options = random.Random(0), NetOptions(CAFFE_1_0)
    compared = 0
    for prototxt in nets:
        source = parse_net(prototxt, CAFFE_1_0)
        exact = lint(build_net(source, options), source)
        vague = lint(build_net(source, options, forgetful_rules(rng)), source)
        if not exact.ok:
            continue
        compared += 1
        assert vague.ok is not False, (prototxt, vague.findings[0].message)
        for known, guessed in zip(exact.layers, vague.layers, strict=True):
            assert not any(map(shapes_differ, known.top_shapes, guessed.top_shapes)), prototxt
            params = guessed.param_shapes or ()
            assert not any(map(shapes_differ, known.param_shapes, params)), prototxt
    assert compared >= len(nets) // 3 > 10


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_a_damaged_net_gets_findings_that_point_into_its_text(nets, dialect):
    rng = random.Random(1)
    for prototxt in nets:
        words = prototxt.split(" ")
        fields = [index for index, word in enumerate(words) if word.endswith(":")]
        index = rng.choice(fields)
        if rng.random() < 0.5:
            words[index] = f"x{words[index]}"
        else:
            words[index + 1] = rng.choice(["4294967295", "2147483647", "-1", '"l0_in"', "65536"])
        source = parse_net(" ".join(words), dialect)
        net = lint(build_net(source, NetOptions(dialect)), source)
        assert net.ok is not None or '"Python"' in prototxt
        assert all(finding.span and finding.help for finding in net.findings), " ".join(words)
