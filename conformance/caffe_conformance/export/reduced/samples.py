"""The user's samples for int8: most calibrate it, and the rest measure it."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from caffe_conformance.inference.engine.memory import require_memory_for_input
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import in_steps
from caffe_conformance.spec.text import counted

_HELD_OUT_EVERY = 4
_LEAST = 2


@dataclass(frozen=True, eq=False)
class Samples:
    """They are read again for each use, so that a folder of any size fits in memory."""

    read: Callable[[], Iterator[Blobs]]
    noun: str

    def calibrating(self) -> Iterator[Blobs]:
        return self._at("calibrating", set(self._distinct) - self._held_out)

    def held_out(self) -> Iterator[Blobs]:
        return self._at("measuring", self._held_out)

    @property
    def counts(self) -> tuple[int, int]:
        """Of those that calibrate, and of those that are held out."""
        return len(self._distinct) - len(self._held_out), len(self._held_out)

    @cached_property
    def _distinct(self) -> list[int]:
        """A copy of a calibrating picture would make the error look smaller."""
        places: dict[bytes, int] = {}
        for place, sample in enumerate(in_steps("reading", self.read(), None, f"{self.noun}s")):
            if not all(np.isfinite(values).all() for values in sample.values()):
                raise InputError(f"{self.noun} {place + 1:,} has values that are not finite")
            content = b"".join(values.tobytes() for values in sample.values())
            places.setdefault(hashlib.sha256(content).digest(), place)
        return list(places.values())

    @property
    def _held_out(self) -> set[int]:
        return set(self._distinct[::-_HELD_OUT_EVERY])

    def _at(self, doing: str, places: set[int]) -> Iterator[Blobs]:
        chosen = (sample for place, sample in enumerate(self.read()) if place in places)
        return in_steps(doing, chosen, len(places), f"{self.noun}s")


def samples_in(files: InputFiles, model: LoadedNet) -> Samples:
    """Pictures, or the entries on the first axis of arrays."""
    if files.pictures(model):
        samples = Samples(lambda: _in_batches(model, files.read_each(model)), "picture")
    else:
        arrays = files.read(model)
        samples = Samples(lambda: _in_batches(model, _entries(arrays)), "sample")
    if (count := sum(samples.counts)) < _LEAST:
        given = counted(count, f"distinct {samples.noun}")
        raise InputError(
            f"{option('--precision', 'int8')} needs pictures to calibrate on and others to measure "
            f"on, and {option('--input')} gives {given}",
            hint=f"give {option('--input')} a folder of typical pictures",
        )
    return samples


def _entries(arrays: Blobs) -> Iterator[Blobs]:
    lengths = {values.shape[:1] for values in arrays.values()}
    if len(lengths) > 1 or () in lengths:
        raise InputError("to calibrate, every array needs one entry per sample on its first axis")
    for at in range(lengths.pop()[0] if lengths else 0):
        yield {name: values[at : at + 1] for name, values in arrays.items()}


def _in_batches(model: LoadedNet, samples: Iterator[Blobs]) -> Iterator[Blobs]:
    """A sample is repeated to fill a batch whose size the user has set."""
    size = next((shape[0] for shape in model.net.options.input_shapes.values() if shape), 1)
    for sample in samples:
        for values in sample.values():
            require_memory_for_input((size, *values.shape[1:]))
        yield {n: x.repeat(size, 0) if x.shape[:1] == (1,) else x for n, x in sample.items()}
