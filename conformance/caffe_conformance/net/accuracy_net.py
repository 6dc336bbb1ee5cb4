"""A request of the accuracy suite, as a net that Caffe can run."""

import numpy as np

from caffe_conformance.spec.contract import AccuracyRequest, ForwardRequest


def accuracy_as_net(request: AccuracyRequest) -> ForwardRequest:
    """The tops are named as the fields of AccuracyResult are."""
    scores, labels = (
        " ".join(f"dim: {size}" for size in np.shape(array))
        for array in (request.scores, request.labels)
    )
    outputs = ("accuracy", "per_class") if request.per_class else ("accuracy",)
    tops = " ".join(f'top: "{name}"' for name in outputs)
    ignore = "" if request.ignore_label is None else f" ignore_label: {request.ignore_label}"
    prototxt = f"""\
layer {{
  name: "input" type: "Input" top: "scores" top: "labels"
  input_param {{ shape {{ {scores} }} shape {{ {labels} }} }}
}}
layer {{
  name: "accuracy" type: "Accuracy" bottom: "scores" bottom: "labels" {tops}
  accuracy_param {{ top_k: {request.top_k} axis: {request.axis}{ignore} }}
}}
"""
    inputs = {"scores": request.scores, "labels": request.labels}
    return ForwardRequest(
        prototxt=prototxt, dialect=request.dialect, inputs=inputs, outputs=outputs
    )
