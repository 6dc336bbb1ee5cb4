"""Running small nets through the reference, and comparing blobs."""

import numpy as np

import caffe_conformance as cc
from caffe_backends.reference import Reference
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.spec.contract import ForwardRequest
from tests.files.support import load_weights


def dims(shape):
    return " ".join(f"dim: {size}" for size in shape)


def declare(**shapes):
    return "".join(
        f'input: "{name}" input_shape {{ {dims(shape)} }}\n' for name, shape in shapes.items()
    )


def layer(kind, bottoms="x", tops="y", settings="", name=None):
    wiring = [f'bottom: "{blob}"' for blob in bottoms.split()]
    wiring += [f'top: "{blob}"' for blob in tops.split()]
    return (
        f'layer {{ name: "{name or kind.lower()}" type: "{kind}" {" ".join(wiring)} {settings} }}\n'
    )


def request_for(layers, inputs, **more):
    """A request for these layers, behind inputs that are declared in the shapes given."""
    header = declare(**{name: np.shape(values) for name, values in inputs.items()})
    return ForwardRequest(prototxt=header + layers, inputs=inputs, **more)


def run(layers, inputs, **more):
    return Reference().forward(request_for(layers, inputs, **more))


def recorded_request(prototxt, caffemodel, inputs, **more):
    net = request_net(ForwardRequest(prototxt=prototxt, inputs=inputs))
    weights = load_weights(net, caffemodel)
    assert weights.ok
    return ForwardRequest(prototxt=prototxt, weights=weights.arrays, inputs=inputs, **more)


def arrays_in(file):
    with np.load(file) as archive:
        return dict(archive)


def distance(expected, actual):
    """The least tolerance, absolute plus relative, within which every expected blob is matched."""
    worst = 0.0
    for name, blob in expected.items():
        if name not in actual or actual[name].shape != blob.shape:
            return np.inf
        wanted, given = blob.astype(float), actual[name].astype(float)
        differs = (wanted != given) & ~(np.isnan(wanted) & np.isnan(given))
        with np.errstate(invalid="ignore"):
            errors = np.abs(wanted - given)[differs] / (1 + np.abs(wanted[differs]))
        worst = max(worst, np.where(np.isnan(errors), np.inf, errors).max(initial=0))
    return worst


def write_net(folder, text, dialect="auto", **settings):
    """The paths of this prototxt, and of a caffemodel with positive seeded weights for it."""
    net, weights = folder / "net.prototxt", folder / "net.caffemodel"
    net.write_text(text)
    random = np.random.default_rng(0)
    arrays = {
        row["name"]: [random.uniform(0.05, 0.4, shape) for shape in row["param_shapes"]]
        for row in cc.check_net(net, dialect=dialect, **settings).to_dict()["layers"]
        if row["param_shapes"]
    }
    weights.write_bytes(cc.to_caffemodel(arrays))
    return net, weights
