"""What every trial of a port shares: its limit, and feeding it a batch at a size that it takes."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import TYPE_CHECKING, cast

import numpy as np

from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.layers.sizes import count
from caffe_conformance.spec.contract import Array, Blobs, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shape_text

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port

DEFAULT_MAX_DROP = Fraction(1, 100)


class Doubt(Enum):
    """Why a test set cannot judge a port."""

    ONE_SAMPLE = auto()  # the set is so small that a single near tie exceeds the default limit
    CHANCE = auto()  # a port that ignored its input would do as well as Caffe


class PortBlob:
    """Asks a port for one blob, with only the inputs that this blob needs."""

    def __init__(self, port: "Port", model: LoadedNet, name: str) -> None:
        port.check_model(model)
        self.port, self._name = port, name
        self._whole = self._part = model

    def sizes(self, inputs: Blobs) -> tuple[int, int]:
        """The batch's size, and the size that the port takes."""
        given = len(next(iter(self._needed(inputs).values()), ()))
        return given, self.port.batch_size or given

    def pieces(self, inputs: Blobs, samples: int) -> Iterator[tuple[int, Blobs]]:
        """Each piece's first sample and its inputs. The last piece is filled up."""
        (given, size), inputs = self.sizes(inputs), self._needed(inputs)
        for start in range(0, samples, size):
            rows = np.arange(start, start + size) % given
            yield start, inputs if size == given else {blob: x[rows] for blob, x in inputs.items()}

    def answer(self, piece: Blobs) -> Array:
        return self.port.forward(self._part, piece, [self._name])[self._name]

    def finished_answer(self, piece: Blobs, earlier: Sequence[str]) -> Array:
        """For a port that stops at `earlier` blobs: what Caffe's remaining layers make of them."""
        found, given = self.port.forward(self._part, piece, earlier), dict(piece)
        for layer in self._part.for_inputs(piece).net.layers:
            for name, shape in zip(layer.tops, layer.top_shapes, strict=True):
                if name in earlier and found[name].size == count(shape):
                    given[name] = found[name].reshape(cast("Shape", shape))
        for name in (name for name in earlier if name not in given):
            message = f"the port's `{name}` is {shape_text(found[name].shape)}, unlike Caffe's"
            raise InputError(message, hint=f"name the port's blob with {option('--map')}")
        return self._part.forward(given, [self._name])[self._name]

    def _needed(self, inputs: Blobs) -> Blobs:
        if self._part is self._whole:
            shapes = {blob: values.shape for blob, values in inputs.items()}
            self._part = self._whole.part([self._name], shapes=shapes)
        return {blob: values for blob, values in inputs.items() if blob in self._part.inputs}


def share_text(share: Fraction | float) -> str:
    return f"{float(share):g} ({float(100 * share):g} percentage points)"


def limit_verdict(figure: str, drop: Fraction, max_drop: Fraction) -> str:
    word, relation = ("Passed", "within") if drop <= max_drop else ("Failed", "more than")
    change = f"drops by {share_text(drop)}" if drop > 0 else "does not drop"
    limit = f"{option('--max-drop')} {share_text(max_drop)}"
    return f"{word}: {figure} {change}, which is {relation} {limit}."
