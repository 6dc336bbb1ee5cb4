"""Layer types from a user's own Python code. Only files that the user names are imported."""

import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.net.layers.layer_type import LayerType
from caffe_conformance.net.layers.user import pycaffe
from caffe_conformance.net.layers.user.declared import declared_type
from caffe_conformance.net.layers.user.fields import block_of, schema_text
from caffe_conformance.net.layers.user.running import UserCodeFailed, import_file
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import Extension
from caffe_conformance.spec.user_layer import Layer

# Finds the bundled types of a name. The registry passes it in, since it imports this package.
TypesNamed = Callable[[str], Sequence[LayerType]]


@dataclass(frozen=True, eq=False)
class UserLayers:
    """What a user's file defines. It stands where a bundled extension has its module."""

    TYPES: tuple[LayerType, ...]
    python_classes: dict[str, type]


def with_user_layers(dialect: Dialect, given: Sequence[Any], bundled: TypesNamed) -> Dialect:
    """The dialect with one more extension for each file or class."""
    return dialect.extended(*(_extension_for(each, bundled) for each in given))


def _extension_for(given: Any, bundled: TypesNamed) -> Extension:
    if isinstance(given, type):
        return _extension(given.__name__, Path(given.__name__), bundled, **{given.__name__: given})
    if not isinstance(given, str | os.PathLike) or Path(given).suffix != ".py":
        hint = "give a file whose name ends in `.py`"
        raise InputError(f"cannot take layers from `{given}`", hint=hint)
    with os_errors_as_input_errors("read", Path(given)):
        stat = Path(given).stat()
    version = (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns)
    return _from_file(Path(given), bundled, version)


@lru_cache(maxsize=32)
def _from_file(path: Path, bundled: TypesNamed, _version: Hashable) -> Extension:
    try:
        module = import_file(path)
    except UserCodeFailed as error:
        raise InputError(f"cannot be imported: it {error}", path=path) from error
    public = {name: each for name, each in vars(module).items() if _is_layer_class(each, name)}
    # A plus sign separates the parts of a dialect's name.
    return _extension(str(path).replace("+", "%2B"), path, bundled, **public)


@lru_cache(maxsize=32)
def _extension(name: str, path: Path, bundled: TypesNamed, /, **classes: type) -> Extension:
    declared = [each for each in dict.fromkeys(classes.values()) if issubclass(each, Layer)]
    python = {key: each for key, each in classes.items() if pycaffe.is_python_layer(each)}
    if not declared and not python:
        hint = "write a subclass of `caffe_conformance.Layer` or `caffe.Layer` that has `forward`"
        raise InputError("defines no layer", path=path, hint=hint)
    replaced = {each: next(iter(bundled(each.type or each.__name__)), None) for each in declared}
    blocks = {each: block_of(each, replaced[each]) for each in declared}
    types = [declared_type(each, blocks[each], path, replaced[each]) for each in declared]
    return Extension(
        name,
        f"the layers of {path}",
        path=path.resolve(),
        schema=schema_text(blocks, path),
        contents=UserLayers((*types, *[pycaffe.PYTHON] * bool(python)), python),
    )


def _is_layer_class(candidate: object, name: str) -> bool:
    if not isinstance(candidate, type):
        return False
    if issubclass(candidate, Layer):
        return candidate.forward is not Layer.forward and not name.startswith("_")
    return pycaffe.is_python_layer(candidate)
