"""Weights in HDF5, laid out as Caffe saves them: one dataset for each blob, `data/LAYER/INDEX`."""

import io
from typing import Any

import numpy as np

from caffe_conformance.files.caffemodel.blobs import StoredBlob
from caffe_conformance.files.caffemodel.decoding import StoredLayer, as_text
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import INT_MAX


class NotCaffeHdf5(Exception):
    """Caffe would refuse the file. The message gives the cause."""

    advice = "give the .caffemodel.h5 that Caffe saved, not a solver's state or a data set"


class _SlashInName(NotCaffeHdf5):
    advice = "save the weights as a binary .caffemodel, or rename the layers without slashes"


def hdf5_layers(data: bytes) -> tuple[StoredLayer, ...]:
    """Raises NotCaffeHdf5, or MissingExtra if h5py is absent."""
    h5py = import_extra("h5py", "reading weights in HDF5")
    try:
        with h5py.File(io.BytesIO(data), "r") as file:
            layers = _member(file, "data", h5py.Group, h5py)
            return tuple(_layer(layers, name, h5py) for name in layers)
    except (OSError, KeyError, RuntimeError) as error:
        raise NotCaffeHdf5(f"it is truncated or corrupt ({error})") from error


def _layer(layers: Any, name: str | bytes, h5py: Any) -> StoredLayer:
    group = _member(layers, name, h5py.Group, h5py)
    if other := next((key for key in group if not str(key).isdecimal()), None):
        if group.get(other, getlink=True, getclass=True) is h5py.HardLink and isinstance(
            group[other], h5py.Group
        ):
            layer = f"{group.name.removeprefix('/data/')}/{other!s}"
            raise _SlashInName(f"HDF5 takes the slash in the layer name `{layer}` for a group")
        raise NotCaffeHdf5(f"`{group.name}` holds `{other}`, where Caffe numbers a layer's blobs")
    keys = sorted(group, key=int)
    blobs = tuple(_blob(_member(group, key, h5py.Dataset, h5py)) for key in keys)
    text = as_text(name) if isinstance(name, bytes) else name
    return StoredLayer(text, (), (), blobs, tuple(map(int, keys)))


def _member(group: Any, name: str | bytes, kind: type, h5py: Any) -> Any:
    # A link to another file is never followed.
    is_inside = not isinstance(group.get(name, getlink=True), h5py.ExternalLink)
    if not is_inside or not isinstance(member := group.get(name), kind):
        path = f"{group.name.rstrip('/')}/{name!s}"
        raise NotCaffeHdf5(f"it has no {kind.__name__.lower()} `{path}`")
    return member


def _blob(dataset: Any) -> StoredBlob:
    if dataset.dtype.kind not in "fiu" or dataset.shape is None or dataset.external:
        raise NotCaffeHdf5(f"`{dataset.name}` does not hold numbers")
    if dataset.size > INT_MAX:
        raise NotCaffeHdf5(f"`{dataset.name}` has more values than a blob can hold")
    values = np.asarray(dataset[()]).reshape(-1)
    values.flags.writeable = False
    return StoredBlob(dataset.shape, False, values, gradient_count=0, has_raw_data=False)
