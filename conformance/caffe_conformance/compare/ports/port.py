"""What every port offers: given inputs, it returns blobs."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.outputs import owed_writes
from caffe_conformance.compare.pairing import Scope, Shown, pair_up
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pixels import Pixels
from caffe_conformance.net.dataflow import Write, lineage_of
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option

Run: TypeAlias = tuple[LoadedNet, Blobs]

_FAILURES = {
    ReplyStatus.REJECTED: "rejected this net, which Caffe runs",
    ReplyStatus.UNSUPPORTED: "cannot run this net",
    ReplyStatus.ERROR: "failed",
    ReplyStatus.CRASH: "crashed",
    ReplyStatus.TIMEOUT: "ran out of time",
}


@dataclass(frozen=True)
class Naming:
    """How a port's blobs differ from Caffe's in name and layout."""

    port_names: Mapping[str, str] = field(default_factory=dict)  # by the net's name
    channels_last: bool = False  # the port's four-axis blobs are N x H x W x C

    def in_caffe_order(self, blobs: Blobs) -> dict[str, Array]:
        return self._transposed(blobs, (0, 3, 1, 2))

    def in_port_order(self, blobs: Blobs) -> dict[str, Array]:
        return self._transposed(blobs, (0, 2, 3, 1))

    def _transposed(self, blobs: Blobs, axes: tuple[int, ...]) -> dict[str, Array]:
        return {
            name: blob.transpose(axes) if self.channels_last and blob.ndim == 4 else blob
            for name, blob in blobs.items()
        }


@dataclass(frozen=True)
class InputRange:
    """The values that an integer or quantised input can hold."""

    low: float
    high: float
    is_whole: bool
    pixels: Pixels | None = None  # how the net's input comes from the port's, if they differ


def pixel_range(pixels: Pixels | None = None) -> InputRange:
    return InputRange(0, 255, is_whole=True, pixels=pixels)


@dataclass(frozen=True, eq=False)
class Boundary:
    """The blobs around a part of a net, and what a port has shown of them."""

    required: tuple[str, ...]  # the part's inputs that the port must take from us
    output: str
    net_inputs: Mapping[str, str]  # by blob: the input of the whole net that holds its values
    port_names: Mapping[str, str]  # by blob: the port's blob that holds its values
    shown: Blobs


class PortFailed(InputError):
    """The port gave no blobs."""

    def __init__(self, label: str, reply: Reply) -> None:
        super().__init__(failure_text(label, reply))
        self.reply = reply


@dataclass(eq=False)
class Port(ABC):
    label: str
    naming: Naming
    # By the net's input: the steps that the port should take from raw pixels.
    pixels: Mapping[str, Pixels] = field(default_factory=dict, kw_only=True)

    runs_any_net = False  # it takes the prototxt and the weights from us
    has_own_weights = False  # so seeded ones would differ from them

    @property
    def precision(self) -> Precision:
        return Precision.FLOAT32

    @property
    def batch_size(self) -> int | None:
        """The only size that the port takes on its input's first axis, if it has one."""
        return None

    @property
    def is_calibrated(self) -> bool:
        """Whether, in int8, the port may clip values that leave the ranges of its calibration."""
        return True

    def check_model(self, model: LoadedNet) -> None:
        """Raises InputError if the port cannot be compared with this model."""
        has_weights = model.check.weights is not None or model.weights
        learns = any(layer.param_shapes and not layer.message.blobs for layer in model.net.layers)
        if self.has_own_weights and learns and not has_weights:
            hint = f"give {option('--weights')}: the caffemodel that it was converted from"
            raise InputError(f"{self.label} has weights of its own", hint=hint)

    def recorded_inputs(self, model: LoadedNet) -> Blobs:  # noqa: ARG002
        """The inputs of a port that has run already."""
        return {}

    def pixel_inputs(self, model: LoadedNet) -> list[str]:  # noqa: ARG002
        """The net's inputs for which the port takes raw pictures."""
        return []

    def input_ranges(self, model: LoadedNet) -> Mapping[str, InputRange]:  # noqa: ARG002
        return {}

    def part(self, run: Run, boundary: Boundary) -> "Port | None":  # noqa: ARG002
        """A port of only this part of the net, if there can be one. `run` is of the whole net."""
        return self if self.runs_any_net else None

    @abstractmethod
    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterable[Shown]:
        """All that the port can show of each run, or at least `outputs`. Raises PortFailed."""

    def show_outputs(self, runs: Sequence[Run], also: Collection[Write]) -> Iterable[Shown]:  # noqa: ARG002
        """The port's real outputs, and these inner values if it can show them."""
        return self.show(runs)

    def forward(self, model: LoadedNet, inputs: Blobs, outputs: Sequence[str]) -> dict[str, Array]:
        """These blobs, under Caffe's names, from the port as it is deployed."""
        model = model.for_inputs(inputs)
        lineage = lineage_of(model.net.layers)
        (shown,) = self.show([(model, inputs)], outputs)
        owed = owed_writes(model.net, lineage, outputs)
        pairs = pair_up(
            Scope(lineage, owed, self.naming.port_names), replace(shown, outputs=None)
        ).pairs
        found = {lineage.blob(pair.home): pair.values for pair in pairs if pair.is_output}
        if len(outputs) == len(shown.outputs or ()) == 1:
            return {outputs[0]: next(iter(shown.blobs.values()))}
        for name in outputs:
            if name not in found:
                hint = f"name it with {option('--map', {name: 'PORT_NAME'})}"
                raise InputError(f"{self.label} does not give `{name}`", hint=hint)
        return {name: found[name] for name in outputs}


def failure_text(label: str, reply: Reply) -> str:
    return f"{label} {_FAILURES[reply.status]}: {reply.message}"
