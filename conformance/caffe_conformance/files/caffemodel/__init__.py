"""Reading and writing caffemodels. At its peak, reading holds the values twice."""

import mmap
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from google.protobuf.message import DecodeError

from caffe_conformance.files.access import os_errors_as_input_errors, read_bytes
from caffe_conformance.files.caffemodel.blobs import MixedEncoding
from caffe_conformance.files.caffemodel.decoding import StoredLayer, parse_stored, split_stored
from caffe_conformance.files.caffemodel.digest import read_with_digest
from caffe_conformance.files.caffemodel.encoding import encoded_net
from caffe_conformance.files.caffemodel.framing import (
    MOST_RECORDS,
    Ending,
    Extent,
    extent,
    most_blobs,
    stores_raw_data,
    without_blobs,
)
from caffe_conformance.files.caffemodel.hdf5 import NotCaffeHdf5, hdf5_layers
from caffe_conformance.files.file_kind import HDF5_SIGNATURE, FileKind, detect_kind, looks_binary
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import LayerSource, NetSource
from caffe_conformance.files.upgrade import upgraded_layers
from caffe_conformance.spec.contract import Weights
from caffe_conformance.spec.dialects import CAFFE_1_0, Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import MissingExtra
from caffe_conformance.spec.findings.codes import files as file_codes
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted

LARGEST_CAFFEMODEL = 2**31 - 1  # protobuf's limit, and so Caffe's

_Found = TypeVar("_Found")
_DOWNLOAD_AGAIN = "download or copy it again, and compare its size with the original's"
_FATAL_UPGRADES = (file_codes.MIXED_FORMS, file_codes.BAD_V0_NET)


@dataclass(frozen=True, eq=False)
class Caffemodel:
    path: Path
    source: NetSource  # the net inside, without its blobs; its findings are the file's
    layers: tuple[StoredLayer, ...] = ()
    readable: bool | None = False  # by Caffe. None for HDF5 if h5py is absent
    # Gives the SHA-256 of the bytes that were read, if they are weights and can still be had.
    digest: Callable[[], str | None] = lambda: None
    params_sha256: str | None = None  # of the arrays that were laid over them

    @property
    def sha256(self) -> str | None:
        return self.digest()


def read_caffemodel(path: Path, dialect: Dialect) -> Caffemodel:
    data, digest = read_with_digest(path, LARGEST_CAFFEMODEL)
    is_hdf5 = data.startswith(HDF5_SIGNATURE)
    if is_hdf5 or (dialect.hdf5_weights_by_suffix and path.suffix == ".h5"):
        return replace(_hdf5(path, data, dialect), digest=digest)
    size, where, other_kind = len(data), extent(data), _other_kind(path, data)
    if where.ending is Ending.TOO_MANY_RECORDS:
        raise InputError(f"holds more than the limit of {MOST_RECORDS:,} layers", path=path)
    end = where.offset if where.ending is Ending.STOPS_EARLY else size
    try:
        stored = parse_stored(data[:end], dialect)
        # A pipe cannot be read again, so its bytes are kept.
        data = b"" if path.is_file() else data
        try:
            layers, net = split_stored(stored, dialect)
        except MixedEncoding:
            data = data or read_bytes(path, LARGEST_CAFFEMODEL)
            layers, net = split_stored(parse_stored(data[:end], dialect, bulk=False), dialect)
    except DecodeError:
        finding = _undecodable(size, where, other_kind)
        if finding.code is codes.UNDECODABLE and has_clashing_settings(path, dialect):
            message = f"{dialect.name} cannot decode the settings that are stored with the weights"
            finding = Finding(codes.UNDECODABLE, message, _clash_advice(dialect))
        return _unreadable(path, finding, dialect)
    if missing := net.FindInitializationErrors():
        message = f"{dialect.name} cannot decode the file: it lacks the field `{missing[0]}`"
        finding = Finding(codes.UNDECODABLE, message, _clash_advice(dialect))
        return _unreadable(path, finding, dialect)
    sources, upgrade_findings = upgraded_layers(net, None, (), dialect)
    findings = [finding for finding in upgrade_findings if finding.code in _FATAL_UPGRADES]
    readable = not findings
    findings += _silent_damage(size, where, other_kind, layers)
    placed = tuple(replace(finding, path=str(path)) for finding in findings)
    return Caffemodel(path, NetSource(net, sources, placed), layers, readable, digest)


def has_clashing_settings(path: Path, dialect: Dialect) -> bool:
    """Whether only a fork's use of field numbers stops the dialect from decoding the file."""
    if not (settings := _scanned(path, without_blobs)):
        return False
    as_fork = dialect.extended(fork_weights=True)
    return not _decodes(settings, dialect) and _decodes(settings, as_fork)


def has_raw_data(path: Path) -> bool:
    """Whether NVCaffe or OpenCV saved values in a field that other Caffes skip."""
    return bool(_scanned(path, stores_raw_data))


def has_layer_of_more_blobs(path: Path, count: int) -> bool:
    return (_scanned(path, most_blobs) or 0) > count


def _scanned(path: Path, scan: Callable[[mmap.mmap], _Found]) -> _Found | None:
    """None for an empty file, and for a pipe, which can be read only once."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with (
        os_errors_as_input_errors("read", path),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        return scan(data)


def to_caffemodel(weights: Weights) -> bytes:
    """A file that gives these weights to any net with layers of these names."""
    layer = message_class("LayerParameter", CAFFE_1_0)
    layers = ((layer(name=name), arrays) for name, arrays in weights.items())
    return b"".join(encoded_net(layers, CAFFE_1_0))


def _decodes(data: bytes, dialect: Dialect) -> bool:
    try:
        return bool(parse_stored(data, dialect).IsInitialized())
    except DecodeError:
        return False


def _clash_advice(dialect: Dialect) -> str:
    return (
        "a fork has used a field's number for something else: use that fork, or read only the "
        f"names and blobs with `{option('--dialect', dialect.extended(fork_weights=True).name)}`"
    )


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


def _hdf5(path: Path, data: bytes, dialect: Dialect) -> Caffemodel:
    is_hdf5 = data.startswith(HDF5_SIGNATURE)
    if dialect.hdf5_weights_by_suffix and is_hdf5 != (path.suffix == ".h5"):
        message = (
            f"{dialect.name} reads weights as HDF5 exactly when the name ends in `.h5`, "
            f"and this file is {'' if is_hdf5 else 'not '}HDF5"
        )
        return _unreadable(path, Finding(codes.UNDECODABLE, message, "rename the file"), dialect)
    try:
        layers = hdf5_layers(data)
    except MissingExtra as error:
        finding = Finding(
            codes.HDF5_UNCHECKED, "these weights are in HDF5, and were not read", str(error)
        )
        return _unreadable(path, finding, dialect, readable=None)
    except NotCaffeHdf5 as error:
        message = f"Caffe cannot load weights from this HDF5 file: {error}"
        return _unreadable(path, Finding(codes.UNDECODABLE, message, error.advice), dialect)
    net = message_class("NetParameter", dialect)()
    sources = tuple(LayerSource(net.layer.add(name=layer.name)) for layer in layers)
    damage = _silent_damage(len(data), Extent(Ending.WHOLE, len(data)), None, layers)
    findings = tuple(replace(finding, path=str(path)) for finding in damage)
    return Caffemodel(path, NetSource(net, sources, findings), layers, readable=True)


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
