"""Arrays in a case: nested lists, a short recipe, or a .npy file. All become float32."""

import hashlib
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from caffe_conformance.files.data.arrays import read_npy
from caffe_conformance.harness.library.node import Fields, YamlNode
from caffe_conformance.harness.library.schema import RECIPE_KEYS
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted

MOST_ELEMENTS = 2**27
MOST_AXES = 40  # above Caffe's 32, so that a case can cross that limit
_EXACT_INTEGERS = 2**24
_OVERFLOW = 2.0**128 - 2.0**103  # the least that rounds to infinity in float32
_CHUNK = 2**18
_INDEX = re.compile(r"[0-9]{1,12}([ ,]+[0-9]{1,12})*")

# Gives the values at the positions that it is passed.
_Sequence: TypeAlias = "Callable[[Array], Array]"


@dataclass(frozen=True, eq=False)
class Recipe:
    """An array that costs nothing until it is built."""

    shape: Shape
    build: Callable[[], Array]  # a fresh array on each call
    fingerprint: str

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def read_array(node: YamlNode) -> Recipe:
    if not isinstance(node.value, dict):
        return _written_out(*_nested(node))
    fields = node.fields(RECIPE_KEYS)
    kinds = [key for key in ("file", "values", *_SEQUENCES) if key in fields]
    if len(kinds) != 1:
        raise node.error(f"a recipe needs exactly one of file, values, {', '.join(_SEQUENCES)}")
    if kinds == ["file"]:
        return _from_file(node.fields(["file"])["file"])
    if kinds == ["values"]:
        fields = node.fields(["shape", "values"], required=["shape"])
        shape, values = _shape(fields["shape"]), fields["values"].items()
        if len(values) != math.prod(shape):
            needed = counted(math.prod(shape), "value")
            raise fields["values"].error(f"shape {list(shape)} needs {needed}, not {len(values)}")
        return _written_out(shape, values)
    return _generated(node, kinds[0])


def read_float32(node: YamlNode) -> float:
    number = node.number()
    if _OVERFLOW <= abs(number) < math.inf:
        raise node.needs("a number that fits float32", "write inf if that is what you mean")
    return number


def fingerprint(array: Array) -> str:
    values = array.astype("<f4")
    values[np.isnan(values)] = np.nan  # a NaN's sign and payload are not written, and mean nothing
    return f"{array.shape}:{hashlib.sha256(values.tobytes()).hexdigest()}"


def _shape(node: YamlNode) -> Shape:
    return _within_limits(tuple(item.integer(least=0) for item in node.items()), node)


def _within_limits(shape: Shape, node: YamlNode) -> Shape:
    if len(shape) > MOST_AXES:
        raise node.error(f"the array has more than the limit of {MOST_AXES} axes")
    if math.prod(size for size in shape if size) > MOST_ELEMENTS:
        raise node.error(f"the array has more than the limit of {MOST_ELEMENTS:,} elements")
    return shape


def _nested(node: YamlNode) -> tuple[Shape, list[YamlNode]]:
    shape: list[int] = []
    level = [node]
    while level and isinstance(level[0].value, list):
        shape.append(len(level[0].value))
        for row in level:
            if len(row.items()) != shape[-1]:
                found = counted(len(row.items()), "item")
                raise row.error(f"this row of `{row.key}` has {found}; the first has {shape[-1]}")
        level = [item for row in level for item in row.items()]
    return _within_limits(tuple(shape), node), level


def _written_out(shape: Shape, values: Sequence[YamlNode]) -> Recipe:
    array = np.array([read_float32(value) for value in values], np.float32).reshape(shape)
    return Recipe(shape, array.copy, fingerprint(array))


def _from_file(node: YamlNode) -> Recipe:
    path = node.file()

    def mapped() -> Array:
        try:
            return read_npy(path)
        except InputError as error:
            raise node.error(f"`{node.value}`: {error.message}", error.hint) from error

    def build() -> Array:
        try:
            with np.errstate(over="raise"):
                return np.array(mapped(), np.float32, order="C")
        except FloatingPointError:
            raise node.error(f"`{node.value}` holds a number too large for float32") from None

    return Recipe(_within_limits(mapped().shape, node), build, fingerprint(build()))


