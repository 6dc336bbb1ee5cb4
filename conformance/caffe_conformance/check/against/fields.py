"""The traits of a layer's own fields, read from the schema so that any layer type has them."""

from collections.abc import Iterator, Sequence
from typing import Any

from caffe_conformance.check.against.traits import DEFAULT
from caffe_conformance.files.source import Message

# These only size the layer, choose its implementation or matter in training.
_IGNORED = frozenset(
    {"num_output", "input_dim", "num_classes", "engine", "debug_info"}
    | {"moving_average_fraction", "stable_prod_grad", "save_output_param"}
)
_AXIS_FIELDS = frozenset({"axis", "end_axis", "concat_dim", "slice_dim"})
_PIXEL_FIELDS = frozenset({"min_size", "max_size"})  # floats that Caffe rounds down
_OTHER_PAD = {"pad_h": "pad_w", "pad_w": "pad_h"}
# What an empty list stands for.
_LIST_DEFAULTS = {"stride": 1, "dilation": 1, "pad": 0, "offset": 0, "coeff": 1}


def field_traits(block: Message, rank: int | None, prefix: str = "") -> Iterator[str]:
    """For each field that the block states, its broadest class of values and then narrower ones."""
    for field, value in block.ListFields():
        name = prefix + field.name
        if field.name in _IGNORED or field.name.endswith("filler"):
            continue
        if hasattr(value, "dim"):
            classes = _shape_classes(value.dim)
        elif hasattr(value, "ListFields"):
            yield from field_traits(value, rank, f"{name}.")
            continue
        elif isinstance(value, str | bytes) or (field.message_type is not None):
            classes = ["set"]
        elif isinstance(value, int | float):
            classes = _scalar_classes(field, value, rank)
        else:
            classes = _list_classes(field.name, list(value))
        if other := _OTHER_PAD.get(field.name):
            classes += [f"without `{other}`"] * (not block.HasField(other))
            classes += [f"with `{other}` 0"] * bool(value and not getattr(block, other))
        if field.name == "order" and rank and len(value) < rank:
            classes.append("for only some axes")
        yield from (f"{name}: {each}" for each in dict.fromkeys(classes))


def _scalar_classes(field: Any, value: float, rank: int | None) -> list[str]:
    default = field.default_value if field.has_default_value else None
    if value == default:
        return [DEFAULT]
    if field.enum_type is not None:
        return [field.enum_type.values_by_number[value].name]
    if isinstance(value, bool):
        return [str(value).lower()]
    classes = _number_classes(value, default)
    if field.name in _AXIS_FIELDS and rank:
        axis = value % rank
        is_default = default is not None and axis == default % rank
        classes = [DEFAULT if is_default else classes[0], *["negative"] * (value < 0), f"{axis}"]
    elif field.name == "num_axes":
        classes.append(f"{value}")
    return classes


def _number_classes(value: float, default: float | None) -> list[str]:
    if value == default:
        return [DEFAULT]
    classes = ["set" if default is None else f"not {default:g}"]
    if value < 0:
        classes.append("negative")
    return classes + [f"{value:g}"] * (value == 0 or (value == 1 and isinstance(value, int)))


def _list_classes(name: str, values: Sequence[Any]) -> list[str]:
    if not all(isinstance(value, int | float) for value in values):
        return ["set"]
    default = _LIST_DEFAULTS.get(name)
    other = next((value for value in values if value != default), values[0])
    classes = _number_classes(other, default)
    fractions = ["not a whole number"] * (name in _PIXEL_FIELDS and any(x % 1 for x in values))
    if len(values) == 1:
        return classes + fractions
    classes = [classes[0], "a list", *fractions]
    if len(set(values)) > 1:
        classes.append("a list of different values")
    if name == "coeff" and not set(values) <= {1, -1}:
        classes.append("other than 1 and -1")
    if name == "order":
        classes.append(" ".join(map(str, values)))
    return classes


def _shape_classes(sizes: Sequence[int]) -> list[str]:
    special = (f"with a {size}" for size in (0, -1) if size in sizes)
    return ["set", *special, f"of length {len(sizes)}"]
