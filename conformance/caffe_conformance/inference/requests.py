"""A request as a loaded net, so that the harness can run a case on the reference."""

from pathlib import Path

from caffe_conformance.check import Check
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.inference.engine.inputs import feed
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.build import build_net
from caffe_conformance.net.requests import options_of
from caffe_conformance.net.weights import LoadedWeights
from caffe_conformance.spec.contract import ForwardRequest


def model_of(request: ForwardRequest) -> LoadedNet:
    """Raises InputError, Rejected or Unsupported if the reference cannot run the request."""
    options = options_of(request)
    source = parse_net(request.prototxt, options.dialect)
    net = feed(source, build_net(source, options), request.inputs)
    check = Check(Path("net.prototxt"), source, net, True, ())
    return LoadedNet(check, LoadedWeights(dict(request.weights), (), True))
