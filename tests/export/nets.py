"""The nets and inputs that several tests of `export` use."""

from pathlib import Path

import numpy as np

CHECKOUT = Path(__file__).parents[2]
FACES = (CHECKOUT / "examples/faces/deploy.prototxt", CHECKOUT / "examples/faces/faces.caffemodel")


def layer(name, kind, bottoms, settings=""):
    wiring = " ".join(f'bottom: "{bottom}"' for bottom in bottoms.split())
    return f'layer {{ name: "{name}" type: "{kind}" {wiring} top: "{name}" {settings} }}\n'


def image(*shape, name="x"):
    return layer(name, "Input", "", f"input_param {{ shape {{ dim: {list(shape)} }} }}")


def conv(name, bottom, window, kind="Convolution"):
    return layer(name, kind, bottom, f"convolution_param {{ num_output: 2 {window} }}")


def pool(name, bottom, window):
    return layer(name, "Pooling", bottom, f"pooling_param {{ {window} }}")


def dense(bottom, axis=1):
    return layer(
        "y", "InnerProduct", bottom, f"inner_product_param {{ num_output: 3 axis: {axis} }}"
    )


def noise(shapes):
    random = np.random.default_rng(0)
    return {name: random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
