"""Changes to a planned layer that Caffe may accept or refuse: wiring, extras and edge values.

Settings come from the schema, so every field is reached. Those that hold text are left alone,
since most of them name files.
"""

from collections.abc import Callable
from typing import Any

from caffe_conformance.formats.schema import message_class
from caffe_conformance.fuzz.nets.recipe import ANY_RANK, Fields, RecipeContext, dims, quoted
from caffe_conformance.fuzz.trial import Choices
from caffe_conformance.layers.registry import LAYER_TYPES

_FILLERS = ("xavier", "msra", "bilinear", "gaussian", "uniform", "positive_unitball", "Xavier")
_UNSIGNED = (1, 0, 2, 3, 4, 7)
_SIGNED = (1, 0, -1, 2, -2, 3, 4, -4, -5)
_REALS = (1, 0, -1, 0.5, 2, -2)


def _type_of(layer: Fields) -> str:
    return str(layer["type"][0]).strip('"')


def _value(step: RecipeContext, field: Any) -> object:
    if field.enum_type:
        # Whether there is a cuDNN engine depends on the build.
        return step.pick(*(value.name for value in field.enum_type.values if value.name != "CUDNN"))
    if field.message_type and field.message_type.name == "FillerParameter":
        return {"type": quoted(step.pick(*_FILLERS)), **_setting(step, field.message_type, 2)}
    if field.message_type:
        return dims([step.pick(*_SIGNED) for _ in range(step.number(0, 4))])
    if field.type == field.TYPE_BOOL:
        return step.pick(True, False)
    by_type = {field.TYPE_UINT32: _UNSIGNED, field.TYPE_FLOAT: _REALS}
    return step.pick(*by_type.get(field.type, _SIGNED))


def _setting(step: RecipeContext, message: Any, one_in: int = 1) -> Fields:
    fields = [
        field
        for field in message.fields
        if field.type != field.TYPE_STRING
        and (not field.message_type or field.message_type.name in ("FillerParameter", "BlobShape"))
    ]
    if not fields or not step.one_in(one_in):
        return {}
    field = step.pick(*fields)
    is_list = isinstance(field.default_value, list)
    return {field.name: [_value(step, field) for _ in range(step.pick(1, 2, 3) if is_list else 1)]}


def _set_field(step: RecipeContext, layer: Fields) -> None:
    blocks = message_class("LayerParameter", step.dialect).DESCRIPTOR.fields_by_name
    names = [name for name in LAYER_TYPES[_type_of(layer)].blocks if name in blocks]
    name = step.pick(*names or ["relu_param"])
    layer[name] = (layer.get(name) or {}) | _setting(step, blocks[name].message_type)


def _clear_field(step: RecipeContext, layer: Fields) -> None:
    blocks = [block for block in layer.values() if isinstance(block, dict)]
    given = [(block, name) for block in blocks for name in block if block[name] is not None]
    if given:
        block, name = step.pick(*given)
        del block[name]


def _change_bottom(step: RecipeContext, layer: Fields) -> None:
    shape = step.shape(*ANY_RANK)
    odd = step.pick(shape, shape, shape, (), (*shape[:-1], 0), (0, *shape[1:]))
    at = step.number(0, max(0, len(layer["bottom"]) - 1))
    layer["bottom"][at : at + 1] = quoted(step.input(odd).name)


def _rewire(step: RecipeContext, layer: Fields) -> None:
    bottoms, tops = layer["bottom"], layer["top"]
    earlier = quoted(*(blob.name for blob in step.readable[:1]))
    layer.update(
        step.pick(
            {"top": bottoms[:1] + tops[1:]},
            {"top": bottoms[:1] + tops[1:]},
            {"top": bottoms[-1:] + tops[1:]},
            {"top": earlier + tops[1:]},
            {"top": tops[:-1]},
            {"top": tops + quoted(f"extra{step.number_in_net}")},
            {"top": tops[:1] * len(tops)},
            {"bottom": bottoms[:-1]},
            {"bottom": bottoms + bottoms[-1:]},
            {"bottom": bottoms[:1] * len(bottoms)},
            {"bottom": bottoms[::-1]},
            {"bottom": quoted("absent") + bottoms[1:]},
            {"name": quoted("input")},
            {"name": None},
        )
    )


def _weigh(step: RecipeContext, layer: Fields) -> None:
    name, blobs, choices = step.pick(
        ("loss_weight", layer["top"], (1, 0, 0.5)),
        ("loss_weight", layer["top"], (1, 0, 0.5)),
        ("propagate_down", layer["bottom"], (True, False)),
    )
    layer[name] = [step.pick(*choices) for _ in range(len(blobs) + step.one_in(5))]


def _add_params(step: RecipeContext, layer: Fields) -> None:
    layer["param"] = [
        {
            "name": step.maybe(quoted("shared"), quoted(f"shared{index}")),
            "share_mode": step.seldom("PERMISSIVE", "STRICT"),
            "lr_mult": step.maybe(0, 2),
            "decay_mult": step.seldom(0, 2),
        }
        for index in range(step.pick(1, 2, 1, 2, 3, 4))
    ]


TWISTS: tuple[Callable[[RecipeContext, Fields], None], ...] = (
    *[_set_field] * 4,
    *[_change_bottom] * 3,
    *[_rewire] * 2,
    _clear_field,
    _weigh,
    _add_params,
)


def rules(dice: Choices) -> Fields:
    """The `include` or `exclude` blocks of a layer."""
    name = dice.pick("include", "exclude")
    return {name: [_rule(dice) for _ in range(dice.pick(1, 1, 2))]}


def _rule(dice: Choices) -> Fields:
    return {
        "phase": dice.pick("TRAIN", "TEST", None),
        "stage": dice.seldom(quoted("a"), quoted("a", "b")),
        "not_stage": dice.seldom(quoted("a"), quoted("a", "b")),
        "min_level": dice.seldom(0, 1),
        "max_level": dice.seldom(0, -1),
    }
