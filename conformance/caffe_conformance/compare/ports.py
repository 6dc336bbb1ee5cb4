"""The three kinds of port: a backend, a converted ONNX model, and a dump of blobs."""

import shlex
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path

from caffe_conformance.compare.difference import Criteria
from caffe_conformance.compare.pairing import first_writes
from caffe_conformance.harness.registry import is_command, registered
from caffe_conformance.harness.reply import Reply, ReplyStatus
from caffe_conformance.harness.session import STARTUP_TIMEOUT, Session, open_backend
from caffe_conformance.layers.sizes import InferredShape, show
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.net.model import Net
from caffe_conformance.runtime.inputs import blob_names
from caffe_conformance.spec.contract import Blobs, ForwardRequest, Shape, Suite
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import os_errors_as_input_errors


class Kind(Enum):
    BACKEND = auto()  # runs any net that it is given
    ONNX = auto()  # runs its own net and weights, on our inputs
    DUMP = auto()  # has run already


@dataclass(frozen=True, eq=False)
class Port:
    kind: Kind
    label: str
    run: Callable[[Net, ForwardRequest], Reply]


def kind_of(against: str) -> Kind:
    if is_command(against):
        return Kind.BACKEND
    if kind := {".onnx": Kind.ONNX, ".npz": Kind.DUMP}.get(Path(against).suffix.lower()):
        return kind
    with os_errors_as_input_errors("read", Path(against)):
        is_file = Path(against).is_file()
    if is_file and against not in registered() and not against.endswith(".py"):
        hint = "save blobs by name, as in numpy.savez('dump.npz', conv1=...)"
        raise InputError("a port's file must be an .onnx or an .npz", path=against, hint=hint)
    return Kind.BACKEND


def dump_port(path: str, blobs: Blobs) -> Port:
    return Port(Kind.DUMP, path, lambda _net, _request: Reply(ReplyStatus.ANSWERED, blobs))


def dumped_inputs(
    path: str,
    blobs: Blobs,
    shapes: Mapping[str, InferredShape],
    port_names: Mapping[str, str],
    criteria: Criteria,
) -> Blobs:
    """A dump can be judged only on the inputs that made it, so none is ever seeded."""
    inputs = {}
    for name, shape in shapes.items():
        if (dumped := port_names.get(name, name)) not in blobs:
            hint = f"give it with --input {name}=FILE.npy, or name it with --map {name}=PORT_NAME"
            raise InputError(f"input `{name}` is missing from the dump", path=path, hint=hint)
        inputs[name] = criteria.in_caffe_order(blobs[dumped])
        if _has_channels_last(found := inputs[name].shape, shape):
            message = f"input `{name}` is {show(found)}, where the net's is {show(shape)}"
            hint = "give --channels-last if, and only if, the dump is N x H x W x C"
            raise InputError(message, path=path, hint=hint)
    return inputs


def _has_channels_last(found: Shape, declared: InferredShape) -> bool:
    """Whether a sample has the net's three sizes, with the channels in the wrong place."""
    if declared is None or len(declared) != 4 or found[1:] == declared[1:]:
        return False
    _, channels, height, width = declared
    return found[1:] in ((height, width, channels), (width, channels, height))


@contextmanager
def backend_port(spec: str, timeout: float) -> Iterator[Port]:
    with open_backend(spec, timeout=timeout) as session:
        if Suite.LAYERS not in session.info.suites:
            raise InputError(f"backend `{spec}` has no `forward` method, so it cannot run a net")

        def run(net: Net, request: ForwardRequest) -> Reply:
            return session.ask(replace(request, outputs=blob_names(net)))

        yield Port(Kind.BACKEND, _label(session), run)


@contextmanager
def onnx_port(
    path: str, port_names: Mapping[str, str], criteria: Criteria, timeout: float
) -> Iterator[Port]:
    with os_errors_as_input_errors("read", Path(path)):
        Path(path).open("rb").close()
    module = f"{__package__}.onnx_worker"
    spec = "exec:" + shlex.join([sys.executable, "-P", "-m", module, path])
    patience = max(timeout, STARTUP_TIMEOUT)
    with open_backend(spec, timeout=timeout, startup_timeout=patience) as session:

        def run(net: Net, request: ForwardRequest) -> Reply:
            inputs = {
                port_names.get(name, name): criteria.in_port_order(values)
                for name, values in request.inputs.items()
            }
            names = (port_names.get(name, name) for name in first_writes(lineage_of(net.layers)))
            return session.ask(ForwardRequest(prototxt="", inputs=inputs, outputs=tuple(names)))

        yield Port(Kind.ONNX, f"{path} on {_label(session)}", run)


def _label(session: Session) -> str:
    return " ".join(filter(None, (session.info.name, session.info.version)))
