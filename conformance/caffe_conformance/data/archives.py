"""Inputs, dumps and golden data, as .npy and .npz files."""

import zipfile
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np

from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import atomic_write
from caffe_conformance.support.limits import GIB, MEMORY_LIMIT
from caffe_conformance.support.numpy_files import map_npy, reading_numpy, require_real
from caffe_conformance.support.text import counted


def read_archive(path: Path, names: Collection[str] | None = None) -> dict[str, Array]:
    """The arrays of an .npz, or those of them that have these names."""
    with reading_numpy(path, ".npz"), zipfile.ZipFile(path) as archive:
        members = {
            name: member
            for member in archive.infolist()
            if (name := member.filename.removesuffix(".npy")) != member.filename
            and (names is None or name in names)
        }
        if sum(member.file_size for member in members.values()) > MEMORY_LIMIT:
            raise InputError(f"holds more than the limit of {MEMORY_LIMIT // GIB} GiB", path=path)
        arrays = {name: np.lib.format.read_array(archive.open(at)) for name, at in members.items()}
    for name, array in arrays.items():
        require_real(array.dtype, path, f"`{name}`")
    return arrays


def write_archive(path: Path, arrays: Blobs) -> None:
    # np.savez takes names as keywords, so it cannot save a blob that is called `file`.
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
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
        return {name: map_npy(Path(file).expanduser())}
    path = Path(argument)
    if path.suffix.lower() == ".npz":
        if found := read_archive(path, names):
            return found
        raise InputError(f"has none of the net's inputs ({', '.join(names)})", path=path)
    if len(names) != 1:
        hint = f"write --input BLOB={argument}"
        raise InputError(f"the net has {counted(len(names), 'input')}", path=path, hint=hint)
    return {next(iter(names)): map_npy(path)}
