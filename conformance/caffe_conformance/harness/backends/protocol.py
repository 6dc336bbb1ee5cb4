"""The JSON-lines protocol of docs/backends.md: both sides' messages.

A worker imports this module, and a worker under another Python may have only NumPy.
"""

import base64
import json
import math
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.harness.backends.answers import (
    check_names,
    read_answer,
    read_info,
    read_shape,
    type_error,
)
from caffe_conformance.harness.backends.reply import (
    MESSAGE_CHARACTERS,
    Malformed,
    Reply,
    ReplyStatus,
    clipped,
)
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import (
    AccuracyRequest,
    AccuracyResult,
    Array,
    ForwardRequest,
    LayerRow,
    Request,
    ShapesRequest,
    Suite,
    Unavailable,
    suite_of,
)
from caffe_conformance.spec.limits import MOST_AXES

VERSION = 1
Message: TypeAlias = dict[str, Any]

_GREETING_KEYS = ("protocol", "name", "version", "methods", "dialects", "input_layers")
_NOT_FIELDS = ("id", "method", "folder", "prototxt_file", "caffemodel_file")
_REFUSALS = (ReplyStatus.REJECTED, ReplyStatus.UNSUPPORTED, ReplyStatus.ERROR)
_DTYPES = (
    *(f"float{bits}" for bits in (16, 32, 64)),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)),
)


def to_line(message: Message) -> bytes:
    text = json.dumps(message, default=_plain, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="backslashreplace") + b"\n"


def from_line(line: bytes | memoryview) -> Message:
    try:
        message = json.loads(str(line, errors="replace"))
    except json.JSONDecodeError as error:
        raise Malformed(f"it is not JSON ({error.msg}, column {error.colno})") from error
    except (ValueError, RecursionError) as error:
        raise Malformed("it nests too deeply or holds too long a number") from error
    if not isinstance(message, dict):
        raise Malformed("it is not a JSON object")
    return message


def greeting(info: BackendInfo) -> Message:
    return {
        "protocol": VERSION,
        "name": info.name,
        "version": info.version,
        "methods": [suite.method for suite in info.suites],
        "dialects": info.dialects,
        "input_layers": info.input_layers,
    }


def read_greeting(spec: str, message: Message) -> BackendInfo:
    if message.get("protocol") != VERSION:
        raise type_error(
            "protocol", f"{VERSION}, the version that this release speaks", message.get("protocol")
        )
    if "unavailable" in message:
        raise Unavailable(clipped(str(message["unavailable"]), MESSAGE_CHARACTERS))
    check_names(message.keys(), "key", _GREETING_KEYS)
    return read_info(spec, message)


def request_message(number: int, request: Request) -> Message:
    values = {field.name: getattr(request, field.name) for field in fields(request)}
    return {"id": number, "method": suite_of(request).method, **values}


def read_request(message: Message) -> Request:
    """For our own worker, so the message is trusted."""
    values = {key: value for key, value in message.items() if key not in _NOT_FIELDS}
    if message["method"] == Suite.ACCURACY.method:
        values |= {key: _tensor(values[key], key) for key in ("scores", "labels")}
        return AccuracyRequest(**values)
    values["stages"] = tuple(values["stages"])
    values["data_shapes"] = {
        layer: {top: tuple(shape[top]) for top in shape}
        if isinstance(shape, dict)
        else tuple(shape)
        for layer, shape in values["data_shapes"].items()
    }
    if message["method"] == Suite.NETS.method:
        return ShapesRequest(**values)
    values["inputs"] = {name: _tensor(blob, name) for name, blob in values["inputs"].items()}
    values["weights"] = {
        name: [_weight(blob, name) for blob in blobs] for name, blobs in values["weights"].items()
    }
    values["outputs"] = None if values["outputs"] is None else tuple(values["outputs"])
    return ForwardRequest(**values)


