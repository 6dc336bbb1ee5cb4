"""Growing a draft net into a request for `shapes` or `forward`.

The net builder supplies each new top's shape, so the recipes hold no second set of shape rules.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import pairwise

import numpy as np

from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.harness.library.case_nets import is_training_type
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import LAYER_TYPES, registry_for
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.requests import options_of
from caffe_conformance.probes.fuzz.nets import perturbations, values
from caffe_conformance.probes.fuzz.nets.draft import DraftNet, Part, Style, v1_name
from caffe_conformance.probes.fuzz.nets.features import trial_of
from caffe_conformance.probes.fuzz.nets.recipe import (
    DrawnBlob,
    Fields,
    RecipeContext,
    quoted,
    text_of,
)
from caffe_conformance.probes.fuzz.nets.recipes import RECIPES, extension_recipes
from caffe_conformance.probes.fuzz.trial import Choices, FuzzTrial, Generator
from caffe_conformance.spec.contract import Array, ForwardRequest, Shape
from caffe_conformance.spec.dialects import Dialect

# The types with the most settings, which ports get wrong most often.
_FAVOURED = ("Convolution", "Pooling", "Pooling", "Deconvolution") * 2
_MOST_ELEMENTS = 1500
_RULES = ("include", "exclude")
_SECTIONS = (0, 5, 45, 56, 72)


# Shrinking asks for the same few nets again and again.
_parsed = lru_cache(maxsize=256)(parse_net)


@cache
def generated_types(dialect: Dialect) -> tuple[str, ...]:
    """The types to choose from, with repeats. Shrinking leads to the first, the plainest."""
    stock = [name for name in ("ReLU", *RECIPES, *_FAVOURED) if name in registry_for(dialect)]
    added = list(extension_recipes(dialect))
    # About half of the layers come from the extensions, if the dialect has any.
    return (*stock, *added * (len(stock) // max(1, len(added))))


def _built(draft: DraftNet) -> Net:
    request = draft.request()
    return build_net(_parsed(request.prototxt, draft.dialect), options_of(request))


def _known(shapes: object) -> tuple[Shape, ...]:
    """Every data layer is given its sample shape, so a net that loads has no unknown size."""
    assert isinstance(shapes, tuple)
    return shapes


def _layers(draft: DraftNet, net: Net) -> Iterator[tuple[Part, NetLayer]]:
    """The parts that filtering kept."""
    by_name = {layer.name: layer for layer in net.layers}
    return ((part, by_name[part.name]) for part in draft.parts if part.name in by_name)


def _readable(draft: DraftNet, net: Net) -> list[DrawnBlob]:
    blobs: dict[str, DrawnBlob] = {}
    for part, layer in _layers(draft, net):
        blobs |= {blob.name: blob for blob, fill in part.inputs if fill is values.GRID}
        exact = part.plan.exact and all(bottom.exact for bottom in part.plan.bottoms)
        if not exact and any(top in blobs for top in layer.tops):
            # Split, Reshape and others share memory, so a layer in place may change any blob.
            blobs = {name: replace(blob, exact=False) for name, blob in blobs.items()}
        for top, shape in zip(layer.tops, _known(layer.top_shapes), strict=True):
            blobs.pop(top, None)
            if not part.plan.final:
                blobs[top] = DrawnBlob(top, shape, exact)
    return [b for b in reversed(blobs.values()) if 0 < math.prod(b.shape) <= _MOST_ELEMENTS]


def _part(stream: bytes, draft: DraftNet, readable: list[DrawnBlob], *, perturbed: bool) -> Part:
    number = len(draft.parts) + 1
    # Each purpose has bytes of its own, which keep their meaning while the others shrink.
    common, for_recipe, for_rules, for_changes = (iter(stream[a:b]) for a, b in pairwise(_SECTIONS))
    choices = Choices(common)
    seed, in_place, filtered = choices.number(0, 99), choices.one_in(3), choices.one_in(10)
    changes, foreign = choices.pick(0, 0, 0, 0, 0, 1, 1, 1, 2), choices.one_in(60)
    draw = RecipeContext(for_recipe, draft.dialect, number, readable)
    layer_type = draw.pick(*draft.types)
    if (
        perturbed
        and foreign
        and draft.style is not Style.V1
        and draft.types == generated_types(draft.dialect)
    ):
        layer_type = draw.pick(
            *(name for name in RECIPES if name not in registry_for(draft.dialect))
        )
    kind = registry_for(draft.dialect).get(layer_type) or LAYER_TYPES[layer_type]
    plan = (extension_recipes(draft.dialect).get(layer_type) or RECIPES[layer_type])(draw)
    name = f"{layer_type.lower()}{number}"
    tops = tuple(name + "abcd"[index] * (plan.tops > 1) for index in range(plan.tops))
    if in_place and kind.keeps_shape and not plan.final:
        tops = (plan.bottoms[0].name,)
    fields: Fields = {
        "name": quoted(name),
        "type": quoted(layer_type),
        "bottom": quoted(*(bottom.name for bottom in plan.bottoms)),
        "top": quoted(*tops),
        **({kind.blocks[0]: plan.settings} if text_of(plan.settings) else {}),
        **plan.other_blocks,
    }
    if filtered:
        fields |= perturbations.rules(Choices(for_rules))
    # A backend may replace a data layer with a stand-in, which would hide any change to it.
    if perturbed and plan.sample is None:
        draw = replace(draw, stream=for_changes)
        for _ in range(changes):
            draw.pick(*perturbations.PERTURBATIONS)(draw, fields)
    return Part(layer_type, name, tops, fields, plan, tuple(draw.inputs), seed)


def _empty_draft(choices: Choices, dialect: Dialect, phase: str, only: Collection[str]) -> DraftNet:
    style = choices.pick(*[Style.CURRENT] * 8, Style.NET_INPUTS, Style.V1)
    stages = choices.seldom(("a",), ("a", "b")) or ()
    types = tuple(name for name in generated_types(dialect) if name in only or not only)
    if style is Style.V1:
        # V1 layers have only the oldest types, and none of the blocks that extensions add.
        old = tuple(
            name
            for name in types
            if v1_name(name, dialect) and name not in extension_recipes(dialect)
        )
        style, types = (style, old) if old else (Style.CURRENT, types)
    return DraftNet(dialect, style, phase, stages, choices.seldom(1, -1) or 0, types)


def _shapes_trial(
    dialect: Dialect, whole: bytes, streams: Sequence[bytes], only: Collection[str] = ()
) -> FuzzTrial:
    """A net that ends at the first layer that Caffe should refuse, if there is one."""
    choices = Choices(iter(whole))
    draft = _empty_draft(choices, dialect, choices.pick("TEST", "TEST", "TRAIN"), only)
    net = _built(draft)
    for stream in streams:
        part = _part(stream, draft, _readable(draft, net), perturbed=True)
        draft = replace(draft, parts=(*draft.parts, part))
        if not (net := _built(draft)).ok:
            break
    return trial_of(draft, net, draft.request())


def _forward_trial(
    dialect: Dialect,
    whole: bytes,
    streams: Sequence[bytes],
    only: Collection[str] = (),
    *,
    deploy: bool = False,
) -> FuzzTrial:
    """A net that loads and has no empty blob, in the TEST phase, where no layer is random."""
    draft = _empty_draft(Choices(iter(whole)), dialect, "TEST", only)
    if deploy:
        draft = replace(draft, stages=(), level=0)
    net = _built(draft)
    for stream in streams:
        part = _part(stream, draft, _readable(draft, net), perturbed=False)
        if deploy:
            fields = {key: value for key, value in part.fields.items() if key not in _RULES}
            part = replace(part, fields=fields)
        longer = replace(draft, parts=(*draft.parts, part))
        if (grown := _built(longer)).ok and _is_small_and_full(grown):
            draft, net = longer, grown
    return trial_of(draft, net, _forward_request(draft, net))


def _is_small_and_full(net: Net) -> bool:
    shapes = (shape for layer in net.layers for shape in _known(layer.top_shapes))
    return all(0 < math.prod(shape) <= 4 * _MOST_ELEMENTS for shape in shapes)


def _forward_request(draft: DraftNet, net: Net) -> ForwardRequest:
    def filled(fill: values.Fill, shape: Shape, *seed: int) -> Array:
        return np.asarray(fill(np.random.default_rng(seed), shape), np.float32)

    inputs = {
        blob.name: filled(fill, blob.shape, part.seed, 0, index)
        for part in draft.parts
        for index, (blob, fill) in enumerate(part.inputs)
    }
    weights: dict[str, list[Array]] = {}
    outputs: list[str] = []
    for part, layer in _layers(draft, net):
        outputs += layer.tops
        if layer.known_kind.is_data or part.type == "Input":
            tops = enumerate(zip(layer.tops, _known(layer.top_shapes), strict=True))
            inputs |= {top: filled(values.GRID, shape, part.seed, 1, i) for i, (top, shape) in tops}
        for index, shape in enumerate(_known(layer.param_shapes)):
            fill = (*part.plan.weights[index:], values.weights)[0]
            weights.setdefault(layer.name, []).append(filled(fill, shape, part.seed, 2, index))
    return ForwardRequest(
        **vars(draft.request()),
        weights=weights,
        inputs=inputs,
        outputs=tuple(dict.fromkeys(outputs or inputs)),
    )


SHAPES = Generator(_shapes_trial, whole_bytes=4, part_bytes=_SECTIONS[-1], most_parts=6)
FORWARD = Generator(_forward_trial, whole_bytes=3, part_bytes=_SECTIONS[-2], most_parts=6)


def only_layers(generator: Generator, types: Collection[str]) -> Generator:
    """SHAPES or FORWARD, with nets that have only layers of these types besides their inputs."""
    build = {SHAPES: _shapes_trial, FORWARD: _forward_trial}[generator]
    return replace(generator, build=partial(build, only=types))


def deploy_types(dialect: Dialect) -> list[str]:
    kinds = registry_for(dialect)
    names = dict.fromkeys(generated_types(dialect))
    return [name for name in names if not is_training_type(name, kinds.get(name))]


def deploy_nets(dialect: Dialect, types: Collection[str] = ()) -> Generator:
    """FORWARD, with no layer for training and no rule on phases, stages or levels."""
    build = partial(_forward_trial, only=types or deploy_types(dialect), deploy=True)
    return replace(FORWARD, build=build)