def _generated(node: YamlNode, kind: str) -> Recipe:
    seed = ["seed"] if kind in ("uniform", "integers") else []
    fields = node.fields(["shape", kind, *seed, "each", "diagonal", "set"], ["shape", *seed])
    shape = _shape(fields["shape"])
    size = math.prod(shape)
    each = min(fields["each"].integer(least=1), max(size, 1)) if "each" in fields else 1
    length = -(-size // each)
    sequence = _SEQUENCES[kind](fields, length)
    diagonal = read_float32(fields["diagonal"]) if "diagonal" in fields else None
    if diagonal is not None and len(shape) < 2:
        raise fields["diagonal"].error("`diagonal` needs a shape of two axes or more")
    points = _points(fields["set"], shape) if "set" in fields else {}

    def build() -> Array:
        flat = np.empty(length, np.float32)
        for start in range(0, length, _CHUNK):
            positions = np.arange(start, min(start + _CHUNK, length), dtype=np.uint64)
            flat[start : start + _CHUNK] = sequence(positions)
        array = (flat if each == 1 else flat.repeat(each)[:size]).reshape(shape)
        if diagonal is not None:
            steps = np.arange(min(shape[-2:]))
            array[..., steps, steps] = diagonal
        for index, value in points.items():
            array[index] = value
        return array

    numbers = [[item.number() for item in fields[key].names()] for key in (kind, *seed)]
    return Recipe(
        shape, build, repr((shape, kind, numbers, each, diagonal, sorted(points.items())))
    )


def _points(node: YamlNode, shape: Shape) -> dict[Shape, float]:
    points = {}
    for key, value in node.entries().items():
        index = tuple(map(int, key.replace(",", " ").split())) if _INDEX.fullmatch(key) else None
        if index is None or len(index) != len(shape) or any(map(int.__ge__, index, shape)):
            raise value.error(
                f"`{key}` is not an index into shape {list(shape)}",
                "give one number for each axis, from 0, with spaces between",
            )
        if index in points:
            raise value.error(f"element {list(index)} is set twice")
        points[index] = read_float32(value)
    return points


def _pair(node: YamlNode, names: str) -> tuple[YamlNode, YamlNode]:
    if not isinstance(node.value, list) or len(node.value) != 2:
        raise node.needs(f"[{names}]")
    return node.value[0], node.value[1]


def _fill(fields: Fields, _: int) -> _Sequence:
    value = read_float32(fields["fill"])
    return lambda positions: np.full(len(positions), value)


def _cycle(fields: Fields, _: int) -> _Sequence:
    values = np.array([read_float32(item) for item in fields["cycle"].items()])
    if not len(values):
        raise fields["cycle"].error("`cycle` needs at least one value")
    return lambda positions: values[positions % np.uint64(len(values))]


def _ramp(fields: Fields, length: int) -> _Sequence:
    first, step = map(read_float32, _pair(fields["ramp"], "first, step"))
    if not abs(first + step * max(length - 1, 0)) < _OVERFLOW:
        raise fields["ramp"].error("the ramp must stay finite in float32")
    return lambda positions: first + step * positions.astype(np.float64)


def _uniform(fields: Fields, _: int) -> _Sequence:
    low, high = map(read_float32, _pair(fields["uniform"], "low, high"))
    if not -math.inf < low <= high < math.inf:
        raise fields["uniform"].error("`uniform` needs finite bounds, the lower one first")
    draw = _draws(fields["seed"])
    return lambda positions: low + (high - low) * draw(positions)


def _integers(fields: Fields, _: int) -> _Sequence:
    first, second = _pair(fields["integers"], "low, high")
    low = first.integer(-_EXACT_INTEGERS, _EXACT_INTEGERS)
    high = second.integer(low, _EXACT_INTEGERS)
    draw = _draws(fields["seed"])
    return lambda positions: low + np.floor((high - low + 1) * draw(positions))


def _draws(node: YamlNode) -> _Sequence:
    """SplitMix64, as fractions in [0, 1). NumPy's generators may change between releases."""
    seed = np.uint64(node.integer(least=0))

    def draw(positions: Array) -> Array:
        bits = seed + (positions + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        bits ^= bits >> np.uint64(31)
        return np.asarray(bits >> np.uint64(11), np.float64) / 2.0**53

    return draw


_SEQUENCES: dict[str, Callable[[Fields, int], _Sequence]] = {
    "fill": _fill,
    "cycle": _cycle,
    "ramp": _ramp,
    "uniform": _uniform,
    "integers": _integers,
}
