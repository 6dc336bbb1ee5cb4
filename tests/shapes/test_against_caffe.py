"""The builder against a live Caffe 1.0, on generated nets."""

from caffe_conformance.layers.registry import registry_for
from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Rejected, ShapesRequest
from caffe_conformance.spec.dialects import CAFFE_1_0
from tests.shapes.awkward_nets import SEEDS, SETTINGS, awkward_nets


def verdict(shapes, prototxt):
    try:
        return shapes(ShapesRequest(prototxt=prototxt))
    except Rejected:
        return "rejected"


def test_generated_nets_get_caffes_table_or_its_refusal(caffe):
    for seed in range(SEEDS):
        for prototxt in awkward_nets(seed):
            assert verdict(layer_table, prototxt) == verdict(caffe.shapes, prototxt), prototxt


def test_the_generator_covers_every_type_that_needs_no_outside_file():
    types = set(registry_for(CAFFE_1_0))
    assert len(types) == 59
    assert types - set(SETTINGS) == {"Data", "HDF5Data", "ImageData", "WindowData", "Python"}
