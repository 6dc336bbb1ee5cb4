"""What a shape rule is given, and what it returns or raises."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias, cast

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.geometry import canonical_axis
from caffe_conformance.net.layers.sizes import Dim, Dims, InferredShape, is_known
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.findings.codes.wiring import IN_PLACE_REFUSED
from caffe_conformance.spec.findings.finding import Code, Offer
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import counted, shape_text

# The index of a bottom, and one of its axes.
BottomAxis: TypeAlias = tuple[int, int]


class Refusal(Exception):
    """Caffe aborts here. `says` completes a sentence that starts with the layer's name.

    `field` is the dotted path to point at. `trace` names sizes whose history explains the fault,
    and `empty` a bottom that is at fault for having no elements.
    """

    def __init__(
        self,
        code: Code,
        says: str,
        fix: str | Offer,
        field: str = "",
        *,
        trace: tuple[BottomAxis, ...] = (),
        empty: int | None = None,
    ) -> None:
        super().__init__(says)
        self.code = code
        self.says = says
        self.fix = str(fix)
        self.offer = fix if isinstance(fix, Offer) else None
        self.field = field
        self.trace = trace
        self.empty = empty


class RankUnknown(Exception):
    """A rule needs a bottom of which not even the number of axes is known."""


@dataclass(frozen=True, slots=True)
class Param:
    shape: InferredShape
    filler: str | None = None  # the dotted path of the filler that initialises it
    default: float = 0.0  # its values where the layer gives no such filler
    initial: Any = None  # the array that a Python layer starts it with


@dataclass(frozen=True, slots=True)
class Shapes:
    tops: tuple[InferredShape, ...]
    params: tuple[Param, ...] = ()


@dataclass(frozen=True, eq=False, slots=True)
class ShapeContext:
    """One layer, with the right number of bottoms and tops, about to be set up."""

    message: Message
    bottoms: tuple[InferredShape, ...]
    top_count: int
    options: NetOptions
    in_place: bool = False  # the first top is the first bottom
    stored: tuple[Dims, ...] = ()  # the shapes of `blobs` written inside the layer
    loss_weights: tuple[float, ...] = ()  # those that it states and that no Split has taken

    def bottom(self, index: int = 0) -> Dims:
        shape = self.bottoms[index]
        if shape is None:
            raise RankUnknown
        return shape

    def known_bottoms(self) -> tuple[tuple[int, ...], ...]:
        """The bottoms' shapes, for a rule that cannot work with unknown sizes."""
        if not all(map(is_known, self.bottoms)):
            raise RankUnknown
        return cast(
            "tuple[tuple[int, ...], ...]",
            tuple(tuple(self.bottom(i)) for i in range(len(self.bottoms))),
        )

    def describe(self, index: int = 0) -> str:
        return f"`{self.message.bottom[index]}` ({shape_text(self.bottoms[index])})"

    def axis(self, axis: int, field: str = "bottom[0]", *, bottom: int = 0) -> int:
        """`axis` counted from the front, if the bottom has it."""
        rank = len(self.bottom(bottom))
        if -rank <= axis < rank:
            return canonical_axis(axis, rank)
        fix = "give it a bottom with more axes"
        if rank and not field.startswith("bottom"):
            fix = f"set `{leaf(field)}` between {-rank} and {rank - 1}, or {fix}"
        says = f"needs axis {axis} of {self.describe(bottom)}"
        if rank:
            says += f", which has only {counted(rank, 'axis', 'axes')}"
        raise Refusal(codes.AXIS_OUT_OF_RANGE, says, fix, field)

    def with_rank(self, rank: int, layout: str, index: int = 0) -> Dims:
        """A bottom that must have exactly this many axes."""
        shape = self.bottoms[index]
        if shape is None:
            return (None,) * rank
        if len(shape) != rank:
            raise self.wrong_rank(f"exactly {counted(rank, 'axis', 'axes')} ({layout})", index)
        return shape

    def as_nchw(self, index: int = 0) -> Dims:
        """A bottom as Caffe's N, C, H, W accessors see it: padded with trailing 1s."""
        shape = self.bottoms[index]
        if shape is None:
            return (None,) * 4
        if len(shape) > 4:
            raise self.wrong_rank("at most 4 axes", index)
        return shape + (1,) * (4 - len(shape))

    def wrong_rank(self, wanted: str, index: int = 0) -> Refusal:
        return Refusal(
            codes.WRONG_RANK,
            f"takes {wanted}, but reads {self.describe(index)}",
            "read another blob, or put a Reshape layer in front",
            f"bottom[{index}]",
        )

    def needs_elements(self, size: Dim, index: int = 0) -> None:
        """Set-up allocates, or divides by, `size`, which comes from this bottom."""
        if size == 0:
            raise self.empty_bottom(index)

    def empty_bottom(self, index: int) -> Refusal:
        return Refusal(
            codes.EMPTY_BLOB,
            f"cannot be set up on {self.describe(index)}, which is empty",
            "make every size of that blob at least 1",
            f"bottom[{index}]",
            empty=index,
        )

    def not_in_place(self) -> None:
        if self.in_place:
            raise Refusal(
                IN_PLACE_REFUSED,
                f"writes to its own bottom `{self.message.bottom[0]}`, "
                f"and {self.message.type} cannot run in place",
                "give the top a different name from the bottom, and use it in the layers after",
                "top[0]",
            )

    def parameters(self, *fresh: Param) -> tuple[Param, ...]:
        """The blobs written inside the layer if there are any, or else those that it creates."""
        return tuple(map(Param, self.stored)) or fresh


ShapeRule: TypeAlias = Callable[[ShapeContext], Shapes]


def leaf(field: str) -> str:
    """`stride` for `convolution_param.stride[1]`."""
    return field.rpartition(".")[2].partition("[")[0]


def missing(field: str) -> Refusal:
    block = field.rpartition(".")[0]
    return Refusal(
        codes.MISSING_SETTING, f"has no `{leaf(field)}`", f"set `{leaf(field)}` in `{block}`", field
    )


def bad_setting(field: str, value: float, allowed: str) -> Refusal:
    shown = f"{value:g}" if isinstance(value, float) else value
    says = f"has `{leaf(field)}: {shown}`, which must be {allowed}"
    return Refusal(codes.BAD_SETTING, says, f"correct `{leaf(field)}`", field)


def conflict(block: str, first: str, second: str) -> Refusal:
    says = f"sets both `{first}` and `{second}`"
    return Refusal(codes.CONFLICTING_SETTINGS, says, "keep only one of them", f"{block}.{second}")


def wrong_count(field: str, given: int, allowed: str) -> Refusal:
    return Refusal(
        codes.BAD_SETTING,
        f"gives `{leaf(field)}` {counted(given, 'time')}, but takes it {allowed}",
        f"give `{leaf(field)}` {allowed}",
        field,
    )


def positive(message: Message, field: str) -> int:
    """The value of an unsigned `block.name` that Caffe needs to be above 0 as an `int`."""
    block, name = field.split(".")
    settings = getattr(message, block)
    value: int = getattr(settings, name)
    if 0 < value < 2**31:
        return value
    if not settings.HasField(name):
        raise missing(field)
    raise bad_setting(field, value, "below 2^31" if value else "at least 1")
