"""Ports with one planted fault each: the reference, run on an edited copy of the net."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from caffe_backends.reference import Reference
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.difference import Criteria
from caffe_conformance.compare.ports import Kind, Port, dump_port
from caffe_conformance.harness.reply import Reply, ReplyStatus
from caffe_conformance.inference import seeding
from caffe_conformance.inference.model import Model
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


def seeded(folder, text, seed=0):
    path = folder / "net.prototxt"
    path.write_text(text)
    model, inputs = seeding.seeded(Model.load(path, None, NetOptions(CAFFE_1_0)), {}, seed)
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


def outputs_only_port(edits):
    """A runtime that runs any net, and shows nothing but its outputs."""

    def run(net, request):
        blobs = edited_blobs(request, edits)
        return Reply(ReplyStatus.ANSWERED, {name: blobs[name] for name in net.outputs})

    return Port(Kind.BACKEND, "port", run)


def against(experiment, port, names=(), **criteria):
    port = port if isinstance(port, Port) else dump_port("dump.npz", port)
    return compare(
        experiment.model, experiment.request.inputs, port, dict(names), Criteria(**criteria)
    )


def verdicts(comparison):
    """The layers that differ."""
    layers = comparison.model.net.layers
    return {
        layers[row.write.layer].name: row.verdict for row in comparison.rows if row.verdict.differs
    }
