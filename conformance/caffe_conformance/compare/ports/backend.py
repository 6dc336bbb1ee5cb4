"""A backend as a port. It is given the prototxt, the weights and the inputs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import cast

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.pairing import Shown
from caffe_conformance.compare.ports.port import Naming, Port, PortFailed, Run
from caffe_conformance.harness.backends.session import Session, open_backend
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Blobs, ForwardRequest, Suite
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.hazards import OUTPUT_NAMED_LIKE_LAYER

_OPENCV_BY_BLOB_NAME = "caffe_backends.adapters.opencv:OpenCVByBlobName"


@dataclass(eq=False)
class BackendPort(Port):
    session: Session

    runs_any_net = True

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        for model, inputs in runs:
            request = model.request(inputs, outputs or blob_names(model.net))
            blobs = self.naming.in_caffe_order(self._ask(self.session, request))
            yield Shown(blobs, names_are_blobs=True)

    def _ask(self, session: Session, request: ForwardRequest) -> Blobs:
        reply = session.ask(request)
        if reply.answer is None:
            raise PortFailed(self.label, reply)
        return cast("Blobs", reply.answer)


@dataclass(eq=False)
class OpenCvPort(BackendPort):
    """Users ask OpenCV for an output by the blob's name, which OpenCV takes for a layer's name."""

    timeout: float

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        for (model, inputs), shown in zip(runs, super().show(runs, outputs), strict=True):
            yield self._as_users_ask(model, inputs, shown) if outputs is None else shown

    def _as_users_ask(self, model: LoadedNet, inputs: Blobs, shown: Shown) -> Shown:
        at_risk = {f.layer for f in model.net.findings if f.code is OUTPUT_NAMED_LIKE_LAYER}
        writers = {top: layer for layer in model.net.layers for top in layer.tops}
        names = [n for n in model.net.outputs if writers[n].name in at_risk and n in shown.blobs]
        if not names:
            return shown
        with open_backend(_OPENCV_BY_BLOB_NAME, timeout=self.timeout) as session:
            found = self._ask(session, model.request(inputs, names))
        asked_for = tuple((name, writers[name]) for name in names)
        return replace(
            shown,
            blobs={**shown.blobs, **self.naming.in_caffe_order(found)},
            rerun={name: shown.blobs[name] for name in names},
            rerun_cause=Cause(CauseKind.OUTPUT_FOUND_BY_LAYER_NAME, asked_for=asked_for),
        )


@contextmanager
def open_backend_port(spec: str, naming: Naming, timeout: float) -> Iterator[BackendPort]:
    with open_backend(spec, timeout=timeout) as session:
        if Suite.LAYERS not in session.info.suites:
            raise InputError(f"backend `{spec}` has no `forward` method, so it cannot run a net")
        parts = " ".join(filter(None, (session.info.name, session.info.version))), naming, session
        yield OpenCvPort(*parts, timeout) if spec == "opencv" else BackendPort(*parts)