def _weight(value: Message | str, what: str) -> Array:
    """Large weights come as paths. The mapping is private, so the backend may write to it."""
    return np.asarray(np.load(value, "c")) if isinstance(value, str) else _tensor(value, what)


def reply_message(number: int, reply: Reply) -> Message:
    match reply.answer:
        case None:
            return {"id": number, reply.status.value: reply.message}
        case AccuracyResult(accuracy, per_class, hits, count):
            counts = {"hits": hits, "count": count}
            return {"id": number, "accuracy": repr(accuracy), "per_class": per_class, **counts}
        case tuple():
            return {"id": number, "layers": reply.answer}
        case blobs:
            return {"id": number, "blobs": blobs}


def read_reply(suite: Suite, message: Message) -> Reply:
    # A null is an absent key, as a language that serialises one struct for every reply writes it.
    body = {key: value for key, value in message.items() if key != "id" and value is not None}
    for status in _REFUSALS:
        if status in body:
            if len(body) > 1:
                raise Malformed(f"`{status}` must be the only key beside `id`")
            if not isinstance(body[status], str):
                raise type_error(status, "a string", body[status])
            return Reply.without_answer(status, body[status])
    return Reply(ReplyStatus.ANSWERED, read_answer(suite, _answer(suite, body)))


def _answer(suite: Suite, body: Message) -> object:
    if suite is Suite.ACCURACY:
        arrays = {key: _array(body[key], key) for key in ("accuracy", "per_class") if key in body}
        return body | arrays
    key = "layers" if suite is Suite.NETS else "blobs"
    check_names(body.keys(), "key", (key, *_REFUSALS))
    value = body.get(key)
    if suite is Suite.LAYERS and isinstance(value, dict):
        return {name: _array(blob, name) for name, blob in value.items()}
    return value


def _plain(value: object) -> object:
    if isinstance(value, LayerRow):
        return vars(value)
    if isinstance(value, np.ndarray):
        little_endian = value.astype(value.dtype.newbyteorder("<"), copy=False)
        data = base64.b64encode(little_endian.tobytes()).decode()
        return {"dtype": value.dtype.name, "shape": value.shape, "data": data}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{type(value).__name__} has no form in the protocol")


def _array(value: object, what: str) -> object:
    return _tensor(value, what) if isinstance(value, dict) else _spelled_numbers(value, what)


def _spelled_numbers(value: object, what: str, depth: int = 0) -> object:
    """Nested lists in which a number may be a string, since JSON has no NaN or infinity."""
    if isinstance(value, list):
        if depth == MOST_AXES:
            raise Malformed(f"`{what}` has more than {MOST_AXES} axes")
        return [_spelled_numbers(item, what, depth + 1) for item in value]
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise type_error(what, "a number", value)
    try:
        return float(value)
    except (ValueError, OverflowError):
        raise type_error(what, "a number", value) from None


def _tensor(value: Message, what: str) -> Array:
    check_names(value.keys(), f"key of `{what}`,", ("dtype", "shape", "data"))
    check_names([value.get("dtype")], "dtype", _DTYPES)
    dtype = np.dtype(value["dtype"])
    shape = read_shape(value.get("shape"), f"{what}.shape")
    try:
        raw = base64.b64decode(value.get("data"), validate=True)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise type_error(f"{what}.data", "padded base64", value.get("data")) from None
    if len(shape) > MOST_AXES or min(shape, default=0) < 0:
        raise type_error(f"{what}.shape", f"at most {MOST_AXES} sizes, none negative", shape)
    if len(raw) != math.prod(shape) * dtype.itemsize:
        raise Malformed(f"`{what}` has {len(raw):,} bytes, which is not {dtype} of shape {shape}")
    try:
        return np.frombuffer(raw, dtype.newbyteorder("<")).astype(dtype, copy=False).reshape(shape)
    except ValueError as error:  # empty, yet with other axes too long for NumPy
        raise Malformed(f"`{what}` cannot have shape {shape}") from error
