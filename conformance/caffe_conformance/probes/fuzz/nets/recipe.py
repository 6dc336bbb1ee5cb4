"""What a recipe is given in order to plan one layer, and what it returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from caffe_conformance.files.schema import dialects_with_field
from caffe_conformance.probes.fuzz.nets import values
from caffe_conformance.probes.fuzz.nets.values import Fill
from caffe_conformance.probes.fuzz.trial import Choices
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.dialects import Dialect

# A message as prototxt has it: None is left out, a list repeats, and a string is written bare.
Fields: TypeAlias = dict[str, Any]

USUAL_RANKS = (2, 4, 4, 3, 5)
ANY_RANK = (1, *USUAL_RANKS)
_LARGEST_SIZES = {4: (2, 4, 7, 7), 5: (2, 3, 4, 4, 4)}


@dataclass(frozen=True)
class DrawnBlob:
    name: str
    shape: Shape
    # Every correct implementation has the same bits here. Only such a blob may feed a layer that
    # would amplify a difference in the last bit.
    exact: bool = True

    @property
    def rank(self) -> int:
        return len(self.shape)


@dataclass(frozen=True, eq=False)
class Plan:
    bottoms: Sequence[DrawnBlob]
    settings: Fields = field(default_factory=dict)  # of the type's own block
    tops: int = 1
    exact: bool = False  # the layer only moves or selects values
    final: bool = False  # its tops may be huge, empty or not numbers, so no layer reads them
    other_blocks: Fields = field(default_factory=dict)
    weights: Sequence[Fill] = ()  # for the first parameters, where the usual values will not do
    sample: Shape | Mapping[int, Shape] | None = None  # a data layer's, or by index of its top


@dataclass(frozen=True)
class RecipeContext(Choices):
    dialect: Dialect
    number_in_net: int
    readable: Sequence[DrawnBlob]  # the newest first
    inputs: list[tuple[DrawnBlob, Fill]] = field(
        default_factory=list
    )  # the inputs that the recipe added

    def read(self, *ranks: int, exact: bool = False) -> DrawnBlob:
        """An earlier blob with one of these numbers of axes, or else a new input."""
        ranks = ranks or USUAL_RANKS
        # Drawn even if unused, so that shrinking can swap an earlier blob for an input.
        shape = self.shape(*ranks)
        fitting = [b for b in self.readable if b.rank in ranks and (b.exact or not exact)]
        return self._earlier(fitting) or self.input(shape)

    def like(self, shape: Sequence[int]) -> DrawnBlob:
        fitting = [blob for blob in self.readable if blob.shape == tuple(shape)]
        return self._earlier(fitting) or self.input(shape)

    def input(self, shape: Sequence[int], fill: Fill = values.GRID) -> DrawnBlob:
        blob = DrawnBlob(f"x{self.number_in_net}{'abcdefgh'[len(self.inputs)]}", tuple(shape))
        self.inputs.append((blob, fill))
        return blob

    def shape(self, *ranks: int) -> Shape:
        rank = self.pick(*ranks or USUAL_RANKS)
        return tuple(self.number(1, most) for most in _LARGEST_SIZES.get(rank, (3, 6, 5))[:rank])

    def axis(self, rank: int, default: int | None, first: int = 0) -> tuple[int, int | None]:
        """An axis from `first` on, and a way to write it: as it is, from the end, or not at all."""
        usual = [default] * 2 if default is not None and first <= default < rank else []
        axis = self.pick(*usual, *range(first, rank))
        return axis, self.pick(None if axis == default else axis, axis, axis - rank)

    def per_axis(self, axes: int, *options: int) -> list[int]:
        """One of the options for each axis, and often the same for all."""
        first = self.pick(*options)
        return [first if n == 0 or self.one_in(2) else self.pick(*options) for n in range(axes)]

    def flag(self) -> bool | None:
        return self.pick(None, True, False)

    def has(self, message: str, name: str) -> bool:
        return self.dialect.base_name in dialects_with_field(message, name)

    def _earlier(self, blobs: Sequence[DrawnBlob]) -> DrawnBlob | None:
        age = self.pick(None, 0, 0, 0, 1, 2)
        return blobs[age % len(blobs)] if blobs and age is not None else None


Recipe: TypeAlias = Callable[[RecipeContext], Plan]


def dims(shape: Sequence[int]) -> Fields:
    return {"dim": list(shape)}


def halves(name: str, sizes: Sequence[int]) -> Fields:
    stem = name.removesuffix("_size")
    return {f"{stem}_h": sizes[0], f"{stem}_w": sizes[1]}


def quoted(*names: str) -> list[str]:
    return [f'"{name}"' for name in names]


def text_of(fields: Mapping[str, Any]) -> str:
    """The fields on one line of prototxt."""
    parts = []
    for name, setting in fields.items():
        for each in setting if isinstance(setting, list) else [setting]:
            if isinstance(each, dict):
                parts.append(" ".join(filter(None, (name, "{", text_of(each), "}"))))
            elif each is not None:
                parts.append(f"{name}: {str(each).lower() if isinstance(each, bool) else each}")
    return " ".join(parts)
