"""A backend as a port. It is given the prototxt, the weights and the inputs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from caffe_conformance.compare.pairing import Shown
from caffe_conformance.compare.ports.port import Naming, Port, Run, ask, session_label
from caffe_conformance.harness.session import Session, open_backend
from caffe_conformance.runtime.inputs import blob_names
from caffe_conformance.spec.contract import Suite
from caffe_conformance.support.errors import InputError


@dataclass(eq=False)
class BackendPort(Port):
    session: Session

    runs_any_net = True

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        for model, inputs in runs:
            request = model.request(inputs, outputs or blob_names(model.net))
            blobs = self.naming.in_caffe_order(ask(self.session, self.label, request))
            yield Shown(blobs, names_are_blobs=True)


@contextmanager
def open_backend_port(spec: str, naming: Naming, timeout: float) -> Iterator[BackendPort]:
    with open_backend(spec, timeout=timeout) as session:
        if Suite.LAYERS not in session.info.suites:
            raise InputError(f"backend `{spec}` has no `forward` method, so it cannot run a net")
        yield BackendPort(session_label(session), naming, session)
