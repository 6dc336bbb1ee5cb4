"""What to tell the user of the part of a net that is not exported."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from caffe_conformance.export.converter.layers import converter_of
from caffe_conformance.export.converter.refusals import LayerRefused
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.engine.outputs import evaluation_layers
from caffe_conformance.inference.engine.plan import plan
from caffe_conformance.inference.missing_layers import way_past
from caffe_conformance.inference.parts import reachable_blobs
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import listed

_APPLIED_TO_PIXELS = ("scale", "mean_value", "mean_file")


class ExportRefused(Unsupported):
    """The net has no exact ONNX form. `hint` names the outputs that would avoid the cause."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(f"{message} ({hint})" if hint else message)
        self.message = message
        self.hint = hint


@contextmanager
def refusals_explained(
    net: Net, outputs: Sequence[str], *, dynamic_size: bool = False
) -> Iterator[None]:
    try:
        yield
    except LayerRefused as refusal:
        raise _explained(net, outputs, refusal, dynamic_size=dynamic_size) from None


def _explained(
    net: Net, outputs: Sequence[str], refusal: LayerRefused, *, dynamic_size: bool
) -> ExportRefused:
    """The refusal, with the `--outputs` that would stop before every layer known to be refused."""
    formless = (each for each in needed_layers(net, outputs) if not has_form(net, each))
    stops = stops_before(net, outputs, [net.layers[refusal.index], *formless])
    hint = f"`{option('--outputs', stops)}` would stop before it" if stops else None
    if refusal.fixes_size and dynamic_size:
        hint = f"leave out {option('--dynamic-size')}" + (f", or {hint}" if hint else "")
        return ExportRefused(f"the height and width are fixed by {refusal}", hint)
    hint = ", and ".join(filter(None, (hint, way_past(net, net.layers[refusal.index])))) or None
    return ExportRefused(f"cannot export {refusal}", hint)


def needed_layers(net: Net, outputs: Sequence[str]) -> list[NetLayer]:
    steps = plan(net, outputs, every_layer=False).steps
    return [net.layers[index] for index in steps if net.layers[index].source]


def stops_before(net: Net, outputs: Sequence[str], blockers: Sequence[NetLayer]) -> list[str]:
    """The last blobs on the way to the outputs that can be computed without these layers."""
    needed = needed_layers(net, outputs)
    reachable, affected = reachable_blobs(net, dict.fromkeys(blockers, ""))
    computed = {top for layer in needed if not is_source(layer) for top in layer.tops}
    lost = (layer for layer in needed if layer in affected or layer in blockers)
    wanted = (*(bottom for layer in lost for bottom in layer.message.bottom), *outputs)
    return [name for name in dict.fromkeys(wanted) if name in computed and name in reachable]


def notes_on(
    net: Net, outputs: Sequence[str], inputs: Sequence[str], pixels: Collection[str]
) -> Iterator[str]:
    """What a user who knows the prototxt would look for in the model, and not find."""
    needed = set(needed_layers(net, outputs))
    scores = [each for each in evaluation_layers(net) if each.tops and each not in needed]
    if scores:
        yield f"left out what only scores the net: {listed([each.label for each in scores])}"
    for layer in filter(is_source, net.layers):
        taken = [f"`{top}`" for top in layer.tops if top in inputs]
        if layer.known_kind.is_data and taken:
            note = f"data layer {layer.label} became the input {listed(taken)}"
            applied = _APPLIED_TO_PIXELS if layer.tops[0] in pixels else ()
            stated = (field.name for field, _ in layer.message.transform_param.ListFields())
            if steps := [f"`{name}`" for name in stated if name not in applied]:
                note += f"; the model does not apply its {listed(steps)}, so the caller must"
            yield note
        elif layer.type == "Input" and not scores:
            unused = (top for top in layer.tops if top not in inputs)
            yield from (f"left out the input `{top}`, which no output needs" for top in unused)


def has_form(net: Net, layer: NetLayer) -> bool:
    try:
        return is_source(layer) or bool(converter_of(net, layer))
    except Unsupported:
        return False
