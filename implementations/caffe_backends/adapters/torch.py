"""`torch.topk`, as PyTorch users compute top-k accuracy. Its choice among ties is left alone."""

from caffe_backends.adapters.rows import result_of, rows_of
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Rejected,
    import_runtime,
)


class Torch:
    name = "torch"

    def __init__(self) -> None:
        self._torch = import_runtime("torch")
        self.version = str(self._torch.__version__)

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        rows = rows_of(request)
        scores, labels = map(self._torch.from_numpy, rows)
        try:
            best = scores.topk(request.top_k, dim=1).indices
        except RuntimeError as error:  # how PyTorch refuses an argument
            raise Rejected(str(error)) from error
        return result_of(request, rows, best.eq(labels[:, None]).any(dim=1).numpy())
