"""Blobs that were saved from a port. They can be judged only on the inputs that made them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.pairing import Shown, first_writes, resolve_names
from caffe_conformance.compare.ports.port import Port, Run
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.spec.contract import Blobs, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shape_text


@dataclass(eq=False)
class DumpPort(Port):
    blobs: Blobs

    @property
    def precision(self) -> Precision:
        is_half = any(blob.dtype.type is np.float16 for blob in self.blobs.values())
        return Precision.FLOAT16 if is_half else Precision.FLOAT32

    def recorded_inputs(self, model: LoadedNet) -> Blobs:
        names, blobs = self._names(model), self.naming.in_caffe_order(self.blobs)
        for name, shape in model.inputs.items():
            if name not in names:
                hint = (
                    f"give it with {option('--input', {name: 'FILE.npy'})}, "
                    f"or name it with {option('--map', {name: 'PORT_NAME'})}"
                )
                message = f"input `{name}` is missing from the dump"
                raise InputError(message, path=self.label, hint=hint)
            if _has_channels_last(found := blobs[names[name]].shape, shape):
                message = (
                    f"input `{name}` is {shape_text(found)}, where the net's is {shape_text(shape)}"
                )
                flag = option("--channels-last", True)
                hint = f"give {flag} if, and only if, the dump is N x H x W x C"
                raise InputError(message, path=self.label, hint=hint)
        return {name: blobs[names[name]] for name in model.inputs}

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        if outputs is not None:
            raise InputError("is a dump, so it cannot be run on other inputs", path=self.label)
        blobs = self.naming.in_caffe_order(self.blobs)
        for model, inputs in runs:
            dumped = {
                port: inputs[name] for name, port in self._names(model).items() if name in inputs
            }
            same = [
                n
                for n, given in dumped.items()
                if np.array_equal(given, blobs[n].astype(given.dtype))
            ]
            yield Shown(blobs, inputs=same)

    def _names(self, model: LoadedNet) -> dict[str, str]:
        known = first_writes(lineage_of(model.net.layers))
        return resolve_names(known, self.blobs, self.naming.port_names)


def _has_channels_last(found: Shape, declared: InferredShape) -> bool:
    """Whether a sample has the net's three sizes, with the channels in the wrong place."""
    if declared is None or len(declared) != 4 or found[1:] == declared[1:]:
        return False
    _, channels, height, width = declared
    return found[1:] in ((height, width, channels), (width, channels, height))
