"""Validates what a backend returned, and converts it to the contract's records.

Equivalent forms are accepted: NumPy scalars, lists for arrays, mappings for records.
"""

import reprlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeVar

import numpy as np

from caffe_conformance.harness.backends.reply import Malformed, clipped
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import (
    AccuracyResult,
    Answer,
    Array,
    Blobs,
    LayerRow,
    Shape,
    Suite,
)
from caffe_conformance.spec.dialects import DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import encodable, printable, suggest

_T = TypeVar("_T")
_LONGEST_NAME = 100
_ACCURACY_KEYS = tuple(field.name for field in fields(AccuracyResult))


def read_answer(suite: Suite, value: object) -> Answer:
    """The answer shares no memory with `value`, which the backend may go on to overwrite."""
    match suite:
        case Suite.ACCURACY:
            return _accuracy(value)
        case Suite.NETS:
            return _each(_row, list(value) if isinstance(value, Iterator) else value, "layers")
        case Suite.LAYERS:
            return read_blobs(value)


def read_info(spec: str, claims: Mapping[str, object]) -> BackendInfo:
    """From a backend's `name`, `version`, `methods`, `dialects` and `input_layers`."""
    name = _text(claims.get("name"), "name")
    if not name.strip() or len(name) > _LONGEST_NAME:
        raise Malformed(f"`name` must have 1 to {_LONGEST_NAME} characters")
    known_methods = [suite.method for suite in Suite]
    methods = _names(claims.get("methods"), "method")
    check_names(methods, "method", known_methods)
    if not methods:
        raise Malformed(f"the backend has none of the methods {', '.join(known_methods)}")
    version, input_layers = claims.get("version"), claims.get("input_layers")
    if not isinstance(input_layers, bool | None):
        raise type_error("input_layers", "true or false", input_layers)
    return BackendInfo(
        name=printable(name),
        spec=spec,
        version=None if version is None else printable(str(version)[:_LONGEST_NAME]),
        suites=tuple(suite for suite in Suite if suite.method in methods),
        dialects=tuple(dict.fromkeys(map(_dialect, _names(claims.get("dialects"), "dialect")))),
        input_layers=bool(input_layers),
    )


def check_names(names: Collection[object], kind: str, known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            shown = str(name)[:_LONGEST_NAME]
            raise Malformed(f"unknown {kind} `{shown}`: {suggest(shown, known)}")


def type_error(what: str, wanted: str, value: object) -> Malformed:
    # Other objects' reprs hold addresses, which would make two runs' reports differ.
    plain = value is None or isinstance(value, str | bytes | int | float | list | tuple | dict)
    shown = reprlib.repr(value) if plain else f"of type {type(value).__name__}"
    return Malformed(f"`{what}` must be {wanted}, and is {shown}")


def read_shape(value: object, what: str) -> Shape:
    return _each(_whole, value, what)


def _names(value: object, kind: str) -> tuple[str, ...]:
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    names = (value,) if isinstance(value, str) else _each(_text, value or (), f"{kind}s")
    return tuple(dict.fromkeys(names))


def _dialect(claim: str) -> str:
    """The canonical name, whose extensions are in alphabetical order."""
    check_names([claim.partition("+")[0].strip()], "dialect", DIALECTS)
    try:
        return dialect_named(claim).name
    except InputError as error:
        raise Malformed(clipped(str(error))) from None


def _accuracy(value: object) -> AccuracyResult:
    if isinstance(value, AccuracyResult):
        value = {key: getattr(value, key) for key in _ACCURACY_KEYS}
    if not isinstance(value, Mapping):
        raise type_error("accuracy()", "an AccuracyResult", value)
    check_names(value.keys(), "key", _ACCURACY_KEYS)
    per_class, hits, count = (value.get(key) for key in ("per_class", "hits", "count"))
    return AccuracyResult(
        accuracy=_scalar(value.get("accuracy"), "accuracy"),
        per_class=None if per_class is None else _numbers(per_class, "per_class"),
        hits=None if hits is None else _whole(hits, "hits"),
        count=None if count is None else _whole(count, "count"),
    )


def _row(value: object, what: str) -> LayerRow:
    if isinstance(value, LayerRow):
        value = vars(value)
    if not isinstance(value, Mapping):
        raise type_error(what, "a LayerRow or a mapping", value)
    return LayerRow(
        name=_text(value.get("name"), f"{what}.name"),
        type=_text(value.get("type"), f"{what}.type"),
        bottoms=_each(_text, value.get("bottoms", ()), f"{what}.bottoms"),
        tops=_each(_text, value.get("tops", ()), f"{what}.tops"),
        top_shapes=_each(read_shape, value.get("top_shapes", ()), f"{what}.top_shapes"),
        param_shapes=_each(read_shape, value.get("param_shapes", ()), f"{what}.param_shapes"),
    )


def read_blobs(value: object, what: str = "blobs") -> Blobs:
    if not isinstance(value, Mapping):
        raise type_error(what, "a mapping from names to arrays", value)
    return {_text(name, "a blob's name"): _numbers(blob, name) for name, blob in value.items()}


def _each(read: Callable[[object, str], _T], value: object, what: str) -> tuple[_T, ...]:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise type_error(what, "a list", value)
    return tuple(read(item, f"{what}[{index}]") for index, item in enumerate(value))


def _text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise type_error(what, "a string", value)
    return encodable(value)


def _numbers(value: Any, what: str, wanted: str = "an array of real numbers") -> Array:
    try:
        array = np.asarray(value)
    except (ValueError, TypeError, RuntimeError) as error:  # ragged, or a tensor on a GPU
        raise Malformed(f"`{what}` must be {wanted}: {error}") from error
    if array.dtype.kind == "b" and array.ndim:  # a mask, such as Threshold's top
        return array.astype(np.float32)
    if array.dtype.kind not in "fiu":
        raise type_error(what, wanted, value)
    # Values beyond float64 have no form on the wire.
    return array.astype(np.float64 if array.itemsize > 8 else array.dtype, order="C")


def _scalar(value: object, what: str) -> float:
    array = _numbers(value, what, "a number")
    if array.ndim:
        raise Malformed(f"`{what}` must be a scalar with no axes, and has shape {array.shape}")
    return float(array)


def _whole(value: object, what: str) -> int:
    if type(value) is int and abs(value) < 2**63:
        return value
    number = _scalar(value, what)
    if not number.is_integer() or abs(number) >= 2**63:
        raise type_error(what, "a whole number", number)
    return int(number)
