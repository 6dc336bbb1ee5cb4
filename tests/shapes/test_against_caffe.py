"""The builder against a live Caffe 1.0, on generated nets."""

from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Rejected
from tests.generated import SEEDS, shapes_request


def verdict(shapes, request):
    try:
        return shapes(request)
    except Rejected:
        return "rejected"


def test_generated_nets_get_caffes_table_or_its_refusal(caffe):
    for request in map(shapes_request, range(SEEDS)):
        assert verdict(layer_table, request) == verdict(caffe.shapes, request), request.prototxt
