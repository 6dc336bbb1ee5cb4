"""A net's inputs, as named on the command line."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from caffe_conformance.data.arrays import read_archive, read_npy
from caffe_conformance.spec.contract import Array
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import counted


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
        return {name: read_npy(Path(file).expanduser())}
    path = Path(argument)
    if path.suffix.lower() == ".npz":
        if found := read_archive(path, names):
            return found
        raise InputError(f"has none of the net's inputs ({', '.join(names)})", path=path)
    if len(names) != 1:
        hint = f"write --input BLOB={argument}"
        raise InputError(f"the net has {counted(len(names), 'input')}", path=path, hint=hint)
    return {next(iter(names)): read_npy(path)}
