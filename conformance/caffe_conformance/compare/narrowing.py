"""Finding a fault among layers whose tops a backend hides, by running shorter nets."""

from dataclasses import replace
from typing import cast

from caffe_conformance.compare.criteria import Criteria
from caffe_conformance.compare.judging import judge
from caffe_conformance.compare.outputs import owed_writes
from caffe_conformance.compare.pairing import Scope, Shown
from caffe_conformance.compare.ports.port import Port, PortFailed
from caffe_conformance.compare.trials import Trial
from caffe_conformance.compare.verdicts import Row, Verdict, first_origin
from caffe_conformance.files.editing import up_to
from caffe_conformance.files.source import LayerSource
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.dataflow import Write, lineage_of
from caffe_conformance.spec.contract import Array, Blobs


def narrowed(
    rows: tuple[Row, ...], shown: Shown, trial: Trial, port: Port, criteria: Criteria
) -> tuple[tuple[Row, ...], dict[Write, Array]]:
    """Bisects the first fault's suspects. Also returns the port's values that locate the fault."""
    origin, values = first_origin(rows), port_values(rows, shown)
    if origin is None or origin.verdict is Verdict.DRIFT:
        return rows, values
    culprit, suspects = origin, origin.suspects
    while suspects:
        middle = suspects[len(suspects) // 2]
        shorter, seen = _rows_up_to(middle, trial, port, criteria)
        found = first_origin(shorter)
        if found and found.write.layer in suspects and found.verdict is not Verdict.DRIFT:
            culprit, suspects = found, tuple(s for s in suspects if s < found.write.layer)
        elif not found and any(row.write.layer == middle and row.difference for row in shorter):
            suspects = tuple(s for s in suspects if s > middle)
        else:
            break  # the port cannot run the shorter net, or goes wrong elsewhere in it
        values = seen | values
    changed = {origin.write: replace(origin, verdict=Verdict.INHERITED, suspects=())}
    changed[culprit.write] = replace(culprit, suspects=suspects)
    return tuple(changed.get(row.write, row) for row in rows), values


def port_values(rows: tuple[Row, ...], shown: Shown) -> dict[Write, Array]:
    return {row.write: shown.blobs[row.port_name] for row in rows if row.port_name is not None}


def _rows_up_to(
    last: int, trial: Trial, port: Port, criteria: Criteria
) -> tuple[tuple[Row, ...], dict[Write, Array]]:
    part, inputs, indices = _cut_after(trial.model, trial.inputs, last)
    try:
        (shown,) = port.show([(part, inputs)], blob_names(part.net))
    except PortFailed:
        return (), {}
    lineage = lineage_of(part.net.layers)
    scope = Scope(lineage, owed_writes(part.net, lineage), port.naming.port_names)
    rows = tuple(
        replace(row, write=Write(indices[row.write.layer], row.write.top))
        for row in judge(part, inputs, scope, shown, criteria).rows
    )
    return rows, port_values(rows, shown)


def _cut_after(
    model: LoadedNet, inputs: Blobs, last: int
) -> tuple[LoadedNet, Blobs, dict[int, int]]:
    """The file up to a layer, with the index in the whole net of each layer that is left."""
    whole = model.net
    made = {top for layer in whole.layers[: last + 1] for top in layer.tops}
    inputs = {name: values for name, values in inputs.items() if name in made}
    # Layers of other phases stay in, because running them is one of the ways to go wrong.
    shorter = up_to(model.check.source, cast("LayerSource", whole.layers[last].source))
    part = model.with_source(shorter).for_inputs(inputs)
    declared = [
        [i for i, layer in enumerate(net.layers) if layer.source] for net in (part.net, whole)
    ]
    return part, inputs, dict(zip(*declared, strict=False))
