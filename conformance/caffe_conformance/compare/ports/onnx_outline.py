"""Reading an ONNX file without the values of its large weights, which protobuf would hold twice."""

import mmap
from pathlib import Path
from typing import Any

from caffe_conformance.files.caffemodel.framing import records
from caffe_conformance.files.wire_format import length_prefix

# The fields that lead from a model to its graph, to an initializer, and to its `raw_data`.
_WAY_TO_VALUES = (7, 5, 9)
# A quantiser's scales are needed, and are smaller than this.
_LARGE_BYTES = 2**20


def read_outline(onnx: Any, path: Path) -> Any:
    """Raises OSError, or protobuf's DecodeError."""
    if not path.is_file() or path.stat().st_size < _LARGE_BYTES:
        return onnx.load(path, format="protobuf", load_external_data=False)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return onnx.ModelProto.FromString(_without(data, 0, len(data), _WAY_TO_VALUES))


def _without(data: mmap.mmap, start: int, stop: int, way: tuple[int, ...]) -> bytes:
    """A message without the large fields at the end of `way`. What is malformed stays as it is."""
    chunks, copied = [], start
    for number, first, body, end in records(data, start, stop):
        if number == way[0] and body > first and end - body > _LARGE_BYTES:
            chunks.append(data[copied:first])
            copied = end
            if way[1:]:
                rest = _without(data, body, end, way[1:])
                chunks += (length_prefix(number, len(rest)), rest)
    return b"".join((*chunks, data[copied:stop]))
