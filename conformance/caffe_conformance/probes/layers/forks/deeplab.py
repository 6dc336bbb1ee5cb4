"""Recipes and mutants for Interp."""

from collections.abc import Callable, Mapping

import numpy as np

from caffe_conformance.inference.engine.call import LayerCall
from caffe_conformance.probes.fuzz.nets.recipe import Fields, Plan, Recipe, RecipeContext
from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import gives, ignores
from caffe_conformance.probes.mutants.mutant import with_extension
from caffe_conformance.probes.mutants.rewriting import without
from caffe_conformance.spec.contract import Array


def _interp(draw: RecipeContext) -> Plan:
    size = {"height": draw.number(1, 8), "width": draw.number(1, 8)}
    zoom, shrink = {"zoom_factor": draw.pick(2, 3, 1)}, {"shrink_factor": draw.pick(2, 3, 1)}
    settings: Fields = {
        **draw.pick(zoom, size, shrink, zoom | shrink, zoom | size, zoom | shrink | size)
    }
    settings |= {"pad_beg": draw.seldom(-1), "pad_end": draw.seldom(-1, -2)}
    return Plan([draw.read(4, 4, 4, 3, 2)], settings)


RECIPES: Mapping[str, Recipe] = {"Interp": _interp}

IDENTIFYING_LAYER = ((1, 1, 5, 5), 'type: "Interp" interp_param { zoom_factor: 2 }')


def _sampling(place: Callable[[Array, int, int], Array]) -> Callable[[LayerCall, Array], Array]:
    """`place` says where output `i` of `m` samples an input of `n` values."""

    def top(call: LayerCall, y: Array) -> Array:
        param, x = call.message.interp_param, call.x.reshape((*call.x.shape, 1, 1, 1)[:4])
        kept = slice(-param.pad_beg, param.pad_end or None)
        x = x[:, :, kept, kept]
        for axis in (2, 3):
            size, outputs = x.shape[axis], y.shape[axis]
            places = place(np.arange(outputs), size, outputs).clip(0, size - 1)
            weights = np.maximum(0, 1 - np.abs(places - np.arange(size)[:, None]))
            x = np.moveaxis(np.moveaxis(x, axis, -1) @ weights, -1, axis)
        return x

    return top


MUTANTS = with_extension(
    "deeplab",
    nets.tops(
        "NET-DEEPLAB",
        "multiplies the size by zoom_factor",
        "Interp",
        lambda x, top: (
            *top[:2],
            *(side + x.message.interp_param.zoom_factor - 1 for side in top[2:]),
        ),
    ),
    *nets.ignores("NET-DEEPLAB", "Interp", "pad_beg pad_end"),
    nets.edits(
        "NET-DEEPLAB",
        "prefers height and width to a factor",
        "Interp",
        lambda x: x.interp_param.HasField("height") and without("zoom_factor", "shrink_factor")(x),
    ),
    *ignores("LAY-INTERP", "Interp", "pad_beg pad_end"),
    gives(
        "LAY-INTERP",
        "aligns the pixels' centres, not the corners",
        "Interp",
        _sampling(lambda i, n, m: (i + 0.5) * n / m - 0.5),
    ),
    gives("LAY-INTERP", "samples at i * n / m", "Interp", _sampling(lambda i, n, m: i * n / m)),
    gives("LAY-INTERP", "takes the nearest value", "Interp", _sampling(lambda i, n, m: i * n // m)),
)
