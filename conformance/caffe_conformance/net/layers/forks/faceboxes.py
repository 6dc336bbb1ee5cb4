"""The PriorBox of FaceBoxes, which repeats its small squares on a grid around each position."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks import ssd
from caffe_conformance.net.layers.shape_rule import ShapeContext, Shapes
from caffe_conformance.net.layers.sizes import product, wrapped

# By `min_size`: the shifts in pixels, along each axis, at which its square is repeated.
_SHIFTS: dict[float, tuple[int, ...]] = {32: (-16, -8, 0, 8), 64: (-16, 0)}
# With three sizes the fork reserves this many priors, without looking at the sizes.
_PRIORS_OF_THREE_SIZES = 21


def square_shifts(min_size: float) -> list[tuple[int, int]]:
    """The x and y of each copy of a square, row by row."""
    shifts = _SHIFTS.get(min_size // 1, (0,))
    return [(x, y) for y in shifts for x in shifts]


def priors_per_position(settings: Message) -> int:
    if len(settings.min_size) == 3:
        return _PRIORS_OF_THREE_SIZES + len(settings.max_size)
    return ssd.priors_per_position(settings)


def prior_box(context: ShapeContext) -> Shapes:
    ssd.prior_box(context)  # for its refusals
    priors = priors_per_position(context.message.prior_box_param)
    return Shapes(((1, 2, wrapped(product((4, *context.as_nchw()[2:], priors)))),))


TYPES = tuple(
    replace(kind, rule=prior_box, dialects=None) for kind in ssd.TYPES if kind.name == "PriorBox"
)
