"""Running a port beside the reference, and closing in on the first layer that differs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from caffe_conformance.compare.diagnosis import diagnose
from caffe_conformance.compare.difference import Criteria
from caffe_conformance.compare.pairing import first_writes, pair_up
from caffe_conformance.compare.ports import Kind, Port
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.formats.prototxt import format_net
from caffe_conformance.harness.reply import Reply
from caffe_conformance.inference.model import Model
from caffe_conformance.layers.registry import LAYER_TYPES
from caffe_conformance.net.dataflow import Lineage, Write, lineage_of
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.text import suggest


@dataclass(frozen=True, eq=False)
class Comparison:
    model: Model
    port: str
    criteria: Criteria
    rows: tuple[Row, ...] = ()
    unmatched: tuple[str, ...] = ()  # the port's blobs that have no counterpart in the net
    failure: Reply | None = None  # what came in place of blobs
    owed: tuple[str, ...] = ()  # outputs of the net without which agreement proves too little

    @property
    def compared(self) -> list[Row]:
        return [row for row in self.rows if row.difference]

    @property
    def ok(self) -> bool | None:
        """None when too little was compared, which is never a pass."""
        if any(row.verdict.differs for row in self.rows):
            return False
        return True if self.compared and not self.owed else None


def compare(
    model: Model, inputs: Blobs, port: Port, port_names: Mapping[str, str], criteria: Criteria
) -> Comparison:
    """`port_names` gives the port's name for those of the net's names that differ."""
    whole = lineage_of(model.net.layers)
    known = first_writes(whole)
    _require_names("net", list(port_names), list(known))
    comparison = Comparison(model, port.label, criteria)

    def rows_for(part: Model, given: Blobs, reply: Reply) -> tuple[Row, ...]:
        lineage = lineage_of(part.net.layers)
        returned = cast(Blobs, reply.answer)
        wanted = (port_names.get(name, name) for name in known)
        blobs = {
            name: criteria.in_caffe_order(returned[name]) for name in wanted if name in returned
        }
        return diagnose(part, given, lineage, pair_up(lineage, blobs, port_names), criteria)

    def rows_up_to(layer: int) -> tuple[Row, ...]:
        part, given, indices = _cut_after(model, inputs, layer)
        reply = port.run(part.net, part.request(given))
        rows = () if reply.answer is None else rows_for(part, given, reply)
        return tuple(replace(r, write=Write(indices[r.write.layer], r.write.top)) for r in rows)

    reply = port.run(model.net, model.request(inputs))
    if reply.answer is None:
        return replace(comparison, failure=reply)
    returned = list(cast(Blobs, reply.answer))
    mapped = [new for old, new in port_names.items() if old not in inputs]
    _require_names("port", mapped, returned)
    rows = rows_for(model, inputs, reply)
    if port.kind is Kind.BACKEND:
        rows = _narrowed(rows, rows_up_to)
    inserted = {top for layer in model.net.layers if not layer.source for top in layer.tops}
    expected = {port_names.get(name, name) for name in known} | inserted
    unmatched = tuple(name for name in returned if name not in expected)
    # A dump shows what its maker chose, and a model may end early on purpose. But one that has an
    # output of another name has more likely been renamed.
    owes_outputs = port.kind is Kind.BACKEND or (port.kind is Kind.ONNX and unmatched)
    owed = _unseen_outputs(whole, rows) if owes_outputs else ()
    return replace(comparison, rows=rows, unmatched=unmatched, owed=owed)


def _unseen_outputs(lineage: Lineage, rows: Sequence[Row]) -> tuple[str, ...]:
    """Losses and accuracies aside, which runtimes for inference leave out."""
    unseen = (row.write for row in rows if row.verdict is Verdict.NOT_COMPARED)
    types = {w: lineage.layers[w.layer].type for w in unseen if w not in lineage.readers}
    return tuple(
        lineage.blob(write)
        for write, kind in types.items()
        if kind != "Accuracy" and not LAYER_TYPES[kind].is_loss
    )


def _require_names(side: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"--map: the {side} has no blob `{name}`", hint=suggest(name, known))


def _narrowed(rows: tuple[Row, ...], rows_up_to: Callable[[int], Sequence[Row]]) -> tuple[Row, ...]:
    """Bisect the first fault's suspects. A net that ends at one shows what it alone made."""
    origin = first_origin(rows)
    if origin is None or origin.verdict is Verdict.DRIFT:
        return rows
    culprit, suspects = origin, origin.suspects
    while suspects:
        middle = suspects[len(suspects) // 2]
        shorter = rows_up_to(middle)
        found = first_origin(shorter)
        if found and found.write.layer in suspects and found.verdict is not Verdict.DRIFT:
            culprit, suspects = found, tuple(s for s in suspects if s < found.write.layer)
        elif not found and any(row.write.layer == middle and row.difference for row in shorter):
            suspects = tuple(s for s in suspects if s > middle)
        else:
            break  # the port cannot run the shorter net, or goes wrong elsewhere in it
    changed = {origin.write: replace(origin, verdict=Verdict.INHERITED, suspects=())}
    changed[culprit.write] = replace(culprit, suspects=suspects)
    return tuple(changed.get(row.write, row) for row in rows)


def _cut_after(model: Model, inputs: Blobs, last: int) -> tuple[Model, Blobs, dict[int, int]]:
    """The file up to a layer, with the index in the whole net of each layer that is left."""
    source, whole = model.check.source, model.net
    # Layers of other phases stay in, because running them is one of the ways to go wrong.
    kept = source.layers[: source.layers.index(whole.layers[last].source) + 1]
    shorter = type(source.message)(layer=[each.message for each in kept])
    shorter.state.stage.extend(source.message.state.stage)
    made = {top for layer in whole.layers[: last + 1] for top in layer.tops}
    inputs = {name: values for name, values in inputs.items() if name in made}
    part = model.with_source(replace(source, layers=kept, text=format_net(shorter)))
    net = part.for_inputs(inputs).net
    declared = [[i for i, layer in enumerate(each.layers) if layer.source] for each in (net, whole)]
    return part.for_inputs(inputs), inputs, dict(zip(*declared, strict=False))
