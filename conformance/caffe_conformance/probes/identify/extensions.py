"""Which forks' layers a backend has, from one small net for each extension."""

from importlib import import_module

import numpy as np

from caffe_conformance.harness.backends.session import Session
from caffe_conformance.net.requests import layer_table
from caffe_conformance.probes.identify.nets import top_shape
from caffe_conformance.probes.layers import forks
from caffe_conformance.spec.contract import ForwardRequest, ShapesRequest, Suite
from caffe_conformance.spec.extensions import EXTENSIONS


def has_extension(session: Session, base: str, extension: str) -> bool:
    """Whether the backend loads the extension's probe, and gives its top the right shape."""
    module = import_module(f"{forks.__name__}.{EXTENSIONS[extension].module}")
    # The shape of `x`, and a layer that only this extension takes, or sizes in this way.
    shape, layer = module.IDENTIFYING_LAYER
    sizes = " ".join(f"dim: {size}" for size in shape)
    prototxt = f'input: "x" input_shape {{ {sizes} }}\n'
    prototxt += f'layer {{ name: "y" bottom: "x" top: "y" {layer} }}\n'
    asked = net = ShapesRequest(prototxt=prototxt, dialect=f"{base}+{extension}")
    if Suite.NETS not in session.info.suites:
        if Suite.LAYERS not in session.info.suites:
            return False
        inputs = {"x": np.zeros(shape, np.float32)}
        asked = ForwardRequest(
            prototxt=prototxt, dialect=net.dialect, inputs=inputs, outputs=("y",)
        )
    answer = session.ask(asked).answer
    return answer is not None and top_shape(answer) == top_shape(layer_table(net))
