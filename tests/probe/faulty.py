"""Small wrong backends, each with one fault that the probes should find."""

import os
import time
from dataclasses import replace

import numpy as np

from caffe_backends.reference import Reference
from caffe_conformance.spec.contract import AccuracyResult, Rejected, Unsupported


class _Accuracy:
    def accuracy(self, request):
        return Reference().accuracy(self.misread(request))


class RoundsLabels(_Accuracy):
    def misread(self, request):
        labels = np.rint(request.labels)
        return replace(request, labels=np.where(labels == -1, request.labels, labels))


class AbortsOnNan(_Accuracy):
    def misread(self, request):
        if np.isnan(request.scores).any():
            os._exit(70)
        return request


class Hangs:
    def accuracy(self, request):
        time.sleep(600)


class RaisesOnInnerAxes(_Accuracy):
    def misread(self, request):
        if request.scores.shape[request.axis :][1:]:
            raise IndexError("too many axes")
        return request


class RefusesEverything:
    def accuracy(self, request):
        raise Rejected("no")


class SupportsNothing:
    def accuracy(self, request):
        raise Unsupported("not yet")


class Constant:
    def accuracy(self, request):
        return AccuracyResult(0.25)


class ForgetsSplits:
    def shapes(self, request):
        return [row for row in Reference().shapes(request) if not row.name.endswith("_split")]


class AveragesEveryPooling:
    def forward(self, request):
        return Reference(layers={**Reference().layers, "Pooling": self._pooling}).forward(request)

    @staticmethod
    def _pooling(step):
        message = type(step.message)()
        message.CopyFrom(step.message)
        if len(step.top_shapes) == 1:
            message.pooling_param.pool = message.pooling_param.AVE
        return Reference().layers["Pooling"](replace(step, message=message))
