"""Reading and writing caffemodels. At its peak, reading holds the values twice."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from google.protobuf.message import DecodeError

from caffe_conformance.findings.codes import files as file_codes
from caffe_conformance.findings.codes import weights as codes
from caffe_conformance.findings.finding import Finding
from caffe_conformance.formats.caffemodel.blobs import (
    StoredBlob,
    as_float32,
    stored_shape,
    take_blob,
)
from caffe_conformance.formats.caffemodel.framing import MOST_RECORDS, Ending, Extent, extent
from caffe_conformance.formats.file_kind import HDF5_SIGNATURE, FileKind, detect_kind, looks_binary
from caffe_conformance.formats.schema import message_class
from caffe_conformance.formats.source import Message, NetSource
from caffe_conformance.formats.upgrade import upgraded_layers
from caffe_conformance.spec.contract import Array, Weights
from caffe_conformance.spec.dialects import CAFFE_1_0, Dialect
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import read_bytes
from caffe_conformance.support.text import counted

LARGEST_CAFFEMODEL = 2**31 - 1  # protobuf's limit, and so Caffe's

_DOWNLOAD_AGAIN = "download or copy it again, and compare its size with the original's"
_FATAL_UPGRADES = (file_codes.MIXED_FORMS, file_codes.BAD_V0_NET)


@dataclass(frozen=True, eq=False)
class StoredLayer:
    name: str
    bottoms: tuple[str, ...]
    tops: tuple[str, ...]
    blobs: tuple[StoredBlob, ...]


@dataclass(frozen=True, eq=False)
class Caffemodel:
    path: Path
    source: NetSource  # the net inside, without its blobs; its findings are the file's
    layers: tuple[StoredLayer, ...] = ()
    readable: bool | None = False  # by Caffe. None for HDF5, which Caffe reads and we do not


def read_caffemodel(path: Path, dialect: Dialect) -> Caffemodel:
    data = read_bytes(path, LARGEST_CAFFEMODEL)
    is_hdf5 = data.startswith(HDF5_SIGNATURE)
    if is_hdf5 or (dialect.hdf5_weights_by_suffix and path.suffix == ".h5"):
        return _hdf5(path, is_hdf5, dialect)
    size, where, other_kind = len(data), extent(data), _other_kind(path, data)
    if where.ending is Ending.TOO_MANY_RECORDS:
        raise InputError(f"holds more than the limit of {MOST_RECORDS:,} layers", path=path)
    if where.ending is Ending.STOPS_EARLY:
        data = data[: where.offset]
    try:
        bulk = message_class("NetParameter", dialect, bulk=True).FromString(data)
        del data
        layers = _take_layers(bulk, dialect)
        net = message_class("NetParameter", dialect).FromString(bulk.SerializePartialToString())
    except DecodeError:
        return _unreadable(path, _undecodable(size, where, other_kind), dialect)
    if missing := net.FindInitializationErrors():
        message = f"{dialect.name} cannot decode the file: it lacks the field `{missing[0]}`"
        advice = "a fork has used that field's number for something else; try `--dialect all`"
        return _unreadable(path, Finding(codes.UNDECODABLE, message, advice), dialect)
    _escape_undecodable_text(net)
    sources, upgrade_findings = upgraded_layers(net, None, (), dialect)
    findings = [finding for finding in upgrade_findings if finding.code in _FATAL_UPGRADES]
    readable = not findings
    findings += _silent_damage(size, where, other_kind, layers)
    placed = tuple(replace(finding, path=str(path)) for finding in findings)
    return Caffemodel(path, NetSource(net, sources, placed), layers, readable)


def to_caffemodel(weights: Weights) -> bytes:
    """A file that gives these weights to any net with layers of these names."""
    net = message_class("NetParameter", CAFFE_1_0, bulk=True)()
    for name, arrays in weights.items():
        layer = net.layer.add(name=name)
        for array in arrays:
            blob = layer.blobs.add(data=[np.asarray(array, "<f4").tobytes()])
            if np.ndim(array):  # Caffe gives a scalar no shape, and OpenCV refuses an empty one
                blob.shape.dim.extend(np.shape(array))
    data: bytes = net.SerializeToString()
    return data


def blob_array(blob: Message) -> Array:
    """A blob that is written inside a layer, in the shape that it declares."""
    return as_float32(np.array(blob.double_data or blob.data)).reshape(stored_shape(blob))


def _take_layers(bulk: Message, dialect: Dialect) -> tuple[StoredLayer, ...]:
    layers = []
    for wiring in (*bulk.layers, *bulk.layer):
        holder = wiring.layer if hasattr(wiring, "layer") and wiring.HasField("layer") else wiring
        blobs = tuple(take_blob(blob, dialect) for blob in holder.blobs)
        holder.ClearField("blobs")
        if holder is wiring or holder.type != "padding":
            bottoms, tops = tuple(map(_text, wiring.bottom)), tuple(map(_text, wiring.top))
            layers.append(StoredLayer(_text(holder.name), bottoms, tops, blobs))
    return tuple(layers)


def _text(value: str | bytes) -> str:
    # Caffe's strings are bytes, and protobuf hands over as such those that are not UTF-8.
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else value


def _escape_undecodable_text(message: Message) -> None:
    for field, value in message.ListFields():
        repeated = hasattr(value, "extend")
        for index, item in enumerate(value if repeated else [value]):
            if field.message_type:
                _escape_undecodable_text(item)
            elif isinstance(item, bytes) and repeated:
                value[index] = _text(item)
            elif isinstance(item, bytes):
                setattr(message, field.name, _text(item))


def _other_kind(path: Path, data: bytes) -> FileKind | None:
    if path.suffix == ".solverstate":
        return FileKind("a solver's state", "give the .caffemodel that was saved beside it")
    if data and not looks_binary(data) and b"{" in data[:4096] and not detect_kind(data):
        return FileKind("text, such as a prototxt", "give the binary file that training saved")
    return detect_kind(data)


def _unreadable(
    path: Path, finding: Finding, dialect: Dialect, readable: bool | None = False
) -> Caffemodel:
    findings = (replace(finding, path=str(path)),)
    source = NetSource(message_class("NetParameter", dialect)(), (), findings)
    return Caffemodel(path, source, readable=readable)


def _hdf5(path: Path, is_hdf5: bool, dialect: Dialect) -> Caffemodel:
    if dialect.hdf5_weights_by_suffix and is_hdf5 != (path.suffix == ".h5"):
        message = (
            f"{dialect.name} reads weights as HDF5 exactly when the name ends in `.h5`, "
            f"and this file is {'' if is_hdf5 else 'not '}HDF5"
        )
        return _unreadable(path, Finding(codes.UNDECODABLE, message, "rename the file"), dialect)
    message = "these weights are in HDF5, which Caffe reads and this tool does not"
    advice = "load them in Caffe and call `net.save(path)`, which writes a binary caffemodel"
    return _unreadable(path, Finding(codes.HDF5_UNCHECKED, message, advice), dialect, readable=None)


def _undecodable(size: int, where: Extent, other_kind: FileKind | None) -> Finding:
    if other_kind:
        message = f"this file is {other_kind.what}, not a caffemodel, and Caffe refuses it"
        return Finding(codes.NOT_A_CAFFEMODEL, message, other_kind.help)
    if where.ending is Ending.CUT_SHORT and size + where.missing <= LARGEST_CAFFEMODEL:
        message = (
            f"the caffemodel is truncated: it ends after {counted(size, 'byte')}, in the middle "
            f"of a record that needs at least {where.missing:,} more"
        )
        return Finding(codes.TRUNCATED, message, _DOWNLOAD_AGAIN)
    message = "Caffe cannot decode this file: it is corrupt, or is not a caffemodel"
    return Finding(codes.UNDECODABLE, message, _DOWNLOAD_AGAIN)


def _silent_damage(
    size: int, where: Extent, other_kind: FileKind | None, layers: tuple[StoredLayer, ...]
) -> list[Finding]:
    """What is wrong with a file that Caffe loads without complaint."""
    if not any(layer.blobs for layer in layers) and (other_kind or not layers):
        what = f"is {other_kind.what}" if other_kind else "holds no layers" if size else "is empty"
        message = (
            f"the caffemodel {what}; Caffe loads it without complaint, and every weight keeps "
            "its filler's value"
        )
        return [
            Finding(codes.NO_WEIGHTS, message, other_kind.help if other_kind else _DOWNLOAD_AGAIN)
        ]
    if where.ending is Ending.STOPS_EARLY:
        message = (
            f"Caffe silently stops reading the caffemodel after {where.offset:,} of its "
            f"{size:,} bytes, where it is padded or damaged"
        )
        return [Finding(codes.STOPS_EARLY, message, _DOWNLOAD_AGAIN)]
    return []
