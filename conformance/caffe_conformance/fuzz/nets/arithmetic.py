"""Recipes for the layers that work element by element, normalise, or multiply by weights."""

from collections.abc import Mapping
from dataclasses import replace

from caffe_conformance.fuzz.nets import values
from caffe_conformance.fuzz.nets.recipe import ANY_RANK, Fields, Plan, Recipe, RecipeContext


def _activation(**options: tuple[float, ...]) -> Recipe:
    def recipe(step: RecipeContext) -> Plan:
        settings = {name: step.maybe(*choices) for name, choices in options.items()}
        if step.one_in(5):
            return Plan([step.input(step.shape(), values.STEEP)], settings, final=True)
        return Plan([step.read(*ANY_RANK)], settings)

    return recipe


def _steep(**options: tuple[float, ...]) -> Recipe:
    """For functions with a jump or a pole, whose tops may not be numbers."""

    def recipe(step: RecipeContext) -> Plan:
        settings = {name: step.maybe(*choices) for name, choices in options.items()}
        return Plan([step.read(*ANY_RANK, exact=True)], settings, final=True)

    return recipe


def _logarithm(step: RecipeContext) -> Plan:
    plan = _steep(base=(2, 10, 0.5), scale=(0.5, -1), shift=(1, 3))(step)
    return replace(plan, final=plan.settings["shift"] != 3)


def _power(step: RecipeContext) -> Plan:
    plan = _steep(power=(2, 0.5, -1, 0, 3), scale=(0.5, -1, 0), shift=(1, -0.5))(step)
    return replace(plan, final=plan.settings["power"] not in (None, 0, 2))


def _exponential(step: RecipeContext) -> Plan:
    return replace(_steep(base=(2, 0.5), scale=(0.5, -1), shift=(1, -0.5))(step), final=False)


def _threshold(step: RecipeContext) -> Plan:
    return replace(_steep(threshold=(0.5, -1))(step), final=False, exact=True)


def _clip(step: RecipeContext) -> Plan:
    return Plan([step.read()], {"min": step.pick(0, -1), "max": step.pick(1, 0.25)}, exact=True)


def _softmax(step: RecipeContext) -> Plan:
    bottom = step.input(step.shape(), values.STEEP) if step.one_in(5) else step.read(*ANY_RANK)
    return Plan([bottom], {"axis": step.axis(bottom.rank, default=1)[1]})


def _eltwise(step: RecipeContext) -> Plan:
    first = step.read(*ANY_RANK)
    bottoms = [first, *(step.like(first.shape) for _ in range(step.number(1, 2)))]
    operation = step.pick(None, "SUM", "PROD", "MAX")
    settings: Fields = {"operation": operation}
    if step.one_in(2) and operation != "PROD":
        settings["coeff"] = [step.pick(1, -1, 0.5, 0) for _ in bottoms]
    return Plan(bottoms, settings)


def _batch_norm(step: RecipeContext) -> Plan:
    settings = {"use_global_stats": step.flag(), "eps": step.maybe(0.5, 0.01)}
    if settings["use_global_stats"] is False and settings["eps"] is None:
        bottom = step.input(step.shape(), values.distinct)
    else:
        bottom = step.read()
    # A factor of 0 leaves only `eps` to divide by.
    factor = step.pick(1, 2, 0.5, 0)
    stored = (values.GRID, values.POSITIVE, values.among(factor))
    if factor == 0:
        settings["eps"] = settings["eps"] or 0.25
    return Plan([bottom], settings, weights=stored)


def _mean_variance(step: RecipeContext) -> Plan:
    settings = {
        "normalize_variance": step.flag(),
        "across_channels": step.flag(),
        "eps": step.maybe(0.5, 0.125),
    }
    if settings["normalize_variance"] is not False and settings["eps"] is None:
        return Plan([step.input(step.shape(4, 2, 3), values.distinct)], settings)
    return Plan([step.read(4, 2, 3)], settings)


def _bias(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    axis, written = step.axis(bottom.rank, default=1)
    span = step.pick(1, *range(bottom.rank - axis + 1))
    if step.one_in(3):
        return Plan([bottom, step.like(bottom.shape[axis : axis + span])], {"axis": written})
    num_axes = step.pick(None if span == 1 else span, -1)
    return Plan([bottom], {"axis": written, "num_axes": num_axes})


def _scale(step: RecipeContext) -> Plan:
    plan = _bias(step)
    return replace(plan, settings=plan.settings | {"bias_term": step.flag()})


def _inner_product(step: RecipeContext) -> Plan:
    bottom = step.read(*ANY_RANK)
    settings = {
        "num_output": step.number(1, 4),
        "axis": step.axis(bottom.rank, default=1)[1],
        "bias_term": step.flag(),
        "transpose": step.flag(),
    }
    # With `transpose` the usual scaling would look at the wrong axis.
    return Plan([bottom], settings, weights=[values.among(-0.25, -0.125, 0, 0.125, 0.25)])


def _embed(step: RecipeContext) -> Plan:
    size = step.number(1, 4)
    settings = {"num_output": step.number(1, 3), "input_dim": size, "bias_term": step.flag()}
    return Plan([step.input(step.shape(1, 2, 3), values.indices(size))], settings)


def _recurrent(states: int) -> Recipe:
    def recipe(step: RecipeContext) -> Plan:
        sequence, width = step.read(3, 2, 4), step.number(1, 3)
        steps, batch = sequence.shape[:2]
        bottoms = [sequence, step.input((steps, batch), values.FLAGS)]
        if step.one_in(3):
            bottoms.append(step.like((batch, step.number(1, 3))))
        exposed = states * step.one_in(3)
        bottoms += [step.like((1, batch, width)) for _ in range(exposed)]
        settings = {"num_output": width, "expose_hidden": True if exposed else None}
        return Plan(bottoms, settings, tops=1 + exposed)

    return recipe


def _lstm_unit(step: RecipeContext) -> Plan:
    batch, width = step.number(1, 3), step.number(1, 3)
    state, gates = step.like((1, batch, width)), step.like((1, batch, 4 * width))
    return Plan([state, gates, step.input((1, batch), values.FLAGS)], tops=2)


RECIPES: Mapping[str, Recipe] = {
    "ReLU": _activation(negative_slope=(0.25, -1, 2)),
    "AbsVal": lambda step: Plan([step.read(*ANY_RANK)], exact=True),
    "BNLL": _activation(),
    "Clip": _clip,
    "Dropout": _activation(dropout_ratio=(0.25, 0.75)),
    "ELU": _activation(alpha=(0.5, 2, 0)),
    "Exp": _exponential,
    "Log": _logarithm,
    "Power": _power,
    "PReLU": lambda step: Plan([step.read(2, 4, 3)], {"channel_shared": step.flag()}),
    "Sigmoid": _activation(),
    "Swish": _activation(beta=(2, -0.5)),
    "TanH": _activation(),
    "Threshold": _threshold,
    "Softmax": _softmax,
    "Eltwise": _eltwise,
    "BatchNorm": _batch_norm,
    "MVN": _mean_variance,
    "Bias": _bias,
    "Scale": _scale,
    "InnerProduct": _inner_product,
    "Embed": _embed,
    "RNN": _recurrent(states=1),
    "LSTM": _recurrent(states=2),
    "LSTMUnit": _lstm_unit,
}
