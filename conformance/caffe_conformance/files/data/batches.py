"""A data layer's batches, as Caffe would fill its tops."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, cast

import numpy as np

from caffe_conformance.files.data.samples import Place, Sample, SampleSource
from caffe_conformance.files.data.transform import Transform
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.text import shape_text


class DataBatch(NamedTuple):
    blobs: dict[str, Array]
    places: Sequence[Place]
    places_by_top: Mapping[str, Sequence[Place]]  # they differ if a net has several data layers


@dataclass(frozen=True, eq=False)
class Feed:
    """One data layer with its source opened."""

    source: SampleSource
    tops: tuple[str, ...]
    batch_size: int
    transform: Transform | None  # None for HDF5Data, whose rows go in as they are

    def batches(self) -> Iterator[DataBatch]:
        """Without end: after its last sample, Caffe starts again, even within a batch."""
        samples = self._repeated()
        while True:
            chosen = list(islice(samples, self.batch_size))
            with np.errstate(over="ignore"):
                blobs = {top: self._stacked(chosen, at) for at, top in enumerate(self.tops)}
            places = [sample.place for sample in chosen]
            yield DataBatch(blobs, places, dict.fromkeys(blobs, places))

    def _repeated(self) -> Iterator[Sample]:
        while True:
            yield from self.source.samples()

    def _stacked(self, samples: Sequence[Sample], top: int) -> Array:
        if top or self.transform is None:
            return np.array([sample.values[top] for sample in samples], np.float32)
        crops: list[Array] = []
        for sample in samples:
            image = cast("Array", sample.values[0])
            is_cropped = bool(self.transform.crop)
            advice = channels_last_advice(image.shape, is_picture=is_cropped)
            if problem := self.transform.mismatch(image.shape):
                raise sample.place.error(problem, advice)
            if advice and is_cropped:
                raise sample.place.error("the crop would cut across its colours", advice)
            crops.append(self.transform.cropped(image))
            if crops[-1].shape != crops[0].shape:
                own, first = shape_text(crops[-1].shape), shape_text(crops[0].shape)
                raise sample.place.error(
                    f"the sample is {own}, and the first of its batch is {first}",
                    "Caffe needs one shape in a batch: resize or crop, or use a batch size of 1",
                )
        return self.transform.normalised(np.array(crops, np.float32))
