"""Changes to a planned layer that Caffe may accept or refuse: wiring, extras and edge values.

Settings come from the schema, so every field is reached. String fields are left alone, since
most of them name files.
"""

import math
from collections.abc import Callable
from typing import Any

from caffe_conformance.files.schema import message_class
from caffe_conformance.net.layers.registry import LAYER_TYPES, registry_for
from caffe_conformance.probes.fuzz.nets.recipe import ANY_RANK, Fields, RecipeContext, dims, quoted
from caffe_conformance.probes.fuzz.trial import Choices

_FILLERS = ("xavier", "msra", "bilinear", "gaussian", "uniform", "positive_unitball", "Xavier")
_UNSIGNED = (1, 0, 2, 3, 4, 5, 7)
_SIGNED = (1, 0, -1, 2, -2, 3, 4, -4, -5)
_REALS = (1, 0, -1, 0.5, 2, -2, "inf", "nan")


def _type_of(layer: Fields) -> str:
    return str(layer["type"][0]).strip('"')


def _value(draw: RecipeContext, field: Any) -> object:
    if field.enum_type:
        # Whether there is a cuDNN engine depends on the build.
        return draw.pick(*(value.name for value in field.enum_type.values if value.name != "CUDNN"))
    if field.message_type and field.message_type.name == "FillerParameter":
        return {"type": quoted(draw.pick(*_FILLERS)), **_setting(draw, field.message_type, 2)}
    if field.message_type:
        return dims([draw.pick(*_SIGNED) for _ in range(draw.number(0, 4))])
    if field.type == field.TYPE_BOOL:
        return draw.pick(True, False)
    by_type = {field.TYPE_UINT32: _UNSIGNED, field.TYPE_FLOAT: _REALS}
    return draw.pick(*by_type.get(field.type, _SIGNED))


def _setting(draw: RecipeContext, message: Any, one_in: int = 1) -> Fields:
    fields = [
        field
        for field in message.fields
        if field.type != field.TYPE_STRING
        and (not field.message_type or field.message_type.name in ("FillerParameter", "BlobShape"))
    ]
    if not fields or not draw.one_in(one_in):
        return {}
    field = draw.pick(*fields)
    is_list = isinstance(field.default_value, list)
    return {field.name: [_value(draw, field) for _ in range(draw.pick(1, 2, 3) if is_list else 1)]}


def _set_field(draw: RecipeContext, layer: Fields) -> None:
    blocks = message_class("LayerParameter", draw.dialect).DESCRIPTOR.fields_by_name
    kind = registry_for(draw.dialect).get(_type_of(layer)) or LAYER_TYPES[_type_of(layer)]
    names = [name for name in kind.blocks if name in blocks]
    name = draw.pick(*names or ["relu_param"])
    layer[name] = (layer.get(name) or {}) | _setting(draw, blocks[name].message_type)


def _clear_field(draw: RecipeContext, layer: Fields) -> None:
    blocks = [block for block in layer.values() if isinstance(block, dict)]
    given = [(block, name) for block in blocks for name in block if block[name] is not None]
    if given:
        block, name = draw.pick(*given)
        del block[name]


def _change_bottom(draw: RecipeContext, layer: Fields) -> None:
    shape = draw.shape(*ANY_RANK)
    odd = draw.pick(shape, shape, shape, (), (*shape[:-1], 0), (0, *shape[1:]))
    at = draw.number(0, max(0, len(layer["bottom"]) - 1))
    layer["bottom"][at : at + 1] = quoted(draw.input(odd).name)


def _rewire(draw: RecipeContext, layer: Fields) -> None:
    bottoms, tops = layer["bottom"], layer["top"]
    earlier = quoted(*(blob.name for blob in draw.readable[:1]))
    layer.update(
        draw.pick(
            {"top": bottoms[:1] + tops[1:]},
            {"top": bottoms[:1] + tops[1:]},
            {"top": bottoms[-1:] + tops[1:]},
            {"top": earlier + tops[1:]},
            {"top": tops[:-1]},
            {"top": tops + quoted(f"extra{draw.number_in_net}")},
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


def _add_loss_weights(draw: RecipeContext, layer: Fields) -> None:
    name, blobs, options = draw.pick(
        ("loss_weight", layer["top"], (1, 0, 0.5)),
        ("loss_weight", layer["top"], (1, 0, 0.5)),
        ("propagate_down", layer["bottom"], (True, False)),
    )
    layer[name] = [draw.pick(*options) for _ in range(len(blobs) + draw.one_in(5))]


def _add_params(draw: RecipeContext, layer: Fields) -> None:
    layer["param"] = [
        {
            "name": draw.maybe(quoted("shared"), quoted(f"shared{index}")),
            "share_mode": draw.seldom("PERMISSIVE", "STRICT"),
            "lr_mult": draw.maybe(0, 2),
            "decay_mult": draw.seldom(0, 2),
        }
        for index in range(draw.pick(1, 2, 1, 2, 3, 4))
    ]


def _add_blobs(draw: RecipeContext, layer: Fields) -> None:
    shapes = [draw.shape(1, 1, 2) for _ in range(draw.pick(1, 1, 2, 3))]
    layer["blobs"] = [{"shape": dims(shape), "data": [1] * math.prod(shape)} for shape in shapes]


PERTURBATIONS: tuple[Callable[[RecipeContext, Fields], None], ...] = (
    *[_set_field] * 4,
    *[_change_bottom] * 3,
    *[_rewire] * 2,
    _clear_field,
    _add_loss_weights,
    _add_params,
    _add_blobs,
)


def rules(choices: Choices) -> Fields:
    """The `include` or `exclude` blocks of a layer."""
    name = choices.pick("include", "exclude")
    return {name: [_rule(choices) for _ in range(choices.pick(1, 1, 2))]}


def _rule(choices: Choices) -> Fields:
    return {
        "phase": choices.pick("TRAIN", "TEST", None),
        "stage": choices.seldom(quoted("a"), quoted("a", "b")),
        "not_stage": choices.seldom(quoted("a"), quoted("a", "b")),
        "min_level": choices.seldom(0, 1),
        "max_level": choices.seldom(0, -1),
    }
