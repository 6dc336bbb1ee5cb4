"""A data layer's batches, as Caffe would fill its tops."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, cast

import numpy as np

from caffe_conformance.files.data.samples import Place, Sample, SampleSource
from caffe_conformance.files.data.transform import Transform
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.text import shape_text


class DataBatch(NamedTuple):
    blobs: dict[str, Array]
    places: Sequence[Place]
    places_by_top: Mapping[str, Sequence[Place]]  # they differ if a net has several data layers
    picture_sizes: Sequence[Shape] = ()  # of samples with objects, as they are stored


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
            with np.errstate(all="ignore"):
                blobs = {top: self._stacked(chosen, at) for at, top in enumerate(self.tops)}
            places = [sample.place for sample in chosen]
            sizes = [_size(sample) for sample in chosen if sample.objects is not None]
            yield DataBatch(blobs, places, dict.fromkeys(blobs, places), sizes)

    def _repeated(self) -> Iterator[Sample]:
        while True:
            yield from self.source.samples()

    def _stacked(self, samples: Sequence[Sample], top: int) -> Array:
        if top and self.transform and samples[0].objects is not None:
            return _object_rows(samples, self.transform)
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
            crops.append(_transform_for(sample, self.transform).fitted(image))
            if crops[-1].shape != crops[0].shape:
                own, first = shape_text(crops[-1].shape), shape_text(crops[0].shape)
                raise sample.place.error(
                    f"the sample is {own}, and the first of its batch is {first}",
                    "Caffe needs one shape in a batch: resize or crop, or use a batch size of 1",
                )
        return self.transform.normalised(np.array(crops, np.float32))


def _size(sample: Sample) -> Shape:
    return np.shape(sample.values[0])[1:]


def _transform_for(sample: Sample, transform: Transform) -> Transform:
    if not (sample.is_raw and transform.resize):
        return transform
    if transform.resize.result_size(_size(sample)) != _size(sample):
        problem = "it is not encoded, and the SSD fork resizes only encoded records"
        raise sample.place.error(problem, "encode the records, or store them at that size")
    return replace(transform, resize=None)


def _object_rows(samples: Sequence[Sample], transform: Transform) -> Array:
    """1 x 1 x N x 8, each row led by its sample's number. With no object, one row of -1."""
    fitted = (transform.fitted_objects(cast("Array", s.objects), _size(s)) for s in samples)
    rows = np.vstack([np.insert(own, 0, number, axis=1) for number, own in enumerate(fitted)])
    return (rows if len(rows) else np.full((1, 8), -1, np.float32))[None, None]
