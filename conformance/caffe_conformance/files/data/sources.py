"""Opening the source that a data layer names."""

import os
from pathlib import Path

from caffe_conformance.files.data.databases import backend_of
from caffe_conformance.files.data.datums import AnnotatedDatabase, Database
from caffe_conformance.files.data.hdf5 import Hdf5List
from caffe_conformance.files.data.image_list import ImageList
from caffe_conformance.files.data.samples import SOURCE_BLOCKS, SampleSource, settings_of
from caffe_conformance.files.source import Message
from caffe_conformance.spec.errors import InputError


def open_source(
    layer: Message, replacement: Path | None = None, root_folder: Path | None = None
) -> SampleSource:
    """Paths start from the working directory, as in Caffe."""
    settings = settings_of(layer)
    path = replacement or Path(settings.source)
    if SOURCE_BLOCKS[layer.type] == "data_param":
        backend = _require_database(path)
        stated = settings.DB.Name(settings.backend)
        # A replacement may be of either kind. Caffe itself opens only the kind that is stated.
        if replacement is None and backend != stated:
            message = f"the layer's `backend` is {stated}, so Caffe cannot open this database"
            raise InputError(message, path=path, hint=f"set `backend: {backend}`")
        if layer.type == "AnnotatedData":
            return AnnotatedDatabase.of(layer, path)
        return Database(path, layer.transform_param.force_color, layer.transform_param.force_gray)
    if path.is_dir():
        raise InputError(f"is a folder, and the source of {layer.type} is a text list", path=path)
    if layer.type == "HDF5Data":
        return Hdf5List(path, tuple(layer.top))
    root = settings.root_folder if root_folder is None else f"{root_folder}{os.sep}"
    size = (settings.new_height, settings.new_width)
    return ImageList(path, root, settings.is_color, size if all(size) else None)


def _require_database(path: Path) -> str:
    if backend := backend_of(path):
        return backend
    hint = (
        "the layer reads a folder that holds `data.mdb` (LMDB) or `CURRENT` (LevelDB); "
        "to test on a folder of pictures, give the deploy net"
    )
    raise InputError("is neither an LMDB nor a LevelDB", path=path, hint=hint)
