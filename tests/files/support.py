"""Small nets and caffemodels for the tests of the readers and of `check`."""

import numpy as np

from caffe_conformance.check import check_net
from caffe_conformance.files.caffemodel import read_caffemodel
from caffe_conformance.files.prototxt.parser import parse_text
from caffe_conformance.files.schema import message_class
from caffe_conformance.net.weights import fit_weights
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.findings.finding import Severity
from caffe_conformance.spec.options import NetOptions


def input_layer(*sizes):
    shape = f"shape {{ dim: {list(sizes)} }}"
    return f'layer {{ name: "in" type: "Input" top: "x" input_param {{ {shape} }} }}\n'


def layer(name, kind, settings="", bottom="x"):
    return (
        f'layer {{ name: "{name}" type: "{kind}" bottom: "{bottom}" top: "{name}" {settings} }}\n'
    )


def dense(name, outputs, bottom="x", settings="", extra=""):
    block = f"{extra} inner_product_param {{ num_output: {outputs} {settings} }}"
    return layer(name, "InnerProduct", block, bottom)


def conv(name, outputs, kernel=3, bottom="x", settings="", kind="Convolution"):
    block = f"convolution_param {{ num_output: {outputs} kernel_size: {kernel} {settings} }}"
    return layer(name, kind, block, bottom)


def ones(*shapes):
    return [np.ones(shape, np.float32) for shape in shapes]


def encoded(text):
    """The binary form of a NetParameter, with no upgrade."""
    parsed = parse_text(text, "NetParameter", CAFFE_1_0)
    assert not parsed.findings
    return parsed.message.SerializeToString()


def decoded(data):
    return message_class("NetParameter", CAFFE_1_0).FromString(data)


def record(number, payload):
    """One length-delimited field, of fewer than 128 bytes."""
    tag = number << 3 | 2
    head = bytes([tag]) if tag < 128 else bytes([tag & 127 | 128, tag >> 7])
    return head + bytes([len(payload)]) + payload


def checked(folder, text, weights=None, dialect=CAFFE_1_0, samples=(), **options):
    path = folder / "net.prototxt"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    model = None if weights is None else folder / "net.caffemodel"
    if model:
        model.write_bytes(weights)
    return check_net(path, NetOptions(dialect, **options), model, samples)


def serious(result):
    return [found for found in result.findings if found.code.severity is not Severity.NOTE]


def codes(result):
    return [found.code.id for found in serious(result)]


def words(finding):
    return f"{finding.message} / {finding.help}"


def load_weights(net, path):
    return fit_weights(net, read_caffemodel(path, net.options.dialect))
