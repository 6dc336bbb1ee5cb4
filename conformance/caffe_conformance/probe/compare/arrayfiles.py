"""Inputs, dumps and golden data, as .npy and .npz files."""

import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError

import numpy as np

from caffe_conformance.net.feeding import GIB, MEMORY_LIMIT
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import explained, replacing
from caffe_conformance.support.text import counted


def read_archive(path: Path, names: Collection[str] | None = None) -> dict[str, Array]:
    """The arrays of an .npz, or those of them that have these names."""
    with _reading(path, ".npz"), zipfile.ZipFile(path) as archive:
        members = {
            name: member
            for member in archive.infolist()
            if (name := member.filename.removesuffix(".npy")) != member.filename
            and (names is None or name in names)
        }
        if sum(member.file_size for member in members.values()) > MEMORY_LIMIT:
            raise InputError(f"holds more than the limit of {MEMORY_LIMIT // GIB} GiB", path=path)
        return {
            name: _real(np.lib.format.read_array(archive.open(member)), f"`{name}`", path)
            for name, member in members.items()
        }


def write_archive(path: Path, arrays: Blobs) -> None:
    # np.savez takes names as keywords, so it cannot save a blob that is called `file`.
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_inputs(arguments: Sequence[str], names: Collection[str]) -> Mapping[str, Array]:
    """Each argument is `BLOB=FILE.npy`, an .npz with inputs by name, or a lone input's .npy."""
    inputs: dict[str, Array] = {}
    for argument in arguments:
        for name, array in _named_arrays(argument, names).items():
            if inputs.setdefault(name, array) is not array:
                raise InputError(f"--input gives `{name}` twice")
    return inputs


def _named_arrays(argument: str, names: Collection[str]) -> Mapping[str, Array]:
    name, _, file = argument.partition("=")
    if file and not Path(argument).exists():
        return {name: _read_single(Path(file).expanduser())}
    path = Path(argument)
    if path.suffix.lower() == ".npz":
        if found := read_archive(path, names):
            return found
        raise InputError(f"has none of the net's inputs ({', '.join(names)})", path=path)
    if len(names) != 1:
        hint = f"write --input BLOB={argument}"
        raise InputError(f"the net has {counted(len(names), 'input')}", path=path, hint=hint)
    return {next(iter(names)): _read_single(path)}


def _read_single(path: Path) -> Array:
    with _reading(path, ".npy"):
        return _real(np.lib.format.open_memmap(path, mode="r"), "it", path)


def _real(array: Array, subject: str, path: Path) -> Array:
    if array.dtype.kind not in "biuf":
        raise InputError(f"{subject} holds {array.dtype.name} values, not real numbers", path=path)
    return array


@contextmanager
def _reading(path: Path, kind: str) -> Iterator[None]:
    damage = (ValueError, EOFError, RuntimeError, SyntaxError, TokenError)
    with explained("read", path):
        try:
            yield
        except InputError:
            raise
        except (*damage, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"not a readable {kind} file: {error}", path=path) from error
