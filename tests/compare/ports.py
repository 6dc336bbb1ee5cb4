"""Ports with one planted fault each: the reference, run on an edited copy of the net."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from caffe_backends.reference import Reference
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.ports import Naming, Port
from caffe_conformance.compare.ports.backend import BackendPort
from caffe_conformance.compare.ports.dump import DumpPort
from caffe_conformance.compare.render.causes import cause_text
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.inference import seeding
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions


def layer(name, kind, bottoms, top=None, settings=""):
    reads = " ".join(f'bottom: "{bottom}"' for bottom in bottoms.split())
    return f'layer {{ name: "{name}" type: "{kind}" {reads} top: "{top or name}" {settings} }}\n'


def source(name="data", dims="2, 3, 8, 8"):
    return layer(name, "Input", "", settings=f"input_param {{ shape {{ dim: [{dims}] }} }}")


def conv(name, bottom):
    settings = "convolution_param { num_output: 3 kernel_size: 3 pad: 1 }"
    return layer(name, "Convolution", bottom, settings=settings)


def loaded(folder, text, dialect=CAFFE_1_0):
    path = folder / "net.prototxt"
    path.write_text(text)
    return LoadedNet.load(path, None, NetOptions(dialect), partial=True)


def seeded(folder, text, seed=0, inputs=(), dialect=CAFFE_1_0):
    model, inputs = seeding.seeded(loaded(folder, text, dialect), dict(inputs), seed)
    return SimpleNamespace(model=model, net=model.net, request=model.request(inputs))


def edited_blobs(request, edits=()):
    text = request.prototxt
    for old, new in dict(edits).items():
        text = text.replace(old, new)
    return Reference().forward(replace(request, prototxt=text, outputs=None))


def values_by_layer(experiment, edits=()):
    """What a converter that names each tensor after its layer would dump."""
    text = experiment.request.prototxt
    for old, new in dict(edits).items():
        text = text.replace(old, new)
    steps = Reference().trace(replace(experiment.request, prototxt=text))
    return {experiment.net.layers[index].name: np.array(tops[0]) for index, tops in steps}


def backend_port(forward):
    """A backend that runs in this process."""
    session = session_of(SimpleNamespace(name="port", forward=forward), "port")
    return BackendPort("port", Naming(), session)


def outputs_only_port(edits):
    """A runtime that runs any net, and shows nothing but its outputs."""

    def forward(request):
        blobs = edited_blobs(request, edits)
        return {name: blobs[name] for name in request_net(request).outputs}

    return backend_port(forward)


def against(experiment, port, names=(), outputs=(), **criteria):
    """On the experiment's own inputs. A mapping of blobs is a dump."""
    if not isinstance(port, Port):
        port = DumpPort("dump.npz", Naming(dict(names)), port)
    model = replace(experiment.model, seeded=())
    return compare(model, port, experiment.request.inputs, Criteria(**criteria), outputs)


def cause_of(comparison):
    return cause_text(comparison.cause) if comparison.cause else ""


def verdicts(comparison):
    """The layers that differ."""
    layers = comparison.model.net.layers
    return {
        layers[row.write.layer].name: row.verdict for row in comparison.rows if row.verdict.differs
    }
