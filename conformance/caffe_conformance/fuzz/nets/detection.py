"""Recipes for the SSD fork's layers."""

from collections.abc import Mapping

from caffe_conformance.fuzz.nets.recipe import Blob, Fields, Plan, Recipe, RecipeContext


def _permute(step: RecipeContext) -> Plan:
    bottom = step.read()
    order = dict.fromkeys(step.number(0, bottom.rank - 1) for _ in range(bottom.rank))
    return Plan([bottom], {"order": list(order)}, exact=True)


def _normalize(step: RecipeContext) -> Plan:
    settings = {"across_spatial": step.flag(), "channel_shared": step.flag(), "eps": step.maybe(1)}
    return Plan([step.read(4, 2, 3, exact=True)], settings)


def _prior_box(step: RecipeContext) -> Plan:
    sizes = step.pick([2], [2, 3])
    settings = {
        "min_size": sizes,
        "max_size": step.maybe([2 * size for size in sizes]),
        "aspect_ratio": step.maybe([2], [2, 0.5], [1, 3]),
        "flip": step.flag(),
        "variance": step.maybe([0.1], [0.1, 0.1, 0.2, 0.2]),
    }
    return Plan([step.read(4), step.read(4)], settings, final=True)


def _predictions(step: RecipeContext) -> tuple[list[Blob], Fields]:
    """Locations, confidences and priors that fit each other."""
    batch, priors, classes = step.number(1, 2), step.number(1, 3), step.number(2, 3)
    shared = step.flag()
    locations = 4 * priors * (classes if shared is False else 1)
    shapes = ((batch, locations), (batch, priors * classes), (1, 2, 4 * priors))
    return [step.input(shape) for shape in shapes], {
        "num_classes": classes,
        "share_location": shared,
    }


def _detection_output(step: RecipeContext) -> Plan:
    return Plan(*_predictions(step), final=True)


def _multibox_loss(step: RecipeContext) -> Plan:
    bottoms, settings = _predictions(step)
    settings["mining_type"] = step.maybe("NONE")
    return Plan([*bottoms, step.input((1, 1, 2, 8))], settings, final=True)


def _detection_evaluate(step: RecipeContext) -> Plan:
    bottoms = [step.input((1, 1, step.number(1, 3), width)) for width in (7, 8)]
    return Plan(bottoms, {"num_classes": step.number(2, 4)}, final=True)


RECIPES: Mapping[str, Recipe] = {
    "Permute": _permute,
    "Normalize": _normalize,
    "PriorBox": _prior_box,
    "DetectionOutput": _detection_output,
    "MultiBoxLoss": _multibox_loss,
    "DetectionEvaluate": _detection_evaluate,
}
