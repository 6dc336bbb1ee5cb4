"""Small nets in files, and what the public functions make of them."""

import caffe_conformance as cc
from tests.shapes.writing import given, layer

IMAGE = given("x", 1, 4, 6, 6)
NEAREST = layer("Upsample", "x > up", "upsample_param { scale: 2 }")
ROIS = given("rois", 1, 5) + layer(
    "ROIPooling", "x rois > pooled", "roi_pooling_param { pooled_h: 2 pooled_w: 2 }"
)


def saved(folder, text, weights=None, name="net"):
    """The paths of the prototxt and of the caffemodel. `weights` is arrays by layer, or bytes."""
    net, model = folder / f"{name}.prototxt", folder / f"{name}.caffemodel"
    net.write_text(text)
    if weights is None:
        return net, None
    model.write_bytes(weights if isinstance(weights, bytes) else cc.to_caffemodel(weights))
    return net, model


def checked(folder, text, weights=None, dialect="caffe-1.0", **more):
    net, model = saved(folder, text, weights)
    return cc.check_net(net, dialect=dialect, weights=model, **more).to_dict()


def found(document, severity="error"):
    """The message and the help of each finding of that severity."""
    findings = [each for each in document["findings"] if each["severity"] == severity]
    return [f"{each['code']} {each['message']} / {each['help']}" for each in findings]
