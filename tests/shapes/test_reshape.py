"""Reshaping a built net gives what building it at the new sizes gives."""

from dataclasses import replace
from unittest import mock

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.inference.engine.inputs import net_inputs
from caffe_conformance.net import reshape
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import load_dialect
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.options import NetOptions

RESIZINGS = (
    lambda shape: (*(2 * size for size in shape[:1]), *shape[1:]),
    lambda shape: (*shape[:2], *(size + 3 for size in shape[2:])),
    lambda shape: (*shape[:2], *(size // 3 for size in shape[2:])),
    lambda shape: (*shape, 1),
)


def contents(net):
    """Kinds and sources are equal only to themselves, and set-up makes new ones."""
    layers = [
        vars(layer) | {"kind": layer.kind and layer.kind.name, "source": bool(layer.source)}
        for layer in net.layers
    ]
    return vars(net) | {"layers": layers}


def test_the_nets_of_the_cases_are_reshaped_as_they_would_be_built(monkeypatch):
    monkeypatch.setattr(reshape, "build_net", builds := mock.Mock(wraps=build_net))
    tried = 0
    for case in (case for case in load_cases() if case.suite is Suite.LAYERS):
        request = case.request(next(iter(case.expectations)))
        options = NetOptions(load_dialect(request.dialect), request.phase)
        source = parse_net(request.prototxt, options.dialect)
        net = build_net(source, options)
        for resize in RESIZINGS if net.ok else ():
            shapes = {name: resize(shape) for name, shape in net_inputs(net).items()}
            built = build_net(source, replace(options, input_shapes=shapes))
            assert contents(reshape.reshape_net(source, net, shapes)) == contents(built), case.id
            tried += 1
    assert 0 < builds.call_count < tried / 2
