"""What a data layer's files say of its shapes. NumPy is loaded only if a file is present."""

from dataclasses import dataclass, replace

from caffe_conformance.files.data.samples import SOURCE_BLOCKS, is_present, settings_of
from caffe_conformance.files.source import Message
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError


@dataclass(frozen=True)
class Survey:
    sample_shape: Shape | dict[str, Shape] | None = None  # as stored; by top for HDF5Data
    samples: int | None = None
    mean_shape: Shape | None = None
    mean_mismatch: str | None = None  # Caffe loads such a net, and aborts on the first batch
    unreadable: InputError | None = None


def survey(layer: Message, dialect: Dialect) -> Survey:
    """Never raises: an absent file gives None, and a damaged file gives `unreadable`."""
    if layer.type not in SOURCE_BLOCKS or not layer.top:
        return Survey()
    found = _of_source(layer) if is_present(settings_of(layer).source) else Survey()
    settings = layer.transform_param
    if layer.type == "HDF5Data" or not (found.sample_shape or is_present(settings.mean_file)):
        return found
    if settings.HasField("mean_file") and not is_present(settings.mean_file):
        return found
    from caffe_conformance.files.data.transform import Transform

    try:
        transform = Transform.of(settings, dialect)
    except InputError as error:
        return replace(found, unreadable=found.unreadable or error)
    if transform.mean_image is not None:
        found = replace(found, mean_shape=transform.mean_image.shape)
    shape = found.sample_shape or _stated_shape(layer)
    resizes = dialect.transform_resizes and settings.HasField("resize_param")
    if isinstance(shape, tuple) and not resizes:
        found = replace(found, mean_mismatch=transform.mean_mismatch(shape))
    return found


def _of_source(layer: Message) -> Survey:
    import numpy as np

    from caffe_conformance.files.data.databases import LEVELDB, backend_of
    from caffe_conformance.files.data.datums import Database
    from caffe_conformance.files.data.sources import open_source

    try:
        source = open_source(layer)
        shapes = [np.shape(value) for value in next(source.samples()).values]
        # A LevelDB can be counted only by reading all of it.
        is_slow = isinstance(source, Database) and backend_of(source.path) == LEVELDB
        samples = None if is_slow else source.count()
    except InputError as error:
        return Survey(unreadable=error)
    by_top = dict(zip(layer.top, shapes, strict=False))
    return Survey(by_top if layer.type == "HDF5Data" else shapes[0], samples)


def _stated_shape(layer: Message) -> Shape | None:
    settings = layer.image_data_param
    if layer.type != "ImageData" or not (settings.new_height and settings.new_width):
        return None
    return 3 if settings.is_color else 1, settings.new_height, settings.new_width
