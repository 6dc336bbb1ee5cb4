"""The form for toolchains that need every size as a number, and only plain tensor operators."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from caffe_conformance.export.converter.constants import constant_outputs, only
from caffe_conformance.export.converter.conversion import Conversion, convert
from caffe_conformance.export.converter.free_axes import PLANE_AXES, Sizing, plane_axes
from caffe_conformance.export.converter.graph import ConvertedGraph
from caffe_conformance.export.selection import (
    ExportRefused,
    has_form,
    needed_layers,
    refusals_explained,
    stops_before,
)
from caffe_conformance.inference.folding import Folding, fold_batch_norm
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.named_values import NamedValues
from caffe_conformance.inference.parts import inner_blobs, reachable_blobs
from caffe_conformance.net.layers.sizes import PLACEHOLDER
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Shape, Unsupported
from caffe_conformance.spec.option_names import option, together
from caffe_conformance.spec.text import counted, listed


@dataclass(frozen=True, eq=False)
class OmittedStage:
    """What a static file leaves to its caller, since the sizes there depend on the data."""

    layers: Sequence[NetLayer] = ()
    later: Sequence[NetLayer] = ()  # those that need the results of `layers`
    rest: str = ""  # the options that export `later`

    @property
    def bottoms(self) -> set[str]:
        return {blob for layer in self.layers for blob in layer.message.bottom}


class StaticForm(NamedTuple):
    conversion: Conversion
    constants: Sequence[str]  # the stage's bottoms that no input changes, such as priors
    notes: Sequence[str]


def before_the_stage(chosen: NamedValues) -> tuple[NamedValues, OmittedStage]:
    """The outputs, with what a stage reads in the place of all that depends on that stage."""
    net, outputs = chosen.model.net, list(chosen.blobs.values())
    needed = needed_layers(net, outputs)
    if not (layers := [layer for layer in needed if _is_stage(net, layer)]):
        return chosen, OmittedStage()
    if not (stops := stops_before(net, outputs, layers)):
        raise _nothing_before(layers[0])
    names = {blob: name for name, blob in chosen.blobs.items()}
    _, affected = reachable_blobs(net, dict.fromkeys(layers, ""))
    later = [layer for layer in needed if layer in affected and layer not in layers]
    blobs = {names.get(blob, blob): blob for blob in stops}
    return replace(chosen, blobs=blobs), OmittedStage(
        layers, later, _options_for_the_rest(net, layers, names)
    )


def static_form(
    model: LoadedNet,
    outputs: Sequence[str],
    stage: OmittedStage,
    opset: int,
    given: Collection[str],
) -> StaticForm:
    """`given` names the inputs whose shapes the user chose."""
    _require_real_size(model, given)
    folding = fold_batch_norm(model, outputs)
    net, weights = folding.model.net, folding.model.weights
    with refusals_explained(net, outputs):
        conversion = convert(net, weights, outputs, opset=opset, static=True)
    constants = [blob for blob in constant_outputs(conversion.graph) if blob in stage.bottoms]
    if len(constants) == len(outputs):
        raise _nothing_before(stage.layers[0])
    graph = only(conversion.graph, set(outputs).difference(constants))
    conversion = replace(conversion, graph=with_folded_values(graph, folding.absorbed))
    return StaticForm(conversion, constants, list(_notes(folding, stage)))


def _options_for_the_rest(net: Net, stages: Sequence[NetLayer], outputs: Mapping[str, str]) -> str:
    """`outputs` has each blob's name as an output. N stands for a size that is left open."""
    resized: dict[str, NetLayer] = {}
    made: set[str] = set()
    starts: dict[str, tuple[int | str, ...]] = {}
    for layer in (each for each in needed_layers(net, list(outputs)) if each.source):
        if not made.union(resized).isdisjoint(layer.message.bottom):
            for blob, shape in zip(layer.message.bottom, layer.bottom_shapes, strict=True):
                if blob not in made:
                    starts[blob] = _largest_shape(resized.get(blob), shape or ())
            made.update(layer.tops)
        elif layer in stages:
            resized.update(dict.fromkeys(layer.tops, layer))
    return together(
        [
            option("--static", True),
            option("--from", inner_blobs(net, starts)),
            option("--input-shape", starts),
            option("--outputs", [name for blob, name in outputs.items() if blob in made]),
        ]
    )


def _largest_shape(stage: NetLayer | None, shape: Sequence[int | None]) -> tuple[int | str, ...]:
    sizes: list[int | str] = [size or "N" for size in shape]
    if stage and (kind := stage.known_kind).resized_axis is not None:
        regions = kind.proposes_regions
        most = regions.read(stage.message, stage.phase).post_nms_top_n if regions else 0
        sizes[kind.resized_axis] = most if most > 0 else "N"
        del sizes[kind.resized_rank or len(sizes) :]
    return tuple(sizes)


def _is_stage(net: Net, layer: NetLayer) -> bool:
    """Any Python layer may resize its tops, and is refused as in other forms."""
    kind = layer.kind
    if not (kind and kind.size_depends_on_data and set(layer.tops).isdisjoint(layer.bottoms)):
        return False
    return kind.holds_detections or has_form(net, layer)


def _nothing_before(layer: NetLayer) -> ExportRefused:
    return ExportRefused(
        f"a static file stops before {layer.label} ({layer.type}), whose sizes depend on the "
        "data, and nothing is computed before it",
        f"leave out {option('--static')}",
    )


def _require_real_size(model: LoadedNet, given: Collection[str]) -> None:
    """A file for pictures of one pixel would be right, and of no use."""
    shapes = cast("dict[str, Shape]", model.inputs)
    try:
        height, _ = plane_axes(Sizing(model.net, range(len(model.net.layers)), shapes), PLANE_AXES)
    except Unsupported:
        return
    name = height.inputs[0]
    if shapes[name][2:] == PLACEHOLDER and height.sizes[0] > 1 and name not in given:
        raise ExportRefused(
            f"`{name}` declares a height and width of 1, and leaves the size to the application",
            f"a static file has one size: choose it with "
            f"{option('--input-shape', {name: (*shapes[name][:2], 'H', 'W')})}",
        )


def with_folded_values(
    graph: ConvertedGraph, absorbed: Mapping[str, Sequence[str]]
) -> ConvertedGraph:
    """A convolution now gives the value of the last layer that it took in, and not its own."""
    tensors = graph.layer_tensors.items()
    return replace(graph, layer_tensors={absorbed.get(n, [n])[-1]: each for n, each in tensors})


def _notes(folding: Folding, stage: OmittedStage) -> Iterator[str]:
    yield "every size is fixed, and any other size is an error"
    if folding.absorbed:
        count = counted(sum(map(len, folding.absorbed.values())), "layer")
        host, (first, *_) = next(iter(folding.absorbed.items()))
        yield f"folded {count} into earlier weights, starting with `{first}` into `{host}`"
    if folding.left:
        (name, reason), *others = folding.left.items()
        more = f", and did not fold {counted(len(others), 'later layer')} either" if others else ""
        yield f"did not fold `{name}` ({reason}){more}"
    if stage.layers:
        labels = listed([f"{layer.label} ({layer.type})" for layer in stage.layers])
        note = f"the file stops before {labels}, whose sizes depend on the data"
        if stage.later:
            first, last = stage.later[0].label, stage.later[-1].label
            note += f", and so lacks {first}" + (f" to {last}" if stage.later[1:] else "")
            note += f"; export those layers to a second file with `{stage.rest}`"
        yield note
