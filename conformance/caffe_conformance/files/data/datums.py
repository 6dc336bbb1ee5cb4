"""The source of Data and AnnotatedData: a database of Datum or AnnotatedDatum records."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path

import numpy as np
from google.protobuf.message import DecodeError

from caffe_conformance.files.data.databases import count_records, records
from caffe_conformance.files.data.images import (
    CONVERT,
    as_jpeg,
    decode_image,
    format_unknown_to_caffe,
)
from caffe_conformance.files.data.samples import Place, Sample
from caffe_conformance.files.data.transform import Transform
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.dialects import CAFFE_1_0, SSD, Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import shape_text, shortened

_LONGEST_KEY_SHOWN = 80
_BOX = attrgetter("xmin", "ymin", "xmax", "ymax", "difficult")
_REBUILD = "the record is damaged; build the database again"


@dataclass(frozen=True)
class Database:
    path: Path
    force_colour: bool = False
    force_grey: bool = False

    def count(self) -> int:
        return count_records(self.path)

    def samples(self) -> Iterator[Sample]:
        for datum, place in datums(self.path):
            yield self._sample(datum, place)

    def _sample(self, datum: Message, place: Place) -> Sample:
        image = self._decoded(datum, place) if datum.encoded else datum_values(datum, place)
        return Sample((image, datum.label), place, is_raw=not datum.encoded)

    def _decoded(self, datum: Message, place: Place) -> Array:
        if self.force_colour and self.force_grey:
            raise place.error("Caffe refuses `force_color` with `force_gray`", "delete one of them")
        colour = self.force_colour if self.force_colour or self.force_grey else None
        if problem := format_unknown_to_caffe(datum.data, is_record=True):
            raise place.error(f"its image {problem}", CONVERT)
        if (image := decode_image(datum.data, colour=colour)) is None:
            raise place.error("its encoded image cannot be decoded", _REBUILD)
        if image.dtype != np.uint8:
            problem = f"its image has {image.dtype} pixels, and Caffe takes only 8 bits"
            raise place.error(problem, "`force_color` or `force_gray` reduces it to 8 bits")
        return image.transpose(2, 0, 1)


@dataclass(frozen=True)
class AnnotatedDatabase(Database):
    """Derived from the SSD fork's annotated_data_layer.cpp."""

    states_boxes: bool = False  # the layer has `anno_type`; otherwise the first record decides
    # What a `batch_sampler` that keeps the whole picture does to the boxes; None without one.
    sampling: Transform | None = None

    @staticmethod
    def of(layer: Message, path: Path) -> "AnnotatedDatabase":
        transform = layer.transform_param
        database = AnnotatedDatabase(path, transform.force_color, transform.force_gray)
        if not hasattr(layer, "annotated_data_param"):  # `check` tries dialects that lack it
            return database
        settings = layer.annotated_data_param
        constraint = transform.emit_constraint if transform.HasField("emit_constraint") else None
        is_sampled = any(map(_gives_samples, settings.batch_sampler))
        sampling = Transform(emit_constraint=constraint) if is_sampled else None
        return replace(database, states_boxes=settings.HasField("anno_type"), sampling=sampling)

    def samples(self) -> Iterator[Sample]:
        has_boxes = self.states_boxes or None
        for record, place in datums(self.path, "AnnotatedDatum", SSD):
            if not record.HasField("datum"):
                raise place.error("it is no AnnotatedDatum", "a Data layer reads plain records")
            has_boxes = record.HasField("type") if has_boxes is None else has_boxes
            if not (record.HasField("type") if has_boxes else record.datum.HasField("label")):
                raise place.error(f"it has no `{'type' if has_boxes else 'label'}`", _REBUILD)
            datum, objects = record.datum, _objects(record)
            if self.sampling and datum.encoded:  # the fork stores its crop as a JPEG again
                datum.data = as_jpeg(self._decoded(datum, place).transpose(1, 2, 0))
            sample = self._sample(datum, place)
            if self.sampling:
                objects = self.sampling.fitted_objects(objects, np.shape(sample.values[0])[1:])
            yield sample._replace(objects=objects) if has_boxes else sample


def _gives_samples(sampler: Message) -> bool:
    is_allowed = sampler.max_sample or not sampler.HasField("max_sample")
    return bool(sampler.use_original_image and sampler.max_trials and is_allowed)


def _objects(record: Message) -> Array:
    rows = [
        (group.group_label, each.instance_id, *_BOX(each.bbox))
        for group in record.annotation_group
        for each in group.annotation
    ]
    return np.array(rows, np.float32).reshape(-1, 7)


def datums(
    path: Path, kind: str = "Datum", dialect: Dialect = CAFFE_1_0
) -> Iterator[tuple[Message, Place]]:
    """Records are numbered from 0, like the keys that Caffe's tools write."""
    parse, index = message_class(kind, dialect).FromString, -1
    for index, (key, value) in enumerate(records(path)):
        shown = shortened(key.decode(errors="backslashreplace"), _LONGEST_KEY_SHOWN)
        place = Place(path, f"record {index} (key `{shown}`)")
        try:
            datum = parse(value)
        except DecodeError as error:
            raise place.error(f"it is no {kind}", _REBUILD) from error
        yield datum, place
    if index < 0:
        raise InputError("the database holds no records", path=path)


def datum_values(datum: Message, place: Place) -> Array:
    """The bytes of a record that is not encoded, or its floats if it has no bytes."""
    shape = (datum.channels, datum.height, datum.width)
    if min(shape) < 1:
        hint = "a Data layer reads Datum records with `channels`, `height` and `width`"
        raise place.error(f"its shape is {shape_text(shape)}", hint)
    data, size = datum.data, math.prod(shape)
    values = np.frombuffer(data, np.uint8) if data else np.array(datum.float_data, np.float32)
    # Caffe ignores values past the shape's end, and reads whatever follows too few.
    if values.size < size:
        problem = f"it has {values.size:,} values, and its shape {shape_text(shape)} needs {size:,}"
        raise place.error(problem, _REBUILD)
    return values[:size].reshape(shape)
